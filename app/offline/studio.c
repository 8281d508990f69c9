#include "studio.h"

#include <time.h>

extern const mote_part mt_wgsl_offline_shrink;

enum {
    SKIPS_IN_FLIGHT = 16,
    POLL_NANOSECONDS = 200000
};

static mote_status open_supersampled(app_studio *studio) {
    const uint32_t factor = studio->supersample;
    const uint32_t width = studio->width * factor;
    const uint32_t height = studio->height * factor;
    studio->canvas = mote_target_create(
        studio->gpu, MOTE_TARGET(.width = width, .height = height,
                                 .pixel_ratio = studio->pixel_ratio * (float)factor));
    if (mote_check(studio->canvas.id) != MOTE_OK) {
        return mote_fail(mote_error_status(), "--supersample %u draws at %ux%u. %s", factor, width,
                         height, mote_error());
    }
    studio->shrink =
        mote_shader_create_from(studio->gpu, MOTE_SHADER(.parts = {&mt_wgsl_offline_shrink, 1}));
    MOTE_TRY(mote_shader_set(studio->shrink, "factor", MOTE_UINTS(factor)));
    return mote_shader_set_texture(studio->shrink, "large", mote_target_texture(studio->canvas));
}

mote_status app_studio_open(app_studio *studio) {
    MOTE_TRY(mote_check(studio->scene.id));
    studio->picture = mote_target_create(
        studio->gpu, MOTE_TARGET(.width = studio->width, .height = studio->height,
                                 .pixel_ratio = studio->pixel_ratio));
    MOTE_TRY(mote_check(studio->picture.id));
    studio->canvas = studio->picture;
    return studio->supersample > 1 ? open_supersampled(studio) : MOTE_OK;
}

// It polls, since waiting would also wait for the frames drawn since.
static mote_status collect(app_studio *studio) {
    const size_t oldest = studio->collected++ % APP_FRAMES_IN_FLIGHT;
    const size_t size = (size_t)studio->width * studio->height * 4;
    uint8_t *pixels = NULL;
    MOTE_TRY(app_writers_take(studio->writers, &pixels));
    mote_status status = mote_readback_poll(studio->readbacks[oldest], pixels, size);
    while (status == MOTE_PENDING) {
        nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
        status = mote_readback_poll(studio->readbacks[oldest], pixels, size);
    }
    MOTE_TRY(status);
    mote_readback_destroy(studio->readbacks[oldest]);
    app_writers_give(studio->writers, studio->frames[oldest]);
    return MOTE_OK;
}

mote_status app_studio_flush(app_studio *studio) {
    while (studio->collected < studio->drawn) {
        MOTE_TRY(collect(studio));
    }
    return MOTE_OK;
}

mote_status app_studio_skip(app_studio *studio, double time) {
    MOTE_TRY(mote_scene_advance(studio->scene, studio->canvas, time));
    if (++studio->skipped % SKIPS_IN_FLIGHT != 0) {
        return MOTE_OK;
    }
    MOTE_TRY(app_studio_flush(studio));
    return mote_renderer_wait(studio->gpu);
}

mote_status app_studio_draw(app_studio *studio, uint32_t frame, double time) {
    if (studio->drawn - studio->collected == APP_FRAMES_IN_FLIGHT) {
        MOTE_TRY(collect(studio));
    }
    const size_t next = studio->drawn++ % APP_FRAMES_IN_FLIGHT;
    MOTE_TRY(mote_frame_begin(studio->gpu));
    MOTE_TRY(mote_scene_render(studio->scene, studio->canvas, time));
    if (studio->shrink.id) {
        MOTE_TRY(mote_render(studio->shrink, studio->picture));
    }
    studio->frames[next] = frame;
    studio->readbacks[next] = mote_target_read(studio->picture);
    MOTE_TRY(mote_check(studio->readbacks[next].id));
    return mote_frame_end(studio->gpu);
}
