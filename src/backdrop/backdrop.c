#include "backdrop/composite.h"
#include "backdrop/feed.h"
#include "backdrop/gpu/gpu_sim.h"
#include "backdrop/snapshot.h"

#include <math.h>
#include <string.h>

static const float MOST_PIXEL_RATIO = 2;
static const float FAR_AWAY = 1e6f;      // the limit of the simulation's coordinates
static const double TIME_PERIOD = 86400; // shaders' time wraps, before a float gets too coarse
static const double LAST_STEP = 4e9;
static const uint32_t MOST_LIVE_STEPS = 8; // that a run may make up, past two intervals

typedef struct backdrop {
    mt_backdrop_common common;
    mt_feed feed;
    mt_gpu_sim gpu_sim;
    mt_stage stage;
    mt_composite composite;
    bool offline, on_gpu, has_started, is_prepared;
    double now;             // in steps
    float lightness;        // from 0 to 1, before easing
    uint32_t width, height; // of the layers; 0 while there is nothing to draw
    mote_pointer pointer;
    mote_vec2 click;
    uint32_t clicks;
    double click_time;
} backdrop;

static const mote_kind backdrop_kind = {"backdrop", NULL};

static mote_status make_buffers(mt_backdrop_common *common) {
    const uint64_t count = common->settings.count;
    mote_backdrop_buffers *buffers = &common->buffers;
    const struct {
        mote_buffer *buffer;
        const char *name;
        uint64_t size;
    } all[] = {
        {&buffers->frame, "backdrop frame", sizeof common->frame},
        {&buffers->particles, "backdrop particles",
         (count + MOTE_BACKDROP_MAX_ADDED) * sizeof(mote_backdrop_particle)},
        {&buffers->density, "backdrop density", MT_DENSITY_BYTES},
        {&buffers->velocity, "backdrop velocity", MT_VELOCITY_BYTES},
        {&buffers->edges, "backdrop edges", count * MT_EDGES_EACH * sizeof(mote_backdrop_edge)},
        {&buffers->triangles, "backdrop triangles", count * MT_TRIANGLES_EACH * MT_TRIANGLE_BYTES},
        {&buffers->links, "backdrop links",
         mt_most_links(common->settings.count) * sizeof(mote_backdrop_link)},
        {&buffers->draws, "backdrop draws", 5 * sizeof(mote_range)}};
    for (size_t i = 0; i < MOTE_COUNT_OF(all); i++) {
        *all[i].buffer = mt_backdrop_buffer(common, all[i].name, all[i].size);
        MOTE_TRY(mote_check(all[i].buffer->id));
    }
    return MOTE_OK;
}

static mote_status read_settings(mote_backdrop_settings *settings,
                                 const mote_backdrop_settings *given) {
    MOTE_TRY(mote_params_read(mote_backdrop_table(), settings, given));
    if (settings->palette_count == 0) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The backdrop's palette is empty; expected 1 to %d colours.",
                         MOTE_BACKDROP_MAX_COLORS);
    }
    for (uint32_t i = 0; i < settings->glass_count; i++) {
        const mote_rect pane = settings->glass[i];
        if (pane.width < 0 || pane.height < 0) {
            return mote_fail(MOTE_ERROR_ARGUMENT,
                             "The backdrop's glass %u is %g x %g; expected a size of 0 or more.", i,
                             pane.width, pane.height);
        }
    }
    return MOTE_OK;
}

static mote_status create(mote_renderer gpu, const mote_backdrop_desc *given, mote_owner *owner) {
    mote_backdrop_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_backdrop_desc"));
    *owner =
        mote_owner_create(gpu, MOTE_OWNER(.kind = &backdrop_kind, .state_size = sizeof(backdrop)));
    backdrop *self = mote_owner_state(owner->id, &backdrop_kind);
    if (!self) {
        return mote_error_status();
    }
    mt_backdrop_common *common = &self->common;
    common->gpu = gpu;
    common->owner = *owner;
    common->input.seed = desc.seed;
    MOTE_TRY(read_settings(&common->settings, desc.settings));
    self->offline = desc.offline;
    self->on_gpu = common->settings.simulation == MOTE_BACKDROP_SIMULATION_GPU;
    MOTE_TRY(make_buffers(common));
    MOTE_TRY(self->on_gpu ? mt_gpu_sim_create(&self->gpu_sim, common)
                          : mt_feed_create(&self->feed, common, desc.offline));
    MOTE_TRY(mt_stage_create(&self->stage, common));
    return mt_composite_create(&self->composite, common, &self->stage);
}

