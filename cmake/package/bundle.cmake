# Usage: cmake -DPREFIX=FOLDER -DDEPS=FOLDER [-DDRIVER=ON] -P bundle.cmake
# Makes an installed Mote self-contained: copies in the libraries that it needs from DEPS, with
# their licences, and leaves no path that points back. DRIVER adds the software Vulkan driver.
cmake_minimum_required(VERSION 4.3)

function(replace_in file pattern replacement)
    file(READ "${file}" text)
    string(REGEX REPLACE "${pattern}" "${replacement}" text "${text}")
    file(WRITE "${file}" "${text}")
endfunction()

# Those that are opened while running have to be named.
set(opened libvulkan.so.1 libwgpu_native.so libfreetype.so.6 libharfbuzz.so.0 libfribidi.so.0
           libwebp.so.7 libplutosvg.so.0 libplutovg.so.1 libOpenEXRCore.so.33 libutf8proc.so.3)
list(TRANSFORM opened PREPEND "${DEPS}/lib/")
if(DRIVER)
    list(APPEND opened "${DEPS}/lib/libvulkan_lvp.so")
    file(COPY "${DEPS}/share/vulkan/icd.d" DESTINATION "${PREFIX}/share/vulkan")
    file(GLOB manifest "${PREFIX}/share/vulkan/icd.d/lvp_*.json")
    replace_in("${manifest}" "\"[^\"]*/(libvulkan_lvp.so)\"" "\"../../../lib/\\1\"")
endif()

file(GLOB own_libraries "${PREFIX}/lib/libmote*.so.*.*")
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${PREFIX}/bin/mote" LIBRARIES ${own_libraries} ${opened}
     RESOLVED_DEPENDENCIES_VAR needed CONFLICTING_DEPENDENCIES_PREFIX twice
     PRE_EXCLUDE_REGEXES "^(libmote|ld-linux)" "^lib(c|m|dl|rt|pthread|resolv)[.]")
list(TRANSFORM twice_FILENAMES PREPEND "${DEPS}/lib/")

set(shipped "fonts/DejaVuSans.ttf" "include/webgpu.h")
foreach(library IN LISTS needed twice_FILENAMES opened)
    get_filename_component(name "${library}" NAME)
    if(NOT EXISTS "${DEPS}/lib/${name}")
        message(FATAL_ERROR "${name} is not among the pinned dependencies, so it cannot be shipped.")
    endif()
    file(COPY "${DEPS}/lib/${name}" DESTINATION "${PREFIX}/lib" FOLLOW_SYMLINK_CHAIN)
    list(APPEND shipped "lib/${name}")
endforeach()

# What a program needs to link the static libraries, or to call webgpu.h.
set(config "${PREFIX}/lib/cmake/mote/mote-config.cmake")
file(STRINGS "${config}" lines REGEX "^_mote_dependency")
foreach(line IN LISTS lines)
    string(REGEX REPLACE "[^ ]* ([^ )]*).*" "lib\\1.so" name "${line}")
    file(COPY "${DEPS}/lib/${name}" DESTINATION "${PREFIX}/lib" FOLLOW_SYMLINK_CHAIN)
endforeach()
file(COPY "${DEPS}/include/webgpu.h" "${DEPS}/include/wgpu.h" DESTINATION "${PREFIX}/include")

replace_in("${config}" "set\\(folder [^\n]*" "set(folder \"\${CMAKE_CURRENT_LIST_DIR}/../..\")")
file(GLOB descriptions "${PREFIX}/lib/pkgconfig/*.pc")
foreach(file IN LISTS descriptions)
    replace_in("${file}" "\ndependency_dir=[^\n]*" "\ndependency_dir=\${libdir}")
endforeach()
file(RPATH_SET FILE "${PREFIX}/bin/mote" NEW_RPATH "$ORIGIN/../lib")
foreach(library IN LISTS own_libraries)
    file(RPATH_SET FILE "${library}" NEW_RPATH "$ORIGIN")
endforeach()

# Each conda package that a shipped file came from.
set(notices "${PREFIX}/share/doc/mote/licenses")
file(WRITE "${notices}/README" "These come from conda-forge, which has their sources.\n\n")
file(GLOB records "${DEPS}/conda-meta/*.json")
foreach(record IN LISTS records)
    file(READ "${record}" json)
    foreach(file IN LISTS shipped)
        string(FIND "${json}" "\"${file}\"" place)
        if(place GREATER -1)
            get_filename_component(package "${record}" NAME_WLE)
            string(JSON license GET "${json}" license)
            string(JSON source GET "${json}" extracted_package_dir)
            file(APPEND "${notices}/README" "${package}: ${license}\n")
            if(EXISTS "${source}/info/licenses")
                file(COPY "${source}/info/licenses/" DESTINATION "${notices}/${package}")
            endif()
            break()
        endif()
    endforeach()
endforeach()
