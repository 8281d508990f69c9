# A user's project: with MOTE_GIT it fetches Mote, and otherwise it finds an installed one.
cmake_minimum_required(VERSION 3.21)
project(user C)

if(MOTE_GIT)
    include(FetchContent)
    FetchContent_Declare(mote GIT_REPOSITORY ${MOTE_GIT} GIT_TAG ${MOTE_TAG})
    FetchContent_MakeAvailable(mote)
else()
    find_package(mote 0.1 REQUIRED)
    add_executable(user_static user.c)
    target_link_libraries(user_static PRIVATE mote::io_static)
    add_executable(headless_static headless.c)
    target_link_libraries(headless_static PRIVATE mote::io_static)
    set(examples ${mote_DIR}/../../../share/doc/mote/examples)
    file(GLOB game ${examples}/asteroids/*.c)
    add_executable(asteroids ${game})
    target_link_libraries(asteroids PRIVATE mote::window)
    add_executable(lend_device ${examples}/lend_device.c)
    target_link_libraries(lend_device PRIVATE mote::io mote::wgpu)
endif()

add_executable(user user.c)
target_link_libraries(user PRIVATE mote::io)
add_executable(headless headless.c)
target_link_libraries(headless PRIVATE mote::io)

# Whatever the compiler does by default, a library that is named is loaded.
string(APPEND CMAKE_EXE_LINKER_FLAGS " -Wl,--no-as-needed")
