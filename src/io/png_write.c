// Writes PNG files.
#include "io/draft.h"
#include "io/image.h"

#include <mote/io.h>

#include <errno.h>
#include <png.h>

typedef struct contents {
    mote_image image;
    int bits; // in a channel
    const char *comment;
} contents;

static void on_error(png_structp png, png_const_charp message) {
    (void)message; // errno says more
    png_longjmp(png, 1);
}

static bool try_encoding(png_structp png, png_infop info, const contents *what, FILE *file) {
    const mote_image *image = &what->image;
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    png_init_io(png, file);
    png_set_compression_level(png, 1);
    png_set_filter(png, 0, PNG_FILTER_UP);
    png_set_IHDR(png, info, image->width, image->height, what->bits, PNG_COLOR_TYPE_RGBA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    if (*(const uint8_t *)&(uint16_t){1}) {
        png_set_swap(png); // a PNG has the highest byte first
    }
    for (size_t y = 0; y < image->height; y++) {
        png_write_row(png, image->pixels + y * image->width * what->bits / 2);
    }
    const png_text text = {PNG_TEXT_COMPRESSION_NONE, "Comment", (char *)what->comment};
    png_set_text(png, info, &text, what->comment != NULL);
    png_write_end(png, info);
    return true;
}

static int encode(FILE *file, const void *what) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, NULL);
    png_infop info = png_create_info_struct(png);
    errno = ENOMEM;
    const int error = info && try_encoding(png, info, what, file) ? 0 : errno;
    png_destroy_write_struct(&png, &info);
    return error;
}

static mote_status write_png(const char *path, const contents *what) {
    MOTE_TRY(
        mt_image_check_writable(path, what->image.pixels, what->image.width, what->image.height));
    return mt_write_whole(path, encode, what);
}

mote_status mote_image_write_png(const char *path, const mote_image *image) {
    return mote_image_write_png_with_comment(path, image, NULL);
}

mote_status mote_image_write_png_with_comment(const char *path, const mote_image *image,
                                              const char *comment) {
    const contents what = {image ? *image : (mote_image){0}, 8, comment};
    return write_png(path, &what);
}

mote_status mote_image_write_png16(const char *path, const mote_deep_image *image,
                                   const char *comment) {
    const mote_deep_image deep = image ? *image : (mote_deep_image){0};
    return write_png(path,
                     &(contents){{deep.width, deep.height, (uint8_t *)deep.pixels}, 16, comment});
}
