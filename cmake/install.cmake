# The shared libraries, and what `cmake --install` installs. See docs/install.md.
set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "Where libraries are installed, under the prefix")
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Structs change between minor versions, so a program loads only the one it was built with.
set(soversion ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
set(templates ${CMAKE_CURRENT_LIST_DIR}/package)

# Installed files find each other by relative paths, and the dependencies where they were found.
get_filename_component(dependency_dir "${MOTE_wgpu_LIBRARY}" DIRECTORY)
set(dependency_rpath "${dependency_dir}")
list(REMOVE_ITEM dependency_rpath ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES})
set(origin $ORIGIN)
if(APPLE)
    set(origin @loader_path)
endif()
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})

# What follows -l for the dependency mote::NAME.
function(mote_library_name name result)
    get_filename_component(file "${MOTE_${name}_LIBRARY}" NAME_WE)
    string(REGEX REPLACE "^lib" "" library ${file})
    set(${result} ${library} PARENT_SCOPE)
endfunction()

# Installs the static library TARGET as mote::NAME_static, a shared one from the same objects as
# mote::NAME, and a pkg-config file. USES are the other libraries of Mote that it needs.
function(mote_install_library target name description)
    set(uses ${ARGN})
    get_target_property(dependencies ${target} LINK_LIBRARIES)
    list(REMOVE_DUPLICATES dependencies)
    list(FILTER dependencies EXCLUDE REGEX "^mote(_[a-z]+)?$")
    list(TRANSFORM uses APPEND _shared OUTPUT_VARIABLE shared_uses)

    set(shared ${target}_shared)
    add_library(${shared} SHARED $<TARGET_OBJECTS:${target}>)
    add_dependencies(${shared} ${target})
    target_link_libraries(${shared} PUBLIC ${shared_uses} $<$<BOOL:${UNIX}>:m>
                                    PRIVATE ${dependencies})
    target_compile_features(${shared} INTERFACE c_std_11)
    get_target_property(on_demand ${target} MOTE_ON_DEMAND)
    set(on_demand_dirs "")
    if(on_demand)
        foreach(dependency IN LISTS on_demand)
            get_filename_component(folder "${MOTE_${dependency}_LIBRARY}" DIRECTORY)
            list(APPEND on_demand_dirs "${folder}")
            mote_library_name(${dependency} library)
            string(APPEND found_dependencies
                   "\n_mote_dependency(mote::${dependency} ${library} mote::${name}_static)")
        endforeach()
        list(REMOVE_ITEM on_demand_dirs ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES})
    endif()
    set_target_properties(${shared} PROPERTIES
        OUTPUT_NAME ${target} EXPORT_NAME ${name} LINKER_LANGUAGE C
        VERSION ${PROJECT_VERSION} SOVERSION ${soversion}
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
        BUILD_RPATH "${on_demand_dirs}"
        INSTALL_RPATH "${origin};${dependency_rpath}")
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT MOTE_SANITIZE)
        target_link_options(${shared} PRIVATE LINKER:--no-undefined)
    endif()
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name}_static)
    install(TARGETS ${target} ${shared} EXPORT mote INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

    set(private_flags "")
    foreach(dependency IN LISTS dependencies)
        if(dependency MATCHES "^mote::(.*)")
            mote_library_name(${CMAKE_MATCH_1} library)
            string(APPEND private_flags " -l${library}")
            string(APPEND found_dependencies "\n_mote_dependency(${dependency} ${library})")
        elseif(dependency STREQUAL "${CMAKE_DL_LIBS}")
            string(APPEND private_flags " -l${dependency}")
        endif()
    endforeach()
    set(found_dependencies "${found_dependencies}" PARENT_SCOPE)
    string(REPLACE _ - package ${target})
    string(REPLACE _ - requires "${uses}")
    string(REPLACE ";" " " requires "${requires}")
    configure_file(${templates}/mote.pc.in package/${package}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/package/${package}.pc
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

if(MOTE_THREADS)
    find_package(Threads REQUIRED)
endif()
set(found_dependencies "")
mote_install_library(mote mote "GPU particles and generative graphics on WebGPU")
if(TARGET mote_io)
    mote_install_library(mote_io io "Images, fonts and JSON for Mote" mote)
endif()
if(TARGET mote_window)
    mote_install_library(mote_window window "Windows for Mote" mote_io)
endif()

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/mote)
configure_file(${templates}/mote-config.cmake.in package/mote-config.cmake @ONLY)
# Source that was written for an earlier version still builds.
write_basic_package_version_file(package/mote-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT mote NAMESPACE mote:: FILE mote-targets.cmake DESTINATION ${config_dir})
install(FILES ${PROJECT_BINARY_DIR}/package/mote-config.cmake
              ${PROJECT_BINARY_DIR}/package/mote-config-version.cmake DESTINATION ${config_dir})
install(DIRECTORY include/mote TYPE INCLUDE)
install(FILES LICENSE CHANGELOG.md TYPE DOC)
install(DIRECTORY docs effects examples TYPE DOC PATTERN CMakeLists.txt EXCLUDE)

if(TARGET mote_command)
    set_target_properties(mote_command PROPERTIES
        INSTALL_RPATH "${origin}/${bin_to_lib};${dependency_rpath}")
    install(TARGETS mote_command)
    install(FILES app/mote.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
