# All of build/mote but its main() is in mote_app, which tests can link too.
file(GLOB sources CONFIGURE_DEPENDS *.c offline/*.c)
list(FILTER sources EXCLUDE REGEX "/main[.]c$")
add_library(mote_app STATIC ${sources})
target_link_libraries(mote_app PUBLIC mote_io)

file(GLOB_RECURSE wgsl CONFIGURE_DEPENDS *.wgsl)
mote_embed_wgsl(mote_app ${CMAKE_CURRENT_SOURCE_DIR} ${wgsl})

if(MOTE_VIEWER)
    mote_dependency(imgui imgui.h imgui imgui)
    file(GLOB_RECURSE viewer CONFIGURE_DEPENDS view/*.c view/*.cpp)
    target_sources(mote_app PRIVATE ${viewer})
    target_compile_definitions(mote_app PRIVATE APP_HAS_VIEWER
                               $<$<AND:$<COMPILE_LANGUAGE:CXX>,$<CONFIG:Release>>:NDEBUG>)
    target_link_libraries(mote_app PRIVATE mote_window mote::sdl mote::imgui)
endif()

add_executable(mote_command main.c)
set_target_properties(mote_command PROPERTIES
    OUTPUT_NAME mote RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(mote_command PRIVATE mote_app)
