# Each FOLDER/test_NAME.c is the cmocka program build/tests/FOLDER_NAME. The other C files of its
# folder, and those of support/, are linked into it.
mote_dependency(cmocka cmocka.h cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ../src)
target_compile_definitions(test_support PUBLIC
    SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC mote_window mote::sdl mote::wgpu mote::cmocka)

file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
if(NOT MOTE_VIEWER)
    list(FILTER test_sources EXCLUDE REGEX "^view/")
endif()

# These run the programs in the Makefile's TEST_TOOLS.
set(needs_tools "^(docs_manual|io_media|offline_(delivery|frames|shots|stats|tutorial|video)|view_.*|window_(wayland|window))$")

# All that `make test-tsan` has to build.
add_custom_target(threaded_tests)

foreach(source IN LISTS test_sources)
    get_filename_component(folder ${source} DIRECTORY)
    file(GLOB helpers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.c)
    list(FILTER helpers EXCLUDE REGEX "/test_")
    if(helpers AND NOT TARGET ${folder}_helpers)
        add_library(${folder}_helpers STATIC ${helpers})
        target_link_libraries(${folder}_helpers PUBLIC test_support)
    endif()

    string(REGEX REPLACE "/test_(.*)[.]c" "_\\1" name ${source})
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE $<TARGET_NAME_IF_EXISTS:${folder}_helpers> test_support)
    if(folder STREQUAL "view")
        target_link_libraries(view_helpers PUBLIC mote_app)
    endif()
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 300 FAIL_REGULAR_EXPRESSION "SKIPPED")
    if(name MATCHES "${needs_tools}")
        set_tests_properties(${name} PROPERTIES LABELS tools)
    endif()
    if(name MATCHES "threads")
        add_dependencies(threaded_tests ${name})
    endif()
endforeach()

mote_wgsl_to_c(vm_written walk PARTS vm/written FUNCTIONS walk SHARED Settings=settings)
target_link_libraries(io_webp_svg PRIVATE mote::webp) # to encode one
target_link_libraries(offline_stats PRIVATE mote_app)

add_executable(effect_game effect/game/game.c)
target_link_libraries(effect_game PRIVATE mote_io)
add_dependencies(effect_linking effect_game example_own_renderer)

add_subdirectory(docs)

# The native half of a comparison in web/tests.
file(GLOB web_report_sources ${PROJECT_SOURCE_DIR}/web/tests/c/*.c)
add_executable(web_report ${web_report_sources})
target_link_libraries(web_report PRIVATE mote_io)
