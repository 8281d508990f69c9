# mote_wgsl_to_c(TARGET NAME PARTS part... FUNCTIONS name... [BULKY name...] [SHARED key=type...])
#
# Writes WGSL functions as C, into "NAME_wgsl.h", for a file of TARGET that has defined LANES and
# TARGET (see src/vm/lanes.h). Parts are named as in `// needs:`, which is followed. Each function
# keeps its name, works on one vector of items, and gives the bits that src/vm would. Its loops have
# no bound, and a NaN's bits are the processor's. In wasm, BULKY ones are not inlined.
#
#   f32, u32, i32, bool    floats, uints, ints, and ints as a mask
#   vec3f, vec2f, vec4u    vectors, floats2, uints4, and so on, with x, y, z and w
#   a struct               a struct of those with the same name, by value
#   a matrix or an array   a struct with the member `at[]`
#   a pointer              a pointer, which must not alias another
#   a binding that is read a `const mt_vm_binding *`, before the other parameters
#   a const scalar         a macro
#
# SHARED names parameters, or their types, that are the same for all items, and gives each a C type.
# A struct is then passed by pointer. Its members are matched by name, and the numbers in each
# (of a vector or a matrix) have no gaps.

set(writer_patterns vm/writer/*.c vm/graph.c vm/lower*.c vm/prune.c vm/interpret_4.c wgsl/*.c
                    base/error.c base/memory.c base/text.c base/synonyms.c)
list(TRANSFORM writer_patterns PREPEND "${PROJECT_SOURCE_DIR}/src/")
file(GLOB writer_sources CONFIGURE_DEPENDS ${writer_patterns})
list(FILTER writer_sources EXCLUDE REGEX
     "/wgsl/(annotation|catalogue|file|library|parameters|reflect)[.]c$")
set(writer_includes "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/src")

if(CMAKE_CROSSCOMPILING)
    find_program(MOTE_HOST_CC NAMES cc gcc clang REQUIRED NO_CMAKE_FIND_ROOT_PATH
                 DOC "A C compiler for the machine that builds")
    file(GLOB_RECURSE writer_headers "${PROJECT_SOURCE_DIR}/src/vm/*.h"
                                     "${PROJECT_SOURCE_DIR}/src/wgsl/*.h")
    list(TRANSFORM writer_includes PREPEND -I)
    set(MOTE_WRITER "${PROJECT_BINARY_DIR}/mote-wgsl-to-c")
    add_custom_command(
        OUTPUT "${MOTE_WRITER}"
        COMMAND "${MOTE_HOST_CC}" -std=c11 -D_XOPEN_SOURCE=700 -ffp-contract=off ${writer_includes}
                ${writer_sources} -lm -o "${MOTE_WRITER}"
        DEPENDS ${writer_sources} ${writer_headers}
        COMMENT "Building the tool that writes WGSL as C"
        VERBATIM)
    add_custom_target(mote-wgsl-to-c-built DEPENDS "${MOTE_WRITER}")
    set(MOTE_WRITER_TARGET mote-wgsl-to-c-built)
else()
    add_executable(mote-wgsl-to-c ${writer_sources})
    target_include_directories(mote-wgsl-to-c PRIVATE ${writer_includes})
    target_link_libraries(mote-wgsl-to-c PRIVATE $<$<BOOL:${UNIX}>:m>)
    target_compile_options(mote-wgsl-to-c PRIVATE -O0)
    set(MOTE_WRITER mote-wgsl-to-c)
    set(MOTE_WRITER_TARGET mote-wgsl-to-c)
endif()

function(mote_wgsl_to_c target name)
    cmake_parse_arguments(PARSE_ARGV 2 given "" "" "PARTS;FUNCTIONS;BULKY;SHARED")
    set(roots "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/shaders")
    list(TRANSFORM roots APPEND "/*.wgsl" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE inputs ${patterns})
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/written")
    file(MAKE_DIRECTORY "${folder}")
    add_custom_command(
        OUTPUT "${folder}/${name}_wgsl.h"
        COMMAND ${MOTE_WRITER} "${folder}/${name}_wgsl.h" --roots ${roots} --parts ${given_PARTS}
                --shared ${given_SHARED} --functions ${given_FUNCTIONS} --bulky ${given_BULKY}
        DEPENDS ${MOTE_WRITER} ${MOTE_WRITER_TARGET} ${inputs}
        COMMENT "Writing ${name}_wgsl.h"
        VERBATIM)
    target_sources(${target} PRIVATE "${folder}/${name}_wgsl.h")
    target_include_directories(${target} PRIVATE "${folder}")
endfunction()
