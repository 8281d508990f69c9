# Every C file here is part of build/mote-bench. The baselines call webgpu.h themselves.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(mote_bench ${sources})
set_target_properties(mote_bench PROPERTIES
    OUTPUT_NAME mote-bench RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(mote_bench PRIVATE mote mote::wgpu)

file(GLOB wgsl CONFIGURE_DEPENDS *.wgsl)
mote_embed_wgsl(mote_bench ${CMAKE_CURRENT_SOURCE_DIR} ${wgsl})