mote_backdrop mote_backdrop_create(mote_renderer gpu, const mote_backdrop_desc *desc) {
    mote_owner owner = {0};
    const mote_status status = create(gpu, desc, &owner);
    return (mote_backdrop){mote_object_finish(owner.id, status)};
}

void mote_backdrop_destroy(mote_backdrop handle) {
    mote_object_destroy(handle.id, &backdrop_kind);
}

static mote_status find(mote_backdrop handle, backdrop **self) {
    *self = mote_owner_state(handle.id, &backdrop_kind);
    return *self ? MOTE_OK : mote_error_status();
}

mote_status mote_backdrop_set_settings(mote_backdrop handle, const mote_backdrop_settings *given) {
    backdrop *self = NULL;
    MOTE_TRY(find(handle, &self));
    mote_backdrop_settings settings;
    MOTE_TRY(read_settings(&settings, given));
    MOTE_TRY(mote_params_check_live(mote_backdrop_table(), &self->common.settings, &settings));
    self->common.settings = settings;
    return MOTE_OK;
}

mote_status mote_backdrop_set_custom_mode(mote_backdrop handle,
                                          const mote_backdrop_mode_type *type) {
    backdrop *self = NULL;
    MOTE_TRY(find(handle, &self));
    self->stage.custom = type;
    self->stage.refused = NULL;
    return MOTE_OK;
}

mote_status mote_backdrop_set_pointer(mote_backdrop handle, mote_pointer pointer) {
    backdrop *self = NULL;
    MOTE_TRY(find(handle, &self));
    if (!isfinite(pointer.x) || !isfinite(pointer.y)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The pointer is at %g, %g; expected finite numbers.",
                         pointer.x, pointer.y);
    }
    pointer.x = fminf(fmaxf(pointer.x, -FAR_AWAY), FAR_AWAY);
    pointer.y = fminf(fmaxf(pointer.y, -FAR_AWAY), FAR_AWAY);
    if (pointer.down && !self->pointer.down) {
        self->click = (mote_vec2){pointer.x, pointer.y};
        self->click_time = self->now;
        self->clicks++;
    }
    self->pointer = pointer;
    return MOTE_OK;
}

mote_status mote_backdrop_compile(mote_backdrop handle, const mote_render_pass_desc *pass) {
    backdrop *self = NULL;
    MOTE_TRY(find(handle, &self));
    MOTE_TRY(mt_stage_cast(&self->stage, &self->common));
    MOTE_TRY(self->on_gpu ? mt_gpu_sim_compile(&self->gpu_sim, mt_stage_parts(&self->stage))
                          : mote_compile_dispatch(self->feed.shader, NULL));
    return mt_composite_compile(&self->composite, pass);
}

// Uploads the span that differs from what the GPU has.
static mote_status upload_frame(mt_backdrop_common *common, const mt_backdrop_frame *frame) {
    const char *old = (const char *)&common->frame, *fresh = (const char *)frame;
    size_t first = 0, end = sizeof *frame;
    while (first < end && memcmp(old + first, fresh + first, 4) == 0) {
        first += 4;
    }
    while (first < end && memcmp(old + end - 4, fresh + end - 4, 4) == 0) {
        end -= 4;
    }
    MOTE_TRY(mote_buffer_write(common->buffers.frame, first, fresh + first, end - first));
    common->frame = *frame;
    return MOTE_OK;
}

