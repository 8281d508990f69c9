mote_dependency(sdl SDL3/SDL.h SDL3)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(mote_window STATIC ${sources})
add_library(mote::window ALIAS mote_window)
target_include_directories(mote_window PRIVATE ..)
target_link_libraries(mote_window PUBLIC mote_io PRIVATE mote::sdl)
