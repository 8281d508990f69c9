#include "screenshot.h"

#include <mote/io.h>

extern const mote_part mt_wgsl_offline_develop;

static mote_status develop(const app_show *show, mote_shader shader, mote_target bytes) {
    mote_shader_set(shader, "straight", MOTE_UINTS(1));
    mote_shader_set(shader, "dithers", MOTE_UINTS(1));
    MOTE_TRY(mote_shader_set_texture(shader, "canvas", mote_target_texture(show->picture)));
    MOTE_TRY(mote_frame_begin(show->gpu));
    const mote_render_pass pass =
        mote_render_pass_begin(show->gpu, MOTE_RENDER_PASS(.name = "viewer", .target = bytes));
    mote_render_pass_finish(pass, mote_draw(pass, shader, MOTE_DRAW(.fragment_entry = "bytes")));
    return mote_frame_end(show->gpu);
}

static mote_status write_bytes(mote_target bytes, const char *path) {
    const mote_target_info *info = mote_target_get_info(bytes);
    const size_t size = (size_t)info->width * info->height * 4;
    const mote_image image = {info->width, info->height, mote_allocate(NULL, size, 1)};
    mote_status status =
        image.pixels ? mote_target_read_wait(bytes, image.pixels, size) : MOTE_ERROR_MEMORY;
    status = status == MOTE_OK ? mote_image_write_png(path, &image) : status;
    mote_release(NULL, image.pixels);
    return status;
}

mote_status app_write_screenshot(const app_show *show, const char *path) {
    const mote_target_info *size = mote_target_get_info(show->picture);
    if (!size) {
        return mote_error_status();
    }
    const mote_target bytes =
        mote_target_create(show->gpu, MOTE_TARGET(.width = size->width, .height = size->height,
                                                  .format = MOTE_FORMAT_RGBA8_UINT));
    const mote_shader shader =
        mote_shader_create_from(show->gpu, MOTE_SHADER(.parts = {&mt_wgsl_offline_develop, 1}));
    mote_status status = develop(show, shader, bytes);
    status = status == MOTE_OK ? write_bytes(bytes, path) : status;
    mote_shader_destroy(shader);
    mote_target_destroy(bytes);
    return status;
}
