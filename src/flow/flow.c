#include "flow/flow.h"

#include "flow/crowd.h"

#include <math.h>

extern const mote_part mt_wgsl_flow_tick, mt_wgsl_flow_runs, mt_wgsl_flow_quads;

// FlowSettings in clock.wgsl.
typedef struct gpu_settings {
    float count, scale, speed, radius, exposure, drift;
    uint32_t octaves;
    float fade_steps;
    mote_color palette[MOTE_FLOW_MAX_COLORS]; // the alpha of each has the index of the last
} gpu_settings;

typedef struct flow_state {
    mote_renderer gpu;
    mote_flow_settings settings;
    mt_flow_store store;
    mt_flow_crowd crowd;
    mote_splatter splatter; // also holds the viewport, for quads too
    mote_shader tick, move, quads;
    mote_buffer settings_buffer, clock, no_ahead;
    uint32_t width, height; // of the target that was prepared for
    uint32_t step;          // since the scatter
    bool scattered, prepared, splatting;
} flow_state;

enum {
    DOTS_IN_AN_INSTANCE = 64, // as in quads.wgsl
    CLOCK_BYTES = 32,
    LEAST_CROWD = 1 << 25
};

static const mote_kind flow_kind = {"flow field", NULL};

static flow_state *flow_of(mote_flow flow) {
    return mote_owner_state(flow.id, &flow_kind);
}

static mote_status upload_settings(const flow_state *flow) {
    const mote_flow_settings *settings = &flow->settings;
    gpu_settings values = {.count = settings->count,
                           .scale = settings->scale,
                           .speed = settings->speed,
                           .radius = settings->point_size / 2,
                           .exposure = settings->exposure,
                           .drift = settings->drift,
                           .octaves = settings->octaves,
                           .fade_steps = fmax(settings->fade_in / MOTE_FLOW_STEP, 1e-4)};
    for (uint32_t i = 0; i < settings->palette_count; i++) {
        const mote_color color = settings->palette[i];
        const float most = fmaxf(fmaxf(color.r, color.g), fmaxf(color.b, 1e-6f));
        values.palette[i] = (mote_color){color.r / most, color.g / most, color.b / most,
                                         (float)settings->palette_count - 1};
    }
    const bool has_palette = settings->palette_count > 0;
    MOTE_TRY(mote_shader_set(flow->move, "has_palette", MOTE_UINTS(has_palette)));
    MOTE_TRY(mote_shader_set(flow->quads, "has_palette", MOTE_UINTS(has_palette)));
    const bool layered = settings->drift > 0 || settings->octaves > 1;
    MOTE_TRY(mote_shader_set(flow->move, "layered", MOTE_UINTS(layered)));
    const bool fades = settings->fade_in > 0 || !flow->crowd.order.id;
    MOTE_TRY(mote_shader_set(flow->move, "fades", MOTE_UINTS(fades)));
    return mote_buffer_write(flow->settings_buffer, 0, &values, sizeof values);
}

static mote_status make_buffer(const flow_state *flow, mote_owner owner, const char *name,
                               uint64_t size, mote_buffer *buffer) {
    *buffer = mote_buffer_create(flow->gpu, MOTE_BUFFER(.name = name, .size = size));
    return mote_owner_take(owner, buffer->id);
}

static mote_status make_shader(const flow_state *flow, mote_owner owner, mote_part part,
                               mote_shader *shader) {
    *shader =
        mote_shader_create_from(flow->gpu, MOTE_SHADER(.name = "flow", .parts = MOTE_PARTS(part)));
    MOTE_TRY(mote_owner_take(owner, shader->id));
    return mote_shader_set_buffer(*shader, "settings", flow->settings_buffer);
}

mote_status mt_flow_allow_crowd(mote_flow handle) {
    flow_state *flow = flow_of(handle);
    return flow ? mt_flow_crowd_make(&flow->crowd, flow->gpu, (mote_owner){handle.id})
                : mote_error_status();
}

