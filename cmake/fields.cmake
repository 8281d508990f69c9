# mote_list_fields(TARGET FILE...) reads the files of src/particles/fields, which field_kinds.h
# describes, and writes their structs and tables. MOTE_FIELD_TYPES gives their order.

# Sets `value` to what follows a tag in `comment`, or to `otherwise`.
macro(mote_field_tag tag otherwise)
    set(value "${otherwise}")
    if(comment MATCHES "@${tag} ([^@]+)")
        string(STRIP "${CMAKE_MATCH_1}" value)
    endif()
endmacro()

# Adds the parameter for the member `name`, and sets `from` to where mote_field keeps it.
macro(mote_field_parameter)
    if(members MATCHES " ${name}[,;]")
        set(from "offsetof(mote_field, ${name})")
    else()
        set(from "offsetof(mote_field, others[${others}])")
        math(EXPR others "${others} + ${words}")
    endif()
    string(REGEX REPLACE " *@.*" "" help "${comment}")
    set(row ".help = \"${help}\", .live = true")
    foreach(tag default unit choices)
        mote_field_tag(${tag} "")
        string(REPLACE "default" "initial" key ${tag})
        if(NOT value STREQUAL "")
            string(APPEND row ", .${key} = \"${value}\"")
        endif()
    endforeach()
    if(words GREATER 1)
        string(APPEND row ", .width = ${words}")
    endif()
    mote_field_tag(range "0 0")
    string(REPLACE " " ", .max = " value "${value}")
    string(APPEND row ", .min = ${value}")
    mote_field_tag(as copy)
    if(comment MATCHES "@toggle")
        set(kind BOOL)
        set(value toggle)
    elseif(comment MATCHES "@choices")
        set(kind CHOICE)
    endif()
    string(APPEND params "    {\"${name}\", MOTE_PARAM_${kind}, ${from}, ${row}},\n")
endmacro()

# Lays the member out as WGSL does.
macro(mote_field_member)
    set(kind FLOAT)
    set(words 1)
    set(declared "float")
    if(type STREQUAL "vec3f")
        set(words 3)
        set(declared "_Alignas(16) mote_vec3")
        math(EXPR word "(${word} + 3) / 4 * 4")
    elseif(type STREQUAL "u32")
        set(kind UINT)
        set(declared "uint32_t")
    elseif(NOT type STREQUAL "f32")
        message(FATAL_ERROR "${file}: '${name}' is ${type}; expected f32, u32 or vec3f.")
    endif()
    string(APPEND structs "    ${declared} ${name};\n")
    math(EXPR line "${word} / 4")
    math(EXPR part "${word} % 4")
    string(SUBSTRING "xyzw" ${part} ${words} part)
    list(APPEND loads "bitcast<${type}>(emitter_table[at + ${line}u].${part})")

    mote_field_tag(from "")
    set(from 0)
    if(value STREQUAL "")
        mote_field_parameter()
    elseif(value STREQUAL "pointer")
        set(from "offsetof(mt_pointer, ${name})")
    endif()
    string(TOUPPER "${value}" value)
    string(APPEND fills "{MT_FILL_${value}, ${word}, ${words}, ${from}}, ")
    math(EXPR word "${word} + ${words}")
endmacro()

# Sets `value` to the words of such a line of `text`, as C: each in place of the X in `form`.
macro(mote_field_flags label form)
    set(value "0")
    if(text MATCHES "// ${label}: ([^\n]+)")
        string(TOUPPER "${CMAKE_MATCH_1}" value)
        string(REPLACE "X" "\\1" replacement "${form}")
        string(REGEX REPLACE "([A-Z]+)" "${replacement} |" value "${value}")
        string(APPEND value " 0")
    endif()
endmacro()

