# Writes OUTPUT, a C file that holds the font INPUT.
file(READ "${INPUT}" bytes HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
file(WRITE "${OUTPUT}" "#include <stddef.h>
const unsigned char mt_default_font[] = \"${bytes}\";
const size_t mt_default_font_size = sizeof mt_default_font - 1;
")
