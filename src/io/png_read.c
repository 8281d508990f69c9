// Decodes any PNG to RGBA8. libpng's simplified API would apply gamma to 16-bit files.
#include "io/image.h"

#include <png.h>
#include <string.h>

typedef struct reader {
    const mt_encoded_image *file;
    size_t offset;
} reader;

static void on_error(png_structp png, png_const_charp message) {
    const reader *input = png_get_error_ptr(png);
    mote_fail(MOTE_ERROR_FORMAT, "'%s' is a broken PNG: %s.", input->file->name, message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void read_bytes(png_structp png, png_bytep out, size_t size) {
    reader *input = png_get_io_ptr(png);
    if (size > input->file->size - input->offset) {
        png_error(png, "it ends too soon");
    }
    memcpy(out, input->file->bytes + input->offset, size);
    input->offset += size;
}

static mote_status read_pixels(png_structp png, png_infop info, reader *input, mote_image *image) {
    png_set_read_fn(png, input, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // ours give a better message
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    MOTE_TRY(mt_image_allocate(input->file, png_get_image_width(png, info),
                               png_get_image_height(png, info), image));
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < image->height; y++) {
            png_read_row(png, image->pixels + y * image->width * 4, NULL);
        }
    }
    png_read_end(png, NULL);
    return MOTE_OK;
}

static mote_status try_reading(png_structp png, png_infop info, reader *input, mote_image *image) {
    if (setjmp(png_jmpbuf(png))) {
        return MOTE_ERROR_FORMAT;
    }
    return read_pixels(png, info, input, image);
}

mote_status mt_png_decode(const mt_encoded_image *file, mote_image *image) {
    reader input = {.file = file};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &input, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    const mote_status status =
        info ? try_reading(png, info, &input, image)
             : mote_fail(MOTE_ERROR_MEMORY, "Out of memory reading '%s'.", file->name);
    png_destroy_read_struct(&png, &info, NULL);
    return status;
}
