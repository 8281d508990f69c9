# Writes OUTPUT, a C file that holds the WGSL file INPUT as a part called NAME. See embed.cmake.
file(READ "${INPUT}" text)

set(declarations "")
set(needs "")
string(REGEX MATCHALL "// needs:[^\n]*" lines "${text}")
string(REPLACE "// needs:" "" lines "${lines}")
string(REGEX MATCHALL "[a-z0-9_/]+" names "${lines}")
foreach(name IN LISTS names)
    string(MAKE_C_IDENTIFIER "mt_wgsl_${name}" symbol)
    string(APPEND declarations "extern const mote_part ${symbol};\n")
    string(APPEND needs "&${symbol}, ")
endforeach()

# Comments and indentation go. Line breaks stay, so errors still give the right line.
string(REGEX REPLACE " *//[^\n]*" "" text "${text}")
string(REGEX REPLACE "\n +" "\n" text "${text}")
# For a download, so do the spaces that join nothing. One between two operators stays, as in `- -a`.
if(TIGHT)
    string(REGEX REPLACE " *([][(){},;:]) *" "\\1" text "${text}")
    string(REGEX REPLACE "([A-Za-z0-9_]) ([-+*/%&|^!<>=])" "\\1\\2" text "${text}")
    string(REGEX REPLACE "([-+*/%&|^!<>=]) ([A-Za-z0-9_])" "\\1\\2" text "${text}")
endif()
string(HEX "${text}" bytes)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")

string(MAKE_C_IDENTIFIER "mt_wgsl_${NAME}" symbol)
file(WRITE "${OUTPUT}" "#include <mote/wgsl.h>
${declarations}
static const char ${symbol}_text[] = {${bytes}0};
static const mote_part *const ${symbol}_needs[] = {${needs}NULL};
const mote_part ${symbol} = {.name = \"${NAME}\", .text = ${symbol}_text,
                             .needs = ${symbol}_needs, .skip_zeroing = true};
")