static mote_status update_frame(backdrop *self, const mote_target_info *target, double dt) {
    const mote_backdrop_settings *settings = &self->common.settings;
    const mt_backdrop_frame *last = &self->common.frame;
    const mote_pointer pointer = self->pointer;
    const float click_age = (float)(self->now - self->click_time) / MOTE_BACKDROP_STEP_RATE;
    mt_backdrop_frame frame = {
        .time = (float)fmod(self->now / MOTE_BACKDROP_STEP_RATE, TIME_PERIOD),
        .step_fraction = (float)(self->now - floor(self->now)),
        .pointer = {pointer.inside ? pointer.x : -FAR_AWAY, pointer.inside ? pointer.y : -FAR_AWAY},
        .click = self->click,
        .click_age = self->clicks > 0 && click_age < 10 ? click_age : 10,
        .light = mt_ease(self->lightness),
        .size = {fmaxf((float)target->width / target->pixel_ratio, 1),
                 fmaxf((float)target->height / target->pixel_ratio, 1)},
        .pixel = 1 / fminf(target->pixel_ratio, MOST_PIXEL_RATIO),
        .speed = settings->speed,
        .max_distance = settings->max_distance,
        .dot_size = settings->dot_size,
        .line_width = settings->line_width,
        .levels = (float)settings->levels,
        .pointer_radius = settings->pointer_radius,
        .click_radius = settings->click_radius,
        .count = settings->count,
        .seed = self->common.input.seed,
        .color_count = settings->palette_count,
        .lead = self->on_gpu ? 1.0f / MOTE_BACKDROP_STEP_RATE : 0};
    memcpy(frame.colors, settings->palette, settings->palette_count * sizeof(mote_color));
    if (dt > 0 && pointer.inside && last->pointer.x != -FAR_AWAY) {
        // Smoothed, since pointer events do not keep time with frames.
        const float lag = 0.05f, span = lag + (float)dt;
        const mote_vec2 before = last->pointer_velocity;
        frame.pointer_velocity =
            (mote_vec2){truncf((before.x * lag + pointer.x - last->pointer.x) / span),
                        truncf((before.y * lag + pointer.y - last->pointer.y) / span)};
    }
    return upload_frame(&self->common, &frame);
}

static void update_input(backdrop *self) {
    const mote_backdrop_settings *settings = &self->common.settings;
    const mt_backdrop_frame *frame = &self->common.frame;
    mote_backdrop_input *input = &self->common.input;
    const uint32_t step = self->on_gpu
                              ? (uint32_t)self->now
                              : mt_feed_wanted_step(&self->feed, self->now, settings->interval);
    // What only moves particles waits for a step, so that it alone asks for no snapshot.
    if (step != input->step) {
        input->step = step;
        input->pointer = frame->pointer;
        input->pointer_radius = settings->pointer_radius;
        input->pointer_force = settings->pointer_force;
        input->click = self->click;
        input->click_radius = settings->click_radius;
        input->click_speed = settings->click_speed;
        input->clicks = self->clicks;
    }
    input->struct_size = sizeof *input;
    input->count = settings->count;
    input->max_steps = self->offline ? 0 : 2 * settings->interval + MOST_LIVE_STEPS;
    input->parts = mt_stage_parts(&self->stage);
    input->width = frame->size.x;
    input->height = frame->size.y;
    input->speed = settings->speed;
    input->max_distance = settings->max_distance;
    input->color_count = settings->palette_count;
    memcpy(input->colors, frame->colors, sizeof input->colors);
}

static mote_status advance(backdrop *self, const mote_target_info *target, double now,
                           bool paused) {
    mt_backdrop_common *common = &self->common;
    const double dt = self->has_started ? (now - self->now) / MOTE_BACKDROP_STEP_RATE : 0;
    const uint32_t steps = self->has_started ? (uint32_t)now - (uint32_t)self->now : 0;
    const float transition = common->settings.transition;
    const float progress =
        paused || !self->has_started || dt >= transition ? 1 : (float)dt / transition;
    self->now = now;
    self->lightness += common->settings.theme == MOTE_BACKDROP_THEME_LIGHT ? progress : -progress;
    self->lightness = fminf(fmaxf(self->lightness, 0), 1);

    MOTE_TRY(update_frame(self, target, dt));
    update_input(self);
    MOTE_TRY(self->on_gpu ? mt_gpu_sim_update(&self->gpu_sim, common)
                          : mt_feed_update(&self->feed, common, now));
    self->has_started = true;
    return mt_stage_update(&self->stage, self->on_gpu ? common->input.parts : self->feed.held.parts,
                           progress, steps);
}

