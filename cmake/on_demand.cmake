# Libraries that are loaded on first use, so that a program that draws nothing never loads them.
set(MOTE_ON_DEMAND_DIR ${CMAKE_CURRENT_LIST_DIR} CACHE INTERNAL "")

# mote_load_on_demand(TARGET NAME SONAME PATTERN SOURCE...) gives TARGET the dependency mote::NAME,
# and the header "on_demand/NAME.h", to include after the library's own. It declares
# mt_load_NAME(), which must succeed before any function is called; and it redirects each that the
# sources call, whose names match PATTERN. A static library is simply linked, as is any off Linux.
function(mote_load_on_demand target name soname pattern)
    get_target_property(type mote::${name} TYPE)
    if(type STREQUAL "SHARED_LIBRARY" AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
        get_filename_component(folder "${MOTE_${name}_LIBRARY}" DIRECTORY)
        target_include_directories(${target} SYSTEM PRIVATE "${MOTE_${name}_INCLUDE}")
        target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS})
        # That puts the folder in each program's run path, as linking the library would.
        target_link_directories(${target} INTERFACE "$<BUILD_INTERFACE:${folder}>")
        set_property(TARGET ${target} APPEND PROPERTY MOTE_ON_DEMAND ${name})
    else()
        target_link_libraries(${target} PRIVATE mote::${name})
        set(soname "")
    endif()
    set(generated ${CMAKE_CURRENT_BINARY_DIR}/loaders)
    set(output ${generated}/on_demand/${name})
    set(scripts ${MOTE_ON_DEMAND_DIR}/on_demand)
    add_custom_command(
        OUTPUT ${output}.c ${output}.h
        COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DSONAME=${soname} -DPATTERN=${pattern}
                "-DSOURCES=${ARGN}" -DOUTPUT=${output} -P ${scripts}/write.cmake
        DEPENDS ${ARGN} ${scripts}/write.cmake ${scripts}/loader.c.in
        COMMENT "Listing the calls to ${name}"
        VERBATIM)
    target_sources(${target} PRIVATE ${output}.c ${output}.h)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${generated}>)
endfunction()