static mote_status build(mote_renderer gpu, mote_owner owner, const mote_flow_settings *settings) {
    flow_state *flow = mote_owner_state(owner.id, &flow_kind);
    if (!flow) {
        return mote_error_status();
    }
    flow->gpu = gpu;
    MOTE_TRY(mote_params_read(mote_flow_table(), &flow->settings, settings));
    MOTE_TRY(mt_flow_store_make(&flow->store, gpu, owner, flow->settings.count));
    MOTE_TRY(make_buffer(flow, owner, "settings", sizeof(gpu_settings), &flow->settings_buffer));
    MOTE_TRY(make_buffer(flow, owner, "clock", CLOCK_BYTES, &flow->clock));
    MOTE_TRY(make_buffer(flow, owner, "no ahead", sizeof(float), &flow->no_ahead));
    flow->splatter = mote_splatter_create(gpu, MOTE_SPLATTER(.roll_off = true));
    MOTE_TRY(mote_owner_take(owner, flow->splatter.id));
    MOTE_TRY(make_shader(flow, owner, mt_wgsl_flow_tick, &flow->tick));
    MOTE_TRY(make_shader(flow, owner, mt_wgsl_flow_runs, &flow->move));
    MOTE_TRY(make_shader(flow, owner, mt_wgsl_flow_quads, &flow->quads));
    MOTE_TRY(mote_shader_set_buffer(flow->tick, "clock", flow->clock));
    MOTE_TRY(mote_shader_set_buffer(flow->move, "clock", flow->clock));
    MOTE_TRY(mote_flow_set_ahead((mote_flow){owner.id}, (mote_buffer){0}));
    // On a processor, windows save little, and the sort slows each step that is not drawn.
    if (flow->settings.count >= LEAST_CROWD && !mote_renderer_get_info(gpu)->software) {
        MOTE_TRY(mt_flow_allow_crowd((mote_flow){owner.id}));
    }
    return upload_settings(flow);
}

mote_flow mote_flow_create(mote_renderer gpu, const mote_flow_settings *settings) {
    const mote_owner owner =
        mote_owner_create(gpu, MOTE_OWNER(.kind = &flow_kind, .state_size = sizeof(flow_state)));
    return (mote_flow){mote_object_finish(owner.id, build(gpu, owner, settings))};
}

void mote_flow_destroy(mote_flow flow) {
    mote_object_destroy(flow.id, &flow_kind);
}

static mote_status change_settings(flow_state *flow, const mote_flow_settings *given) {
    mote_flow_settings settings;
    MOTE_TRY(mote_params_read(mote_flow_table(), &settings, given));
    MOTE_TRY(mote_params_check_live(mote_flow_table(), &flow->settings, &settings));
    flow->settings = settings;
    return upload_settings(flow);
}

mote_status mote_flow_set_settings(mote_flow handle, const mote_flow_settings *settings) {
    flow_state *flow = flow_of(handle);
    return flow ? mote_object_remember(handle.id, change_settings(flow, settings))
                : mote_error_status();
}

mote_status mote_flow_seed(mote_flow handle, uint32_t seed) {
    flow_state *flow = flow_of(handle);
    if (!flow) {
        return mote_error_status();
    }
    MOTE_TRY(mote_buffer_write(flow->clock, 0, &seed, sizeof seed));
    flow->scattered = false;
    flow->prepared = false;
    return MOTE_OK;
}

mote_status mote_flow_set_ahead(mote_flow handle, mote_buffer seconds) {
    const flow_state *flow = flow_of(handle);
    if (!flow) {
        return mote_error_status();
    }
    const mote_buffer buffer = seconds.id ? seconds : flow->no_ahead;
    MOTE_TRY(mote_shader_set_buffer(flow->move, "ahead", buffer));
    return mote_shader_set_buffer(flow->quads, "ahead", buffer);
}

// The light at a dot's centre. The exposure is that of dot_exposure in particle.wgsl.
static double dot_light(const mote_flow_settings *settings, const mote_target_info *size) {
    const double squared = pow(settings->point_size / 2 * size->pixel_ratio, 2);
    const double crowding = settings->count * squared / fmax((double)size->width * size->height, 1);
    const double exposure = settings->exposure < 0 ? 0.4 / fmax(crowding, 0.4) : settings->exposure;
    return 0.5 * exposure * fmin(squared, 1);
}

static mote_splat_desc describe_splats(const flow_state *flow, mote_target target,
                                       const mote_target_info *size) {
    // Bright dots take the picture's own unit, which fills the sums more slowly. In a crowd it
    // shrinks with the dots, so that each still adds to its pixel.
    const double crowd = flow->settings.count / fmax((double)size->width * size->height, 1);
    const double sparse = fmin(1.0 / 256, fmax(dot_light(&flow->settings, size) / 16, 1e-6));
    return *MOTE_SPLAT(.target = target, .count = flow->settings.count,
                       .unit = crowd < 1 ? sparse : fmin(1.0 / 1024, 0.25 / crowd));
}

static bool wants_splats(const flow_state *flow, const mote_splat_desc *splats,
                         const mote_target_info *size) {
    if (flow->settings.draw != MOTE_FLOW_AUTO) {
        return flow->settings.draw == MOTE_FLOW_SPLAT;
    }
    const float radius = flow->settings.point_size / 2 * size->pixel_ratio;
    const mote_format_info *format = mote_format_describe(size->format);
    if (format && format->bytes == format->channels &&
        dot_light(&flow->settings, size) < 8.0 / 255) {
        // Quads this faint would be rounded away in 8 bits. With the largest count, this asks only
        // whether splatting is possible.
        return mote_splatting_is_faster(
            flow->gpu, MOTE_SPLAT(.target = splats->target, .count = UINT32_MAX), radius);
    }
    return mote_splatting_is_faster(flow->gpu, splats, radius);
}

