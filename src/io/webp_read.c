// Decodes a still WebP, lossy or lossless.
#include "io/image.h"

#include <webp/decode.h>

#include <on_demand/webp.h>

#include <string.h>

mote_status mt_webp_decode(const mt_encoded_image *file, mote_image *image) {
    MOTE_TRY(mt_load_webp());
    if (file->size > 20 && memcmp(file->bytes + 12, "VP8X", 4) == 0 && file->bytes[20] & 2) {
        return mote_fail(MOTE_ERROR_UNSUPPORTED, "'%s' is an animation; expected a still WebP.",
                         file->name);
    }
    int width = 0, height = 0;
    if (WebPGetInfo(file->bytes, file->size, &width, &height)) {
        MOTE_TRY(mt_image_allocate(file, (uint32_t)width, (uint32_t)height, image));
        if (WebPDecodeRGBAInto(file->bytes, file->size, image->pixels, (size_t)width * height * 4,
                               width * 4)) {
            return MOTE_OK;
        }
    }
    return mote_fail(MOTE_ERROR_FORMAT, "'%s' is a broken WebP.", file->name);
}
