# A project of its own, since libFuzzer needs clang; `make fuzz` builds and runs it. Only the code
# that reads input is compiled again, with coverage. The rest comes from the ordinary build.
cmake_minimum_required(VERSION 3.21)
project(mote_fuzz LANGUAGES C)

set(MOTE_BUILD "" CACHE PATH "The ordinary build's folder")
get_filename_component(root ../.. ABSOLUTE)
include(${root}/cmake/compiler.cmake)
include(${root}/cmake/dependencies.cmake)
mote_dependency(wgpu wgpu.h wgpu_native webgpu)
mote_io_dependencies()

set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_compile_options(-g1 -fsanitize=fuzzer-no-link ${sanitizers})
add_link_options(-fsanitize=fuzzer ${sanitizers})
include_directories(${root}/include ${root}/src)

set(patterns base/*.c wgsl/*.c vm/*.c particles/program/*.c
             geometry/*.c sprites/*.c effect/*.c kit/tree.c kit/param*.c kit/numbers.c
             kit/color.c io/sheet*.c io/paths.c io/baked_font.c io/json_file.c io/effect*.c)
list(TRANSFORM patterns PREPEND ${root}/src/)
file(GLOB covered CONFIGURE_DEPENDS ${patterns})
add_library(covered OBJECT ${covered} fuzz.c)
target_link_libraries(covered PUBLIC ${MOTE_BUILD}/src/io/libmote_io.a ${MOTE_BUILD}/src/libmote.a
                                     ${MOTE_IO_DEPENDENCIES} mote::wgpu m ${CMAKE_DL_LIBS})

file(GLOB targets CONFIGURE_DEPENDS fuzz_*.c)
foreach(source IN LISTS targets)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE covered)
endforeach()