static mote_dispatch_desc kernel_for(const flow_state *flow, uint32_t count, bool moving) {
    if (flow->splatting && flow->crowd.segments > 0) {
        return *MOTE_DISPATCH(.entry = moving ? "step_runs" : "splat_runs",
                              .workgroups = {(count - 1) / MT_FLOW_RUN + 1});
    }
    return *MOTE_DISPATCH(.entry = flow->splatting ? "step_and_splat" : "step_alone",
                          .items = (count + 1) / 2);
}

// Sets the GPU's clock with the entry point `tick`, then runs the kernel over all the particles.
static mote_status sweep(const flow_state *flow, mote_compute_pass pass, const char *tick,
                         bool moving) {
    MOTE_TRY(mote_dispatch(pass, flow->tick, MOTE_DISPATCH(.entry = tick, .workgroups = {1})));
    for (uint32_t i = 0; i < flow->store.chunk_count; i++) {
        uint32_t count = 0;
        MOTE_TRY(mt_flow_store_bind(&flow->store, i, flow->move, "pairs", &count));
        const mote_dispatch_desc kernel = kernel_for(flow, count, moving);
        MOTE_TRY(mote_dispatch(pass, flow->move, &kernel));
    }
    return MOTE_OK;
}

// A sort changes which random numbers a particle gets, so it follows the step's number alone.
static mote_status run_steps(flow_state *flow, mote_compute_pass pass, uint32_t steps, bool fused) {
    if (!flow->scattered) {
        MOTE_TRY(sweep(flow, pass, "before_scatter", true));
        MOTE_TRY(mt_flow_crowd_sort(&flow->crowd, &flow->store, pass, 0));
        flow->step = 0;
        flow->scattered = true;
    }
    for (uint32_t left = steps; left > 0; left--) {
        MOTE_TRY(mt_flow_crowd_sort(&flow->crowd, &flow->store, pass, ++flow->step));
        MOTE_TRY(sweep(flow, pass, fused && left == 1 ? "before_both" : "before_move", true));
    }
    return fused && steps == 0 ? sweep(flow, pass, "before_splat", false) : MOTE_OK;
}

static mote_status advance(mote_flow handle, mote_compute_pass pass, mote_target target,
                           uint32_t steps, bool drawn) {
    flow_state *flow = flow_of(handle);
    const mote_target_info *size = flow ? mote_target_get_info(target) : NULL;
    if (!size) {
        return mote_error_status();
    }
    MOTE_TRY(mote_object_recall(handle.id));
    const mote_splat_desc splats = describe_splats(flow, target, size);
    flow->prepared = false;
    flow->splatting = wants_splats(flow, &splats, size);
    const bool fused = drawn && flow->splatting;
    MOTE_TRY(fused ? mote_splatter_begin(flow->splatter, pass, &splats)
                   : mote_splatter_set_view(flow->splatter, &splats));
    MOTE_TRY(mote_splatter_bind(flow->splatter, flow->move));
    if (size->width > 0 && size->height > 0) {
        const float radius = flow->settings.point_size / 2 * size->pixel_ratio;
        MOTE_TRY(mt_flow_crowd_fit(&flow->crowd, &flow->store, (double)size->width * size->height,
                                   radius));
        MOTE_TRY(mote_shader_set(flow->move, "crowded", MOTE_UINTS(flow->crowd.segments > 0)));
        MOTE_TRY(run_steps(flow, pass, steps, fused));
    }
    flow->width = size->width;
    flow->height = size->height;
    flow->prepared = drawn;
    return MOTE_OK;
}

mote_status mote_flow_step(mote_flow flow, mote_compute_pass pass, mote_target target,
                           uint32_t steps) {
    return advance(flow, pass, target, steps, false);
}

mote_status mote_flow_prepare(mote_flow flow, mote_compute_pass pass, mote_target target,
                              uint32_t steps) {
    return advance(flow, pass, target, steps, true);
}

static mote_draw_desc drawing(const mote_range *range) {
    return *MOTE_DRAW(.range = range, .blend = MOTE_BLEND_SCREEN, .depth_test = MOTE_COMPARE_ALWAYS,
                      .no_depth_write = true, .light = true);
}

