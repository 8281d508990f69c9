// Draws an SVG with PlutoSVG.
#include "io/image.h"

#include <plutosvg.h>

#include <on_demand/plutosvg.h>
#include <on_demand/plutovg.h>

#include <math.h>

static mote_status draw(const mt_encoded_image *file, const plutosvg_document_t *document,
                        mote_image *image) {
    const float width = plutosvg_document_get_width(document);
    const float height = plutosvg_document_get_height(document);
    const float scale = file->side ? (float)file->side / fmaxf(width, height) : 1;
    MOTE_TRY(mt_image_allocate(file, (uint32_t)fminf(fmaxf(roundf(width * scale), 1), 1e9f),
                               (uint32_t)fminf(fmaxf(roundf(height * scale), 1), 1e9f), image));
    const int columns = (int)image->width, rows = (int)image->height;
    plutovg_surface_t *surface =
        plutovg_surface_create_for_data(image->pixels, columns, rows, 4 * columns);
    plutovg_canvas_t *canvas = plutovg_canvas_create(surface);
    plutovg_canvas_scale(canvas, (float)columns / width, (float)rows / height);
    plutosvg_document_render(document, NULL, canvas, NULL, NULL, NULL);
    plutovg_convert_argb_to_rgba(image->pixels, image->pixels, columns, rows, 4 * columns);
    plutovg_canvas_destroy(canvas);
    plutovg_surface_destroy(surface);
    return MOTE_OK;
}

mote_status mt_svg_decode(const mt_encoded_image *file, mote_image *image) {
    MOTE_TRY(mt_load_plutovg());
    MOTE_TRY(mt_load_plutosvg());
    mt_svg_text plain = {file};
    mote_status status = mt_svg_simplify(&plain);
    if (status == MOTE_OK) {
        plutosvg_document_t *document =
            plutosvg_document_load_from_data(plain.bytes, (int)plain.size, -1, -1, NULL, NULL);
        status = document ? draw(file, document, image)
                          : mote_fail(MOTE_ERROR_FORMAT, "'%s' is a broken SVG.", file->name);
        if (document) {
            plutosvg_document_destroy(document);
        }
    }
    mote_release(file->allocator, plain.bytes);
    return status;
}
