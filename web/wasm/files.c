// Files, images, fonts, sound and video, from web/src/library/files.ts.
//
// C cannot wait for a download. Asking for a file that has not come starts the download and fails,
// and the page makes the same call again once it is there.
#include "host.h"
#include "render/resource/texture.h"

#include <string.h>

// What an import gives back. Its memory is from mote_allocate.
typedef struct web_result {
    void *bytes; // terminated; after a failure, the message
    uint32_t size;
    uint32_t width, height;
    int32_t left, top;
    float ascent, descent;
} web_result;

WEB_IMPORT(files, read) bool web_read(const char *path, web_result *result);
WEB_IMPORT(files, joinSide) bool web_join_side(const char *name, web_result *result);
WEB_IMPORT(files, readImage)
bool web_read_image(const char *path, web_result *result, uint32_t side);
// It gives the font's number, or 0.
WEB_IMPORT(files, openFont) void *web_open_font(const char *path, web_result *result);
WEB_IMPORT(files, shape)
void web_shape(void *font, const char *text, size_t size, web_result *result);
WEB_IMPORT(files, orderText)
void web_order_text(const uint32_t *characters, size_t count, mote_shown_character *shown);
WEB_IMPORT(files, drawGlyph)
void web_draw_glyph(void *font, uint32_t glyph, uint32_t pixels_per_em, web_result *result);
// A stretch from that sample on. The result's width is the rate, and its height the channels.
WEB_IMPORT(files, readSound)
bool web_read_sound(const char *path, web_result *result, uint32_t start);

// Its address is the page's key to it.
typedef struct web_video {
    char unused;
} web_video;

// The result's size is its length in milliseconds.
WEB_IMPORT(files, openVideo)
bool web_open_video(const char *path, web_result *result, web_video *video);
WEB_IMPORT(files, showFrame) void web_show_frame(web_video *video, double time, mt_object texture);
WEB_IMPORT(files, closeVideo) void web_close_video(web_video *video);

WEB_IMPORT(files, findTexture) mote_id web_find_texture(const char *path);

// The textures of live images, which the page fills.

WEB_EXPORT(makeTexture) mote_texture web_make_texture(uint32_t width, uint32_t height) {
    return mote_texture_create(web.gpu, MOTE_TEXTURE(.name = "live image", .width = width,
                                                     .height = height, .levels = MOTE_ALL_LEVELS));
}

// 0 on failure.
WEB_EXPORT(textureObject) mt_object web_texture_object(mote_texture texture) {
    const mt_texture *found = mote_object_state(texture.id, &mt_texture_kind);
    return found ? found->object : 0;
}

WEB_EXPORT(makeMipmaps) mote_status web_make_mipmaps(mote_texture texture) {
    return mote_texture_make_mipmaps(texture);
}

WEB_EXPORT(destroyTexture) void web_destroy_texture(mote_texture texture) {
    mote_texture_destroy(texture);
}

static mote_texture find_texture(const char *path, void *user) {
    (void)user;
    return (mote_texture){web_find_texture(path)};
}

static mote_status refuse(const web_result *result) {
    mote_fail(MOTE_ERROR_IO, "%s", (const char *)result->bytes);
    mote_release(NULL, result->bytes);
    return MOTE_ERROR_IO;
}

mote_status web_need_side(const char *name) {
    web_result result = {0};
    return web_join_side(name, &result) ? MOTE_OK : refuse(&result);
}

// Gives the result's bytes in memory from the caller's allocator, or NULL.
static void *hand_over(const web_result *result, const mote_allocator *allocator) {
    if (!allocator || !allocator->allocate) {
        return result->bytes;
    }
    void *copy = mote_allocate(allocator, 1, result->size + 1);
    if (copy) {
        memcpy(copy, result->bytes, result->size);
    }
    mote_release(NULL, result->bytes);
    return copy;
}

static mote_status read_bytes(const char *path, const mote_allocator *allocator, char **bytes,
                              size_t *size, void *user) {
    (void)user;
    web_result result = {0};
    if (!web_read(path, &result)) {
        return refuse(&result);
    }
    *size = result.size;
    *bytes = hand_over(&result, allocator);
    return *bytes ? MOTE_OK : MOTE_ERROR_MEMORY;
}