mote_status mote_flow_draw(mote_flow handle, mote_render_pass pass) {
    const flow_state *flow = flow_of(handle);
    const mote_target_info *size = flow ? mote_render_pass_get_info(pass) : NULL;
    if (!size) {
        return mote_error_status();
    }
    MOTE_TRY(mote_object_recall(handle.id));
    if (!flow->prepared || size->width != flow->width || size->height != flow->height) {
        return mote_fail(MOTE_ERROR_STATE,
                         "The flow field cannot be drawn: after its steps, call mote_flow_prepare "
                         "with a target of %u x %u pixels.",
                         size->width, size->height);
    }
    // Scaled, sparse dots would look softer as splats than they do as quads.
    const mote_rect view = mote_render_pass_get_viewport(pass);
    const bool scaled = view.width != (float)size->width || view.height != (float)size->height;
    if (flow->splatting &&
        (!scaled || flow->settings.count >= (uint64_t)size->width * size->height)) {
        return mote_splatter_draw(flow->splatter, pass);
    }
    MOTE_TRY(mote_splatter_bind(flow->splatter, flow->quads));
    for (uint32_t i = 0; i < flow->store.chunk_count; i++) {
        uint32_t count = 0;
        MOTE_TRY(mt_flow_store_bind(&flow->store, i, flow->quads, "particles", &count));
        const mote_range range = {3 * DOTS_IN_AN_INSTANCE, (count - 1) / DOTS_IN_AN_INSTANCE + 1};
        const mote_draw_desc draw = drawing(&range);
        MOTE_TRY(mote_draw(pass, flow->quads, &draw));
    }
    return MOTE_OK;
}

mote_status mote_flow_compile(mote_flow handle, const mote_render_pass_desc *pass) {
    const flow_state *flow = flow_of(handle);
    if (!flow) {
        return mote_error_status();
    }
    MOTE_TRY(mote_splatter_bind(flow->splatter, flow->move));
    MOTE_TRY(mote_splatter_bind(flow->splatter, flow->quads));
    if (flow->store.chunk_count > 0) {
        uint32_t count = 0;
        MOTE_TRY(mt_flow_store_bind(&flow->store, 0, flow->move, "pairs", &count));
        MOTE_TRY(mt_flow_store_bind(&flow->store, 0, flow->quads, "particles", &count));
    }
    MOTE_TRY(mote_compile_dispatch(flow->tick, NULL));
    if (flow->crowd.order.id) {
        MOTE_TRY(mt_flow_crowd_compile(&flow->crowd, &flow->store));
        MOTE_TRY(mote_shader_set(flow->move, "crowded", MOTE_UINTS(true)));
        MOTE_TRY(mote_compile_dispatch(flow->move, "step_runs"));
        MOTE_TRY(mote_compile_dispatch(flow->move, "splat_runs"));
        MOTE_TRY(mote_compile_dispatch(flow->move, "step_alone"));
    }
    MOTE_TRY(mote_shader_set(flow->move, "crowded", MOTE_UINTS(false)));
    if (flow->settings.draw != MOTE_FLOW_QUADS) {
        MOTE_TRY(mote_compile_dispatch(flow->move, "step_and_splat"));
        MOTE_TRY(mote_splatter_compile(flow->splatter, pass));
    }
    if (flow->settings.draw != MOTE_FLOW_SPLAT) {
        const mote_draw_desc draw = drawing(NULL);
        MOTE_TRY(mote_compile_dispatch(flow->move, "step_alone"));
        MOTE_TRY(mote_compile_draw(flow->quads, pass, &draw));
    }
    return MOTE_OK;
}

mote_status mote_flow_keep(mote_flow handle, mote_checkpoint *checkpoint) {
    flow_state *flow = flow_of(handle);
    if (!flow) {
        return mote_error_status();
    }
    mote_checkpoint_depends(checkpoint, MOTE_DEPENDS_ON_SIZE);
    MOTE_KEEP(checkpoint, flow->scattered);
    MOTE_KEEP(checkpoint, flow->step);
    for (uint32_t i = 0; i < flow->store.chunk_count; i++) {
        const mote_buffer chunk = flow->store.chunks[i];
        mote_checkpoint_buffer(checkpoint, chunk, 0, mote_buffer_size(chunk));
    }
    return mote_checkpoint_buffer(checkpoint, flow->clock, 0, CLOCK_BYTES);
}

mote_status mote_flow_read_wait(mote_flow handle, uint32_t first, uint32_t count,
                                mote_flow_particle *particles) {
    const flow_state *flow = flow_of(handle);
    if (!flow) {
        return mote_error_status();
    }
    if (!flow->scattered) {
        return mote_fail(
            MOTE_ERROR_STATE,
            "The flow field has no particles to read until its first step or prepare.");
    }
    return mt_flow_store_read(&flow->store, first, count, particles);
}
