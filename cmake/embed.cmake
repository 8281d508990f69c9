# mote_embed_wgsl(TARGET ROOT FILE...) compiles WGSL files into TARGET, each as a mote_part in an
# object file of its own, so that a program links only the ones it uses.
#
# ROOT/noise/simplex2.wgsl becomes `const mote_part mt_wgsl_noise_simplex2`, named
# "noise/simplex2". A line `// needs: hash/pcg noise/value2` names the embedded files that are
# joined before it. Their workgroup memory is not zeroed natively: write it before reading it.
#
# For a download, locals get short names, unless AS_WRITTEN is among the files.
function(mote_embed_wgsl target root)
    cmake_parse_arguments(PARSE_ARGV 2 given AS_WRITTEN "" "")
    set(files ${given_UNPARSED_ARGUMENTS})
    if(EMSCRIPTEN AND NOT given_AS_WRITTEN)
        mote_shorten_wgsl(root files)
    endif()
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed_file.cmake")
    foreach(file IN LISTS files)
        file(RELATIVE_PATH name "${root}" "${file}")
        string(REGEX REPLACE "\\.wgsl$" "" name "${name}")
        set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.c")
        add_custom_command(
            OUTPUT "${output}"
            COMMAND "${CMAKE_COMMAND}" "-DINPUT=${file}" "-DOUTPUT=${output}" "-DNAME=${name}"
                    "-DTIGHT=${EMSCRIPTEN}" -P "${script}"
            DEPENDS "${file}" "${script}"
            COMMENT "Embedding ${name}.wgsl"
            VERBATIM)
        target_sources(${target} PRIVATE "${output}")
        set_source_files_properties("${output}" PROPERTIES UNITY_GROUP wgsl)
    endforeach()
endfunction()

# Points a root and its list of files at copies that shorten_wgsl.mjs writes, with Emscripten's node.
function(mote_shorten_wgsl root_name files_name)
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/shorten_wgsl.mjs")
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/shortened")
    string(REPLACE "${${root_name}}/" "${folder}/" copies "${${files_name}}")
    add_custom_command(
        OUTPUT ${copies}
        COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} "${script}" "${${root_name}}" "${folder}"
                ${${files_name}}
        DEPENDS ${${files_name}} "${script}"
        COMMENT "Shortening names in WGSL"
        VERBATIM)
    set(${root_name} "${folder}" PARENT_SCOPE)
    set(${files_name} ${copies} PARENT_SCOPE)
endfunction()

# mote_embed_library(TARGET ROOT FILE...) also adds the tables that find and list those files.
function(mote_embed_library target root)
    mote_embed_wgsl(${target} "${root}" AS_WRITTEN ${ARGN}) # users can read these
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/library_table.cmake")
    set(parts "${CMAKE_CURRENT_BINARY_DIR}/embedded/library_parts.c")
    set(entries "${CMAKE_CURRENT_BINARY_DIR}/embedded/library_entries.c")
    set(functions "${CMAKE_CURRENT_BINARY_DIR}/embedded/library_functions.c")
    # The count is in the command so that removing a file writes the tables again.
    list(LENGTH ARGN count)
    add_custom_command(
        OUTPUT "${parts}" "${entries}" "${functions}"
        COMMAND "${CMAKE_COMMAND}" "-DROOT=${root}" "-DPARTS=${parts}" "-DENTRIES=${entries}"
                "-DFUNCTIONS=${functions}" "-DCOUNT=${count}" -P "${script}"
        DEPENDS ${ARGN} "${script}"
        COMMENT "Listing the WGSL library"
        VERBATIM)
    target_sources(${target} PRIVATE "${parts}" "${entries}" "${functions}")
endfunction()

# mote_embed_effects(TARGET FILE...) compiles effect files into TARGET, as src/effect/ready.h says.
function(mote_embed_effects target)
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed_effects.cmake")
    set(output "${CMAKE_CURRENT_BINARY_DIR}/embedded/ready_effects.c")
    add_custom_command(
        OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" "-DINPUTS=${ARGN}" "-DOUTPUT=${output}" -P "${script}"
        DEPENDS ${ARGN} "${script}"
        COMMENT "Embedding the ready effects"
        VERBATIM)
    target_sources(${target} PRIVATE "${output}")
endfunction()
