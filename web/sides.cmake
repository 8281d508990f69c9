# Code that few pages need is left out of the library's module, in side modules. Each shares that
# module's memory and table of functions, in which a page of 64 KB and 64 slots are kept for it.
#
# Calls go both ways by name. A side's files can use no variable of the library's, nor the library
# one of theirs. Its `DOORS` are the calls that can be the first to need it: see terse/doors.c.
set(side_count 0)
set(side_lists ${exports}/api.txt)
set(library_objects $<TARGET_OBJECTS:mote>)

macro(add_side name files)
    cmake_parse_arguments(side "" "" DOORS ${ARGN})
    set(pattern "/(${files})[.]c[.]o$")
    set(module ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/side-${name}.wasm)
    add_custom_command(
        OUTPUT ${module} ${exports}/side-${name}.txt
        COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${CMAKE_CURRENT_SOURCE_DIR}/tools/link-side.mjs
                ${module} ${exports}/side-${name}.txt ${side_count} ${pattern} $<TARGET_OBJECTS:mote>
        COMMAND ${optimise} ${module} -o ${module}
        DEPENDS mote tools/link-side.mjs
        COMMAND_EXPAND_LISTS VERBATIM)
    math(EXPR side_count "${side_count} + 1")
    list(APPEND side_lists ${exports}/side-${name}.txt)
    set(library_objects "$<FILTER:${library_objects},EXCLUDE,${pattern}>")
    list(TRANSFORM side_DOORS PREPEND -Wl,--wrap=)
    target_link_options(library PRIVATE ${side_DOORS})
endmacro()

add_side(backdrop "backdrop/.*|scenes/backdrop" DOORS mote_scene_backdrop)
add_side(demos "flow/.*|scenes/(art|flow|galaxy|sprites|tiles|trails)"
         DOORS mote_scene_flow mote_scene_galaxy mote_scene_sprites mote_scene_tiles)
add_side(programs "vm/.*|wgsl/splice.*|particles/commons/.*"
         DOORS mt_program_create mt_field_program_create mt_link_programs mt_commons_load
               mt_bind_commons mt_record_searches)

add_custom_command(
    OUTPUT ${exports}/library.list
    COMMAND ${CMAKE_COMMAND} -E cat ${side_lists} > ${exports}/library.list
    DEPENDS ${side_lists})
target_sources(library PRIVATE ${exports}/library.list)
export_calls(library ${exports}/library.list)

set_target_properties(library PROPERTIES LINK_LIBRARIES "${library_objects}")
add_dependencies(library mote)
math(EXPR side_bytes "65536 * ${side_count}")
math(EXPR side_slots "64 * ${side_count}")
target_link_options(library PRIVATE -sGLOBAL_BASE=${side_bytes} -sTABLE_BASE=${side_slots})