mote_status mote_backdrop_update(mote_backdrop handle, mote_target target,
                                 const mote_steps *steps) {
    backdrop *self = NULL;
    MOTE_TRY(find(handle, &self));
    const mote_target_info *info = mote_target_get_info(target);
    if (!info) {
        return mote_error_status();
    }
    // The nudge keeps rounding from putting a whole step just short of itself.
    const double exact = steps ? (steps->time + steps->ahead) * MOTE_BACKDROP_STEP_RATE : NAN;
    const double now = fabs(exact - rint(exact)) < 1e-6 ? rint(exact) : exact;
    if (!steps || !(now >= self->now - 1e-6 && now < LAST_STEP)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The backdrop's time is %g s; expected %g to %g.",
                         now / MOTE_BACKDROP_STEP_RATE, self->now / MOTE_BACKDROP_STEP_RATE,
                         LAST_STEP / MOTE_BACKDROP_STEP_RATE);
    }
    self->width = self->height = 0;
    self->is_prepared = false;
    if (info->width == 0 || info->height == 0) {
        return MOTE_OK;
    }
    if (steps->paused && self->stage.fade > 0) {
        MOTE_TRY(mt_stage_update(&self->stage, UINT32_MAX, 1, 0));
    }
    MOTE_TRY(mt_stage_cast(&self->stage, &self->common));
    MOTE_TRY(advance(self, info, fmax(now, self->now), steps->paused));
    const float scale = fminf(MOST_PIXEL_RATIO / info->pixel_ratio, 1);
    self->width = (uint32_t)ceilf((float)info->width * scale - 0.01f);
    self->height = (uint32_t)ceilf((float)info->height * scale - 0.01f);
    return MOTE_OK;
}

mote_status mote_backdrop_prepare(mote_backdrop handle) {
    backdrop *self = NULL;
    MOTE_TRY(find(handle, &self));
    if (self->width == 0) {
        return MOTE_OK;
    }
    MOTE_TRY(self->on_gpu ? mt_gpu_sim_prepare(&self->gpu_sim, &self->common)
                          : mt_feed_prepare(&self->feed, &self->common));
    MOTE_TRY(mt_stage_draw(&self->stage, self->width, self->height));
    MOTE_TRY(mt_composite_prepare(&self->composite, &self->common, &self->stage));
    self->is_prepared = true;
    return MOTE_OK;
}

mote_status mote_backdrop_draw(mote_backdrop handle, mote_render_pass pass) {
    backdrop *self = NULL;
    MOTE_TRY(find(handle, &self));
    if (self->is_prepared) {
        return mt_composite_draw(&self->composite, pass);
    }
    const mote_target_info *target = mote_render_pass_get_info(pass);
    if (target && (target->width == 0 || target->height == 0)) {
        return MOTE_OK;
    }
    return mote_fail(MOTE_ERROR_STATE, "The backdrop was drawn before its update and prepare.");
}

mote_status mote_backdrop_take_input(mote_backdrop handle, mote_backdrop_input *input) {
    backdrop *self = NULL;
    MOTE_TRY(find(handle, &self));
    return mt_feed_take_input(&self->feed, input);
}

mote_status mote_backdrop_put_snapshot(mote_backdrop handle, const mote_backdrop_snapshot *snapshot,
                                       size_t size) {
    backdrop *self = NULL;
    MOTE_TRY(find(handle, &self));
    return mt_feed_put_snapshot(&self->feed, snapshot, size);
}
