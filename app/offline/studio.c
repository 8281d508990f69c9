#include "studio.h"

#include <string.h>
#include <time.h>

extern const mote_part mt_wgsl_offline_develop;

enum {
    SKIPS_IN_FLIGHT = 16,
    POLL_NANOSECONDS = 200000
};

static const struct {
    mote_format format;
    const char *entry;
} depths[] = {[DEPTH_BYTES] = {MOTE_FORMAT_RGBA8_UINT, "bytes"},
              [DEPTH_WORDS] = {MOTE_FORMAT_RGBA16_UINT, "words"},
              [DEPTH_HALVES] = {MOTE_FORMAT_RGBA16_FLOAT, "halves"}};

static mote_status open_canvas(app_studio *studio, uint32_t factor) {
    const app_plan *plan = studio->plan;
    const uint32_t width = plan->width * factor, height = plan->height * factor;
    const float ratio = plan->options->pixel_ratio > 0 ? plan->options->pixel_ratio : 1;
    // In linear light, glow needs less alpha than a scene would give it.
    studio->canvas =
        mote_target_create(studio->gpu, MOTE_TARGET(.width = width, .height = height,
                                                    .format = MOTE_FORMAT_RGBA16_FLOAT,
                                                    .pixel_ratio = ratio * (float)factor,
                                                    .tone_mapped = plan->depth == DEPTH_HALVES));
    if (mote_check(studio->canvas.id) != MOTE_OK && factor > 1) {
        return mote_fail(mote_error_status(), "--supersample %u draws at %ux%u. %s", factor, width,
                         height, mote_error());
    }
    return mote_check(studio->canvas.id);
}

static bool blends_in_linear_light(mote_scene scene) {
    char text[8] = "";
    return mote_scene_get(scene, "post_linear_input", text, sizeof text) == MOTE_OK &&
           strcmp(text, "true") == 0;
}

mote_status app_studio_open(app_studio *studio) {
    const app_plan *plan = studio->plan;
    const uint32_t factor = plan->options->supersample ? plan->options->supersample : 1;
    studio->picture =
        mote_target_create(studio->gpu, MOTE_TARGET(.width = plan->width, .height = plan->height,
                                                    .format = depths[plan->depth].format));
    MOTE_TRY(mote_check(studio->picture.id));
    MOTE_TRY(open_canvas(studio, factor));
    const mote_shader develop = studio->develop =
        mote_shader_create_from(studio->gpu, MOTE_SHADER(.parts = {&mt_wgsl_offline_develop, 1}));
    const mote_color edge = plan->surround;
    mote_shader_set(develop, "surround",
                    MOTE_FLOATS(edge.r * edge.a, edge.g * edge.a, edge.b * edge.a, edge.a));
    mote_shader_set(develop, "factor", MOTE_UINTS(factor));
    // An opaque video ignores alpha, which shows premultiplied colours over black.
    mote_shader_set(develop, "straight", MOTE_UINTS(plan->transparent || plan->kind != KIND_VIDEO));
    mote_shader_set(develop, "holds_light", MOTE_UINTS(plan->transparent));
    mote_shader_set(develop, "dithers", MOTE_UINTS(plan->output.format != FORMAT_GIF));
    mote_shader_set(develop, "fades", MOTE_UINTS(plan->kind == KIND_SHEET));
    mote_shader_set(develop, "was_linear", MOTE_UINTS(blends_in_linear_light(studio->scene)));
    return mote_shader_set_texture(develop, "canvas", mote_target_texture(studio->canvas));
}

static mote_status develop(const app_studio *studio) {
    const mote_render_pass pass = mote_render_pass_begin(
        studio->gpu, MOTE_RENDER_PASS(.name = "output", .target = studio->picture));
    return mote_render_pass_finish(
        pass, mote_draw(pass, studio->develop,
                        MOTE_DRAW(.fragment_entry = depths[studio->plan->depth].entry)));
}

// It polls, since waiting would also wait for the frames drawn since.
static mote_status collect(app_studio *studio) {
    const size_t oldest = studio->collected++ % APP_FRAMES_IN_FLIGHT;
    const size_t size =
        app_plan_pixel_size(studio->plan) * studio->plan->width * studio->plan->height;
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

static mote_status draw(app_studio *studio, uint32_t frame, double time) {
    if (studio->drawn - studio->collected == APP_FRAMES_IN_FLIGHT) {
        MOTE_TRY(collect(studio));
    }
    const size_t next = studio->drawn++ % APP_FRAMES_IN_FLIGHT;
    MOTE_TRY(mote_frame_begin(studio->gpu));
    MOTE_TRY(mote_scene_render(studio->scene, studio->canvas, time));
    MOTE_TRY(develop(studio));
    studio->frames[next] = frame;
    studio->readbacks[next] = mote_target_read(studio->picture);
    MOTE_TRY(mote_check(studio->readbacks[next].id));
    return mote_frame_end(studio->gpu);
}

// Each frame runs alone, so that the newest times are its own.
static mote_status draw_and_measure(app_studio *studio, uint32_t frame, double time) {
    const mote_renderer gpu = studio->gpu;
    MOTE_TRY(mote_renderer_wait(gpu));
    const bool timed = mote_renderer_get_info(gpu)->has_timestamps;
    const mote_renderer_stats before = *mote_renderer_get_stats(gpu);
    MOTE_TRY(mote_renderer_set_timing(gpu, timed));
    MOTE_TRY(draw(studio, frame, time));
    MOTE_TRY(mote_renderer_wait(gpu));
    if (timed) {
        const mote_stage_time *stages = NULL;
        size_t count = 0;
        MOTE_TRY(mote_renderer_stage_times(gpu, &stages, &count));
        MOTE_TRY(app_stats_add_times(studio->stats, stages, count, NULL));
    }
    MOTE_TRY(app_stats_add_calls(studio->stats, &before, mote_renderer_get_stats(gpu)));
    return app_stats_add_counts(studio->stats, studio->scene);
}

mote_status app_studio_draw(app_studio *studio, uint32_t frame, double time) {
    return (studio->stats ? draw_and_measure : draw)(studio, frame, time);
}
