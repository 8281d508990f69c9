# The modules of the npm package, the example, and those that tests and benchmarks run.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/wasm)

add_library(web_host OBJECT wasm/host.c wasm/memory.c wasm/borrowed.c)
target_link_libraries(web_host PRIVATE mote)
target_compile_options(web_host PRIVATE -Oz -Wno-missing-prototypes)

foreach(name IN ITEMS backdrop backdrop-gpu)
    mote_add_wasm(${name} wasm/backdrop.c terse/own_shaders.c $<TARGET_OBJECTS:web_host>)
    target_compile_options(${name} PRIVATE -Oz -flto)
endforeach()
target_sources(backdrop PRIVATE terse/no_gpu_sim.c)
mote_add_wasm(library wasm/api.c wasm/files.c wasm/library.c wasm/overlay.c wasm/seek.c
              terse/doors.c $<TARGET_OBJECTS:web_host>)
mote_add_wasm(confetti terse/confetti.c terse/no_crowds.c wasm/confetti.c wasm/memory.c
              wasm/borrowed.c)
target_compile_options(confetti PRIVATE -Oz -flto)
target_link_options(confetti PRIVATE -Wl,--allow-multiple-definition)
mote_add_wasm(geometry wasm/geometry.c wasm/borrowed.c)
target_include_directories(library PRIVATE ${PROJECT_SOURCE_DIR}/src)

# A module exports the public functions that a folder of src calls. `make bindings` lists them.
set(exports ${PROJECT_BINARY_DIR}/exports)
function(export_calls name list)
    target_link_options(${name} PRIVATE -sEXPORTED_FUNCTIONS=@${list})
    set_property(TARGET ${name} APPEND PROPERTY LINK_DEPENDS ${list})
endfunction()
export_calls(geometry ${exports}/geometry.txt)

# Emscripten leaves its last round of optimising to a step that it skips when it writes no script.
# Runs of zeros are left in the data, since they pack smaller than the segments that skip them.
set(optimise "$ENV{EM_BINARYEN_ROOT}/bin/wasm-opt" -Oz --low-memory-unused --zero-filled-memory
    --skip-pass=memory-packing --enable-simd --enable-bulk-memory --enable-nontrapping-float-to-int)
foreach(name IN ITEMS backdrop backdrop-gpu library confetti geometry)
    target_link_options(${name} PRIVATE -sBINARYEN_EXTRA_PASSES=--skip-pass=memory-packing)
    add_custom_command(TARGET ${name} POST_BUILD VERBATIM
        COMMAND ${optimise} $<TARGET_FILE:${name}> -o $<TARGET_FILE:${name}>)
endforeach()

include(sides.cmake)

# It has no libc, and all its data and its stack lie in the first half of one page.
add_executable(unpack unpack/lzma.c unpack/streams.c)
set_target_properties(unpack PROPERTIES SUFFIX .wasm)
target_include_directories(unpack PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_options(unpack PRIVATE -Oz -flto)
target_link_options(unpack PRIVATE
    -Oz --no-entry -sSTANDALONE_WASM -sMALLOC=none -sSTACK_SIZE=1KB -sINITIAL_MEMORY=64KB
    -sALLOW_MEMORY_GROWTH -Wno-version-check)

set(boids ${PROJECT_SOURCE_DIR}/examples/boids)
mote_add_web_scene(boids boids_scene ${boids}/boids.c ${boids}/scene.c)

# `make test-web` and `make bench-web` build these.
mote_add_web_scene(report report_scene tests/c/report.c tests/c/cpu.c tests/c/gpu.c
    tests/c/colliders.c tests/c/sorting.c tests/c/text.c wasm/borrowed.c)
mote_add_web_scene(label label_scene tests/label.c)
mote_add_wasm(bench bench/work.c $<TARGET_OBJECTS:web_host>)
set_target_properties(report label bench PROPERTIES EXCLUDE_FROM_ALL ON)