static mote_status read_image_at(const char *path, uint32_t side, const mote_allocator *allocator,
                                 mote_image *image, void *user) {
    (void)user;
    web_result result = {0};
    if (!web_read_image(path, &result, side)) {
        return refuse(&result);
    }
    *image = (mote_image){result.width, result.height, hand_over(&result, allocator)};
    return image->pixels ? MOTE_OK : MOTE_ERROR_MEMORY;
}

static mote_status read_image(const char *path, const mote_allocator *allocator, mote_image *image,
                              void *user) {
    return read_image_at(path, 0, allocator, image, user);
}

static mote_status shape(const char *text, size_t size, const mote_shaped_glyph **glyphs,
                         size_t *count, void *user) {
    static web_result result;
    mote_release(NULL, result.bytes);
    web_shape(user, text, size, &result);
    *glyphs = result.bytes;
    *count = result.size / sizeof **glyphs;
    return MOTE_OK;
}

static mote_status draw_glyph(uint32_t glyph, uint32_t pixels_per_em, mote_glyph_image *image,
                              void *user) {
    static web_result result;
    mote_release(NULL, result.bytes);
    web_draw_glyph(user, glyph, pixels_per_em, &result);
    *image = (mote_glyph_image){result.left, result.top, result.width, result.height, result.bytes};
    return MOTE_OK;
}

static mote_status open_font(const char *path, const mote_allocator *allocator,
                             mote_font_source *source, void *user) {
    (void)allocator;
    (void)user;
    web_result result = {0};
    void *font = web_open_font(path, &result);
    if (!font) {
        return refuse(&result);
    }
    *source = (mote_font_source){.struct_size = sizeof *source,
                                 .user = font,
                                 .ascent = result.ascent,
                                 .descent = result.descent,
                                 .shape = shape,
                                 .render = draw_glyph};
    return MOTE_OK;
}

static mote_status order_text(const uint32_t *characters, size_t count, mote_shown_character *shown,
                              void *user) {
    (void)user;
    web_order_text(characters, count, shown);
    return MOTE_OK;
}

static mote_status read_sound(const char *path, mote_sound_sink sink, void *sink_user, void *user) {
    (void)user;
    for (uint32_t start = 0;;) {
        web_result result = {0};
        if (!web_read_sound(path, &result, start)) {
            return refuse(&result);
        }
        const mote_samples samples = {result.bytes, result.size / sizeof(float) / result.height,
                                      result.width, result.height};
        const mote_status status = sink(&samples, sink_user);
        mote_release(NULL, result.bytes);
        if (status != MOTE_OK || samples.count == 0) {
            return status;
        }
        start += samples.count;
    }
}

// A page cannot wait.
static mote_status show_video(double time, bool wait, mote_texture texture, void *user) {
    (void)wait;
    web_show_frame(user, time, web_texture_object(texture));
    return MOTE_OK;
}

static void close_video(void *user) {
    web_close_video(user);
    mote_release(NULL, user);
}

static mote_status open_video(const char *path, const mote_allocator *allocator,
                              mote_video_source *source, void *user) {
    (void)allocator;
    (void)user;
    web_video *video = mote_allocate(NULL, 1, sizeof *video);
    if (!video) {
        return MOTE_ERROR_MEMORY;
    }
    web_result result = {0};
    if (!web_open_video(path, &result, video)) {
        close_video(video);
        return refuse(&result);
    }
    *source = (mote_video_source){video,      result.width, result.height,
                                  show_video, close_video,  result.size / 1000.0};
    return MOTE_OK;
}

const mote_files *web_files(void) {
    static const mote_files files = {.struct_size = sizeof files,
                                     .read = read_bytes,
                                     .read_image = read_image,
                                     .open_font = open_font,
                                     .order_text = order_text,
                                     .read_image_at = read_image_at,
                                     .read_sound = read_sound,
                                     .open_video = open_video,
                                     .find_texture = find_texture};
    return &files;
}
