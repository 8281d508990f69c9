# Modules for the browser, built with Emscripten. See docs/web.md.

# Makes NAME.wasm, which needs no JavaScript from Emscripten.
function(mote_add_wasm name)
    add_executable(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES SUFFIX .wasm)
    target_compile_options(${name} PRIVATE -msimd128 -ffp-contract=off -Wno-missing-prototypes)
    target_link_libraries(${name} PRIVATE mote)
    # The hosts in web/wasm use the library's private headers.
    target_include_directories(${name} PRIVATE $<TARGET_PROPERTY:mote,INCLUDE_DIRECTORIES>)
    target_link_options(${name} PRIVATE
        -Oz --no-entry -sSTANDALONE_WASM -sMALLOC=emmalloc -sSTACK_SIZE=1MB
        -sINITIAL_HEAP=2MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
        -sERROR_ON_UNDEFINED_SYMBOLS=0 -Wno-js-compiler -Wno-version-check)
endfunction()

# mote_add_web_scene(NAME FUNCTION SOURCE...) makes NAME.wasm, for <mote-scene scene="NAME.wasm">.
# FUNCTION is the one in the sources that returns the scene's `const mote_scene_type *`.
function(mote_add_web_scene name function)
    set(host "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../web/wasm")
    mote_add_wasm(${name} ${ARGN} "${host}/host.c" "${host}/memory.c" "${host}/files.c" "${host}/seek.c"
                  "${host}/own_scene.c")
    target_compile_definitions(${name} PRIVATE MOTE_WEB_SCENE=${function})
endfunction()