function(mote_list_fields target)
    set(header "${PROJECT_SOURCE_DIR}/include/mote/field.h")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header} ${ARGN})
    file(READ "${header}" public)
    string(REGEX MATCH "typedef struct mote_field {.*} mote_field;" members "${public}")
    string(REGEX REPLACE "//[^\n]*" "" members "${members}")
    string(REGEX MATCH "define MOTE_FIELD_TYPES([^/]*)" types "${public}")
    string(REGEX MATCHALL "[a-z_]+" types "${CMAKE_MATCH_1}")

    foreach(file IN LISTS ARGN)
        get_filename_component(field "${file}" NAME_WE)
        string(TOUPPER "MOTE_FIELD_${field}" enum)
        list(FIND types ${field} index)
        file(READ "${file}" text)
        if(index LESS 0 OR NOT text MATCHES "\nstruct ([A-Za-z]+) {\n([^}]*)}")
            message(FATAL_ERROR "${file} needs a struct, and its name in MOTE_FIELD_TYPES.")
        endif()
        set(struct "${CMAKE_MATCH_1}")
        set(body "${CMAKE_MATCH_2}")
        set(word 0)
        set(others 0)
        set(params "")
        set(fills "")
        set(loads "")
        string(APPEND structs "typedef struct mt_field_${field} {\n")
        while(body MATCHES "^ *([a-z_]+): ([a-z0-9]+), *// ([^\n]+)\n(.*)")
            set(name "${CMAKE_MATCH_1}")
            set(type "${CMAKE_MATCH_2}")
            set(comment "${CMAKE_MATCH_3}")
            set(body "${CMAKE_MATCH_4}")
            mote_field_member()
        endwhile()
        if(NOT body STREQUAL "")
            message(FATAL_ERROR "${file}: expected 'name: type, // comment', but found ${body}")
        endif()
        string(APPEND structs "} mt_field_${field};\nMT_FIELD_OWN(${field})\n\n")

        list(JOIN loads ", " loads)
        mote_field_flags(source "1 << MT_SOURCE_X")
        set(sources "${value}")
        mote_field_flags(traits "MT_FIELD_X")
        set(traits "${value}")
        foreach(extra pull color)
            if(text MATCHES "\nfn emitter_field_${field}_${extra}[(]")
                string(TOUPPER "${extra}" upper)
                string(APPEND traits " | MT_FIELD_HAS_${upper}")
                string(APPEND with_${extra} " X(${field}, ${enum})")
            endif()
        endforeach()
        if(fills MATCHES "POINTER")
            string(APPEND traits " | MT_FIELD_POINTED")
        endif()
        string(APPEND structs "#define MT_TRAITS_${field} (${traits})\n\n")
        string(APPEND all " X(${field}, ${enum})")
        string(APPEND tables
               "_Static_assert(${enum} == ${index}, \"in the order of MOTE_FIELD_TYPES\");\n"
               "_Static_assert(${others} <= MOTE_COUNT_OF((mote_field){0}.others) && "
               "${word} <= MOTE_COUNT_OF((mt_force){0}.own), \"${field} has room\");\n"
               "static const mote_param ${field}_params[] = {\n${params}    MT_EVERY_FIELD};\n"
               "static const mt_fill ${field}_fills[] = {${fills}{MT_FILL_END}};\n\n")
        string(APPEND kinds
               "    [${enum}] = {{\"${field} field\", sizeof(mote_field), ${field}_params, "
               "MOTE_COUNT_OF(${field}_params)}, ${field}_fills, MT_TRAITS_${field}, ${sources}}, \\\n")
        string(APPEND parts
               "extern const mote_part mt_wgsl_particles_fields_${field};\n"
               "static const mote_part *const ${field}_needs[] = "
               "{&mt_wgsl_particles_fields_${field}, NULL};\n")
        string(APPEND loaders
               "    [${enum}] = {\"${field}\", \"fn emitter_own_${field}(i: u32) -> ${struct} { "
               "let at = emitter_own_line(i); return ${struct}(${loads}); }\", "
               ".needs = ${field}_needs, .skip_zeroing = true},\n")
    endforeach()

    set(folder "${CMAKE_CURRENT_BINARY_DIR}/fields")
    file(GENERATE OUTPUT "${folder}/field_structs.h" CONTENT "${structs}\
#define MT_FIELDS(X)${all}
#define MT_FIELDS_WITH_PULL(X)${with_pull}
#define MT_FIELDS_WITH_COLOR(X)${with_color}
")
    file(GENERATE OUTPUT "${folder}/field_rows.h"
         CONTENT "${tables}#define MT_FIELD_ROWS \\\n${kinds}\n")
    file(GENERATE OUTPUT "${folder}/field_parts.h"
         CONTENT "${parts}static const mote_part field_parts[] = {\n${loaders}};\n")
    target_include_directories(${target} PRIVATE "${folder}")
endfunction()
