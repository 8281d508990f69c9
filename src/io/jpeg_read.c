// Decodes a JPEG to upright RGBA8.
#include "io/image.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

typedef struct reader {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    const mt_encoded_image *file;
} reader;

static void on_error(j_common_ptr jpeg) {
    reader *input = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    mote_fail(MOTE_ERROR_FORMAT, "'%s' is a broken JPEG: %s.", input->file->name, message);
    longjmp(input->escape, 1);
}

// libjpeg only warns of lost pixels, and paints them grey.
static void on_message(j_common_ptr jpeg, int level) {
    const int code = jpeg->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER ||
                      code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC)) {
        on_error(jpeg);
    }
}

static void on_progress(j_common_ptr jpeg) {
    reader *input = jpeg->client_data;
    if (input->jpeg.input_scan_number > MOTE_JPEG_MAX_SCANS) {
        mote_fail(MOTE_ERROR_LIMIT, "'%s' is past the limit of %d scans in a JPEG.",
                  input->file->name, MOTE_JPEG_MAX_SCANS);
        longjmp(input->escape, 1);
    }
}

static uint32_t tiff_number(const uint8_t *tiff, size_t offset, size_t size) {
    uint32_t number = 0;
    for (size_t i = 0; i < size; i++) {
        number = number << 8 | tiff[offset + (tiff[0] == 'M' ? i : size - 1 - i)];
    }
    return number;
}

// Exif's orientation, from 1 (upright) to 8.
static uint32_t find_orientation(jpeg_saved_marker_ptr marker) {
    enum {
        HEADER = 6,
        ENTRY = 12,
        ORIENTATION_TAG = 0x112
    };
    while (marker && (marker->data_length < HEADER + 8 || memcmp(marker->data, "Exif", 5) != 0)) {
        marker = marker->next;
    }
    if (!marker) {
        return 1;
    }
    const uint8_t *tiff = marker->data + HEADER;
    const size_t size = marker->data_length - HEADER;
    const size_t directory = tiff_number(tiff, 4, 4);
    const size_t count = directory <= size - 2 ? tiff_number(tiff, directory, 2) : 0;
    for (size_t i = 0, at = directory + 2; i < count && at + ENTRY <= size; i++, at += ENTRY) {
        const uint32_t value = tiff_number(tiff, at + 8, 2);
        if (tiff_number(tiff, at, 2) == ORIENTATION_TAG && value >= 1 && value <= 8) {
            return value;
        }
    }
    return 1;
}

// Puts a stored row in its upright place.
static void place_row(const uint8_t *row, size_t line, uint32_t orientation, mote_image *image) {
    if (orientation == 1) {
        memcpy(image->pixels + line * image->width * 4, row, (size_t)image->width * 4);
        return;
    }
    const bool transposed = orientation >= 5;
    const bool mirror_x = orientation % 4 >= 2;
    const bool mirror_y = orientation % 4 == 3 || orientation % 4 == 0;
    for (size_t i = 0; i < (transposed ? image->height : image->width); i++) {
        size_t x = transposed ? line : i;
        size_t y = transposed ? i : line;
        x = mirror_x ? image->width - 1 - x : x;
        y = mirror_y ? image->height - 1 - y : y;
        memcpy(image->pixels + (y * image->width + x) * 4, row + i * 4, 4);
    }
}

// Adobe's programs store inks inverted.
static void convert_inks(uint8_t *row, size_t width, bool inverted) {
    const uint8_t flip = inverted ? 0 : 255;
    for (uint8_t *pixel = row; pixel < row + width * 4; pixel += 4) {
        for (int i = 0; i < 3; i++) {
            pixel[i] = (uint8_t)(((pixel[i] ^ flip) * (pixel[3] ^ flip) + 127) / 255);
        }
        pixel[3] = 255;
    }
}

static mote_status read_pixels(reader *input, mote_image *image) {
    struct jpeg_decompress_struct *jpeg = &input->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &input->progress;
    jpeg_mem_src(jpeg, input->file->bytes, input->file->size);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xffff);
    jpeg_read_header(jpeg, TRUE);
    const uint32_t orientation = find_orientation(jpeg->marker_list);
    MOTE_TRY(mt_image_allocate(input->file,
                               orientation >= 5 ? jpeg->image_height : jpeg->image_width,
                               orientation >= 5 ? jpeg->image_width : jpeg->image_height, image));
    const bool has_inks = jpeg->out_color_space == JCS_CMYK;
    jpeg->out_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    JSAMPARRAY rows =
        jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, jpeg->output_width * 4, 1);
    for (size_t line = 0; line < jpeg->output_height; line++) {
        jpeg_read_scanlines(jpeg, rows, 1);
        if (has_inks) {
            convert_inks(rows[0], jpeg->output_width, jpeg->saw_Adobe_marker);
        }
        place_row(rows[0], line, orientation, image);
    }
    return MOTE_OK;
}

static mote_status try_reading(reader *input, mote_image *image) {
    if (setjmp(input->escape)) {
        return mote_error_status();
    }
    return read_pixels(input, image);
}

mote_status mt_jpeg_decode(const mt_encoded_image *file, mote_image *image) {
    reader input = {.file = file, .progress.progress_monitor = on_progress};
    input.jpeg.err = jpeg_std_error(&input.errors);
    input.jpeg.client_data = &input;
    input.errors.error_exit = on_error;
    input.errors.emit_message = on_message;
    const mote_status status = try_reading(&input, image);
    jpeg_destroy_decompress(&input.jpeg);
    return status;
}
