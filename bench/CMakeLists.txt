# Every C file here is part of build/mote-bench. The baselines call webgpu.h themselves.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(mote_bench ${sources})
set_target_properties(mote_bench PROPERTIES
    OUTPUT_NAME mote-bench RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(mote_bench PRIVATE mote_io mote::wgpu)

# It runs wherever it is copied to, so its effect is built in.
set(campfire ${PROJECT_SOURCE_DIR}/examples/effects/campfire.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${campfire})
file(READ ${campfire} bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
file(CONFIGURE OUTPUT campfire.c CONTENT "const char bench_campfire[] = {${bytes} 0};\n")
target_sources(mote_bench PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/campfire.c)

file(GLOB wgsl CONFIGURE_DEPENDS *.wgsl)
mote_embed_wgsl(mote_bench ${CMAKE_CURRENT_SOURCE_DIR} ${wgsl})
