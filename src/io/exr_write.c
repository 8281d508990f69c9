// Writes OpenEXR files, through that library's C core.
#include "io/draft.h"
#include "io/image.h"

#include <mote/io.h>

#include <errno.h>
#include <openexr.h>

#include <on_demand/openexr.h>

typedef struct contents {
    const mote_deep_image *image;
    const char *comment;
} contents;

typedef struct stream {
    FILE *file;
    int error;
} stream;

static const char *const CHANNELS[] = {"R", "G", "B", "A"};

#define TRY_EXR(call)                                                                              \
    do {                                                                                           \
        if ((call) != EXR_ERR_SUCCESS) {                                                           \
            return false;                                                                          \
        }                                                                                          \
    } while (0)

static void on_error(exr_const_context_t exr, exr_result_t code, const char *message) {
    (void)exr, (void)code, (void)message; // errno says more
}

static int64_t write_at(exr_const_context_t exr, void *user, const void *bytes, uint64_t size,
                        uint64_t offset, exr_stream_error_func_ptr_t report) {
    (void)exr, (void)report;
    stream *out = user;
    if (fseeko(out->file, (off_t)offset, SEEK_SET) != 0 ||
        fwrite(bytes, 1, size, out->file) != size) {
        out->error = errno;
        return -1;
    }
    return (int64_t)size;
}

static bool write_header(exr_context_t exr, const contents *what) {
    int part = 0;
    TRY_EXR(exr_add_part(exr, NULL, EXR_STORAGE_SCANLINE, &part));
    TRY_EXR(exr_initialize_required_attr_simple(exr, part, (int32_t)what->image->width,
                                                (int32_t)what->image->height, EXR_COMPRESSION_ZIP));
    for (size_t i = 0; i < MOTE_COUNT_OF(CHANNELS); i++) {
        TRY_EXR(exr_add_channel(exr, part, CHANNELS[i], EXR_PIXEL_HALF,
                                i < 3 ? EXR_PERCEPTUALLY_LOGARITHMIC : EXR_PERCEPTUALLY_LINEAR, 1,
                                1));
    }
    TRY_EXR(what->comment ? exr_attr_set_string(exr, part, "comments", what->comment) : 0);
    return exr_write_header(exr) == EXR_ERR_SUCCESS;
}

static bool write_rows(exr_context_t exr, const mote_deep_image *image,
                       exr_encode_pipeline_t *encoder) {
    exr_chunk_info_t chunk = {0};
    for (int32_t y = 0; y < (int32_t)image->height; y += chunk.height) {
        TRY_EXR(exr_write_scanline_chunk_info(exr, 0, y, &chunk));
        TRY_EXR(y == 0 ? exr_encoding_initialize(exr, 0, &chunk, encoder)
                       : exr_encoding_update(exr, 0, &chunk, encoder));
        const uint16_t *row = image->pixels + (size_t)y * image->width * 4;
        for (int i = 0; i < encoder->channel_count; i++) {
            exr_coding_channel_info_t *channel = &encoder->channels[i];
            channel->encode_from_ptr = (const uint8_t *)(row + 3 - i); // it sorts them: A, B, G, R
            channel->user_data_type = EXR_PIXEL_HALF;
            channel->user_bytes_per_element = sizeof *row;
            channel->user_pixel_stride = 4 * sizeof *row;
            channel->user_line_stride = channel->user_pixel_stride * (int32_t)image->width;
        }
        TRY_EXR(exr_encoding_choose_default_routines(exr, 0, encoder));
        TRY_EXR(exr_encoding_run(exr, 0, encoder));
    }
    return true;
}

static int encode(FILE *file, const void *data) {
    const contents *what = data;
    stream out = {file};
    const exr_context_initializer_t hooks = {.size = sizeof hooks,
                                             .error_handler_fn = on_error,
                                             .user_data = &out,
                                             .write_fn = write_at,
                                             .zip_level = 1,
                                             .dwa_quality = -1};
    exr_context_t exr = NULL;
    if (exr_start_write(&exr, "image", EXR_WRITE_FILE_DIRECTLY, &hooks) != EXR_ERR_SUCCESS) {
        return ENOMEM;
    }
    exr_encode_pipeline_t encoder = {0};
    const bool written = write_header(exr, what) && write_rows(exr, what->image, &encoder);
    exr_encoding_destroy(exr, &encoder);
    const bool finished = exr_finish(&exr) == EXR_ERR_SUCCESS;
    return out.error ? out.error : written && finished ? 0 : ENOMEM;
}

mote_status mote_image_write_exr(const char *path, const mote_deep_image *image,
                                 const char *comment) {
    const mote_deep_image given = image ? *image : (mote_deep_image){0};
    MOTE_TRY(mt_image_check_writable(path, given.pixels, given.width, given.height));
    MOTE_TRY(mt_load_openexr());
    return mt_write_whole(path, encode, &(contents){image, comment});
}
