add_compile_options(${MOTE_AS_USERS_BUILD})
add_compile_definitions(EXAMPLES="${CMAKE_CURRENT_SOURCE_DIR}")

# Each NAME.c here is the program build/examples/NAME.
file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
    get_filename_component(name "${source}" NAME_WE)
    add_executable(example_${name} "${source}")
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
    target_link_libraries(example_${name} PRIVATE mote_window)
endforeach()
target_link_libraries(example_lend_device PRIVATE mote::wgpu)
set_property(TARGET example_own_renderer PROPERTY LINK_LIBRARIES mote_io)

# A module of your own, with a program and a test.
add_library(boids STATIC boids/boids.c boids/scene.c)
target_link_libraries(boids PUBLIC mote)
add_executable(example_boids boids/main.c)
set_target_properties(example_boids PROPERTIES RUNTIME_OUTPUT_NAME boids)
target_link_libraries(example_boids PRIVATE boids mote_window)
add_executable(boids_test boids/test.c)
target_link_libraries(boids_test PRIVATE boids)

add_executable(example_asteroids asteroids/main.c asteroids/game.c asteroids/art.c
                                 asteroids/effects.c)
set_target_properties(example_asteroids PROPERTIES RUNTIME_OUTPUT_NAME asteroids)
target_link_libraries(example_asteroids PRIVATE mote_window)

add_executable(example_temple temple/main.c temple/barrage.c temple/scene.c)
set_target_properties(example_temple PROPERTIES RUNTIME_OUTPUT_NAME temple)
target_link_libraries(example_temple PRIVATE mote_window)
