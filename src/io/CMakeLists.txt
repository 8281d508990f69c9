mote_io_dependencies()

# The default font is built in, so that a program has it wherever it runs.
find_file(MOTE_DEFAULT_FONT DejaVuSans.ttf PATHS ${CMAKE_PREFIX_PATH} /usr/share /usr/local/share
          PATH_SUFFIXES fonts fonts/truetype/dejavu fonts/dejavu-sans-fonts fonts/TTF)
if(NOT MOTE_DEFAULT_FONT)
    message(FATAL_ERROR "Mote needs DejaVuSans.ttf. Install it, or run `make deps`, or set "
                        "MOTE_DEFAULT_FONT to a font's path.")
endif()
set(font_script ${CMAKE_CURRENT_SOURCE_DIR}/embed_font.cmake)
set(font_source ${CMAKE_CURRENT_BINARY_DIR}/default_font.c)
add_custom_command(
    OUTPUT ${font_source}
    COMMAND ${CMAKE_COMMAND} -DINPUT=${MOTE_DEFAULT_FONT} -DOUTPUT=${font_source} -P ${font_script}
    DEPENDS ${MOTE_DEFAULT_FONT} ${font_script}
    COMMENT "Embedding the default font"
    VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(mote_io STATIC ${sources} ${font_source})
add_library(mote::io ALIAS mote_io)
target_include_directories(mote_io PRIVATE ..)
target_link_libraries(mote_io PUBLIC mote PRIVATE mote::png mote::jpeg mote::jansson)
mote_load_on_demand(mote_io freetype libfreetype.so.6 "FT_[A-Z][a-z][A-Za-z_]*" ${sources})
mote_load_on_demand(mote_io harfbuzz libharfbuzz.so.0 "hb_[a-z0-9_]+" ${sources})
mote_load_on_demand(mote_io fribidi libfribidi.so.0 "fribidi_[a-z0-9_]+" ${sources})
mote_load_on_demand(mote_io utf8proc libutf8proc.so.3 "utf8proc_map" ${sources})
mote_load_on_demand(mote_io webp libwebp.so.7 "WebP[A-Z][A-Za-z]*" ${sources})
mote_load_on_demand(mote_io plutosvg libplutosvg.so.0 "plutosvg_[a-z_]+" ${sources})
mote_load_on_demand(mote_io plutovg libplutovg.so.1 "plutovg_[a-z_]+" ${sources})

# OpenEXR's soname changes with each minor version, and its headers include one of Imath's.
file(REAL_PATH "${MOTE_openexr_LIBRARY}" openexr_file)
string(REGEX MATCH "libOpenEXRCore[^/]*[.]so[.][0-9]+" openexr_soname "${openexr_file}")
mote_load_on_demand(mote_io openexr "${openexr_soname}" "exr_[a-z_]+" ${sources})
target_include_directories(mote_io SYSTEM PRIVATE "${MOTE_openexr_INCLUDE}/../Imath")
