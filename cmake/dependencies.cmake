# mote_dependency(NAME HEADER LIBRARY [SUFFIX...]) defines the target mote::NAME, or stops with
# one message. A SUFFIX is a folder under include/ that may hold the header.
function(mote_dependency name header library)
    if(TARGET mote::${name})
        return()
    endif()
    find_path(MOTE_${name}_INCLUDE ${header} PATH_SUFFIXES ${ARGN})
    find_library(MOTE_${name}_LIBRARY ${library})
    if(NOT MOTE_${name}_INCLUDE OR NOT MOTE_${name}_LIBRARY)
        message(FATAL_ERROR "Mote needs ${name} (${header} and lib${library}). Install it, or run "
                            "`make deps` and add its .deps folder to CMAKE_PREFIX_PATH.")
    endif()
    if(MOTE_${name}_LIBRARY MATCHES "[.]so$")
        # wgpu-native has no soname, so linking it by its path would fix that path in the program.
        add_library(mote::${name} SHARED IMPORTED GLOBAL)
        set_target_properties(mote::${name} PROPERTIES IMPORTED_NO_SONAME ON)
    else()
        add_library(mote::${name} UNKNOWN IMPORTED GLOBAL)
    endif()
    set_target_properties(mote::${name} PROPERTIES
        IMPORTED_LOCATION "${MOTE_${name}_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${MOTE_${name}_INCLUDE}")
endfunction()

# Defines those of libmote_io, and lists them in MOTE_IO_DEPENDENCIES.
macro(mote_io_dependencies)
    mote_dependency(png png.h png16 libpng16)
    mote_dependency(jpeg jpeglib.h jpeg)
    mote_dependency(webp webp/decode.h webp)
    mote_dependency(plutosvg plutosvg.h plutosvg plutosvg)
    mote_dependency(plutovg plutovg.h plutovg plutovg)
    mote_dependency(openexr openexr.h OpenEXRCore OpenEXR)
    mote_dependency(jansson jansson.h jansson)
    mote_dependency(freetype ft2build.h freetype freetype2)
    mote_dependency(harfbuzz hb.h harfbuzz harfbuzz)
    mote_dependency(fribidi fribidi.h fribidi fribidi)
    mote_dependency(utf8proc utf8proc.h utf8proc)
    set(MOTE_IO_DEPENDENCIES mote::png mote::jpeg mote::jansson mote::freetype mote::harfbuzz
                             mote::fribidi mote::webp mote::plutosvg mote::plutovg
                             mote::openexr mote::utf8proc)
endmacro()
