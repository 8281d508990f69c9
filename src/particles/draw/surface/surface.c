#include "surface.h"

// A larger viewport is worked on at a half, a quarter, ...
#define MOST_TEXELS 1200000
#define LONGEST_SIDE 4096

// A particle's radius in the level that it is splatted to, in texels: as large as lets all of them
// together touch about this many.
#define TEXELS_TO_TOUCH 8e7f
#define LEAST_RADIUS 4
#define MOST_RADIUS 16

// As in plan.wgsl.
#define PLANES 5
#define MAPS 3

// Each pass of the filter: its direction, times its reach in spacings. They turn, so that no
// streaks are left along any one.
static const float ways[][2] = {{4, 0}, {0, 4}, {2, 2}, {2, -2}, {1.2f, 0}, {0, 1.2f}};

// Gives the lines of 16 bytes that the sums take.
static uint32_t plan_levels(mt_surface_plan *plan, mote_rect area) {
    float texel = 1;
    while (area.width * area.height > MOST_TEXELS * texel * texel ||
           fmaxf(area.width, area.height) > LONGEST_SIDE * texel) {
        texel *= 2;
    }
    plan->span[0] = area.width / texel;
    plan->span[1] = area.height / texel;
    plan->margin = (uint32_t)(fminf(plan->span[0], plan->span[1]) / 24);
    uint32_t lines = 1;
    for (uint32_t i = 0; i < MT_SURFACE_LEVELS; i++) {
        const uint32_t width = (((uint32_t)plan->span[0] + 2 * plan->margin) >> i) + 1,
                       height = (((uint32_t)plan->span[1] + 2 * plan->margin) >> i) + 1;
        plan->levels[i].width = width;
        plan->levels[i].height = height;
        plan->levels[i].shapes = 2 * lines;
        lines += (width * height + 1) / 2;
        plan->levels[i].matter = lines;
        lines += i ? 2 * width * height : 0;
    }
    return lines;
}

static mt_surface_plan plan_of(const mt_drawing *at) {
    const mt_entry *first = &at->drawer->entries[at->batch->first_entry];
    const mt_recipe *recipe = first->emitter->recipe;
    const mt_line *line = at->view->table.lines + mt_packed_entry_of(at->view, first)->place;
    const float scale = fmaxf(((const mt_packed_place *)line)->scale, 1e-9f);
    const float spacing = mt_liquid_spacing(recipe);
    const float size = (spacing > 0 ? spacing : recipe->settings.size.max) * first->look->size;
    const bool planar = recipe->settings.planar;
    const float radius = sqrtf(TEXELS_TO_TOUCH / 4 / (float)at->batch->items);
    return (mt_surface_plan){at->view->up,
                             planar,
                             .spacing = (size > 1e-9f ? size : 1) * scale,
                             .clarity = first->look->clarity * (planar ? 1 : scale),
                             .refraction = first->look->refraction,
                             .largest = fminf(fmaxf(floorf(radius), LEAST_RADIUS), MOST_RADIUS),
                             .draw = (uint32_t)mt_draw_offset(at->batch->number, false) / 4};
}

static mote_status need_maps(const mt_drawer *drawer, mt_surface *self) {
    const uint32_t width = self->plan.levels[0].width, height = self->plan.levels[0].height;
    const mote_texture_info *had = self->maps.id ? mote_texture_get_info(self->maps) : NULL;
    if (had && had->width == width && had->height == height) {
        return MOTE_OK;
    }
    const mote_texture made = mote_texture_create(
        drawer->gpu, MOTE_TEXTURE(.name = "liquid surface", .width = width, .height = height,
                                  .layers = MAPS, .dimension = MOTE_DIMENSION_2D_ARRAY,
                                  .format = MOTE_FORMAT_RGBA16_FLOAT, .storage = true));
    MOTE_TRY(mote_owner_take(drawer->owner, made.id));
    mote_texture_destroy(self->maps);
    self->maps = made;
    return MOTE_OK;
}

static mt_surface *surface_of(const mt_drawing *at) {
    return &at->view->surfaces[at->batch->surface - 1];
}

static mote_status set_plan(mote_shader shader, const mt_surface_plan *plan) {
    return mote_shader_set(shader, "surface", mote_bytes(plan, sizeof *plan));
}

static mote_status bind(const mt_drawing *at, mt_shader_job job, uint32_t section,
                        mote_shader *shader) {
    const mt_surface *self = surface_of(at);
    MOTE_TRY(mt_bind_batch(at, job, section, self->plan.span[1], shader));
    if (job != MT_SURFACE_SPLATS) {
        MOTE_TRY(mote_shader_set_buffer(*shader, "planes", self->planes));
        MOTE_TRY(mt_set_texture(*shader, "maps", self->maps));
    }
    MOTE_TRY(job == MT_SURFACE_SHADING ? MOTE_OK
                                       : mote_shader_set_buffer(*shader, "sums", self->sums));
    return set_plan(*shader, &self->plan);
}

mote_status mt_surface_record(const mt_drawing *at, mote_compute_pass pass) {
    const mt_drawer *drawer = at->drawer;
    const mt_batch *batch = at->batch;
    MOTE_TRY(mote_reserve(&drawer->allocator, &at->view->surfaces, &at->view->surface_capacity,
                          batch->surface, sizeof(mt_surface)));
    mt_surface *self = surface_of(at);
    mt_surface_plan *plan = &self->plan;
    *plan = plan_of(at);
    const uint32_t lines = plan_levels(plan, at->view->viewport);
    const uint32_t width = plan->levels[0].width, height = plan->levels[0].height;
    MOTE_TRY(mt_need_buffer(drawer->gpu, drawer->owner, "liquid sums", 16ULL * lines, &self->sums));
    MOTE_TRY(mt_need_buffer(drawer->gpu, drawer->owner, "liquid depths",
                            4ULL * PLANES * width * height, &self->planes));
    MOTE_TRY(need_maps(drawer, self));
    MOTE_TRY(mt_need_blank(at->drawer, MT_IMAGE_FLAT));

    mote_shader smooth, splat;
    MOTE_TRY(mote_compute_pass_stage(pass, "splat surface"));
    MOTE_TRY(bind(at, MT_SURFACE_SMOOTHING, batch->first_section, &smooth));
    MOTE_TRY(mote_dispatch(pass, smooth, MOTE_DISPATCH(.entry = "clear", .items = lines)));
    for (uint32_t section = batch->first_section; section <= batch->last_section; section++) {
        MOTE_TRY(bind(at, MT_SURFACE_SPLATS, section, &splat));
        MOTE_TRY(mote_dispatch(pass, splat, MOTE_DISPATCH(.items = (uint32_t)batch->items)));
    }
    MOTE_TRY(mote_compute_pass_stage(pass, "smooth surface"));
    MOTE_TRY(
        mote_dispatch(pass, smooth, MOTE_DISPATCH(.entry = "gather", .grid = {width, height})));
    for (uint32_t i = 0; i < MOTE_COUNT_OF(ways); i++) {
        memcpy(plan->way, ways[i], sizeof plan->way);
        plan->source = i % 2;
        MOTE_TRY(set_plan(smooth, plan));
        MOTE_TRY(
            mote_dispatch(pass, smooth, MOTE_DISPATCH(.entry = "blur", .grid = {width, height})));
    }
    return mote_dispatch(pass, smooth, MOTE_DISPATCH(.entry = "finish", .grid = {width, height}));
}

// Only a pass with a depth buffer may be given a fragment's depth.
static mote_draw_desc shading(bool tested) {
    return *MOTE_DRAW(.blend = MOTE_BLEND_ALPHA, .no_depth_write = true,
                      .fragment_entry = tested ? "shade_at_depth" : "shade");
}

mote_status mt_surface_draw(const mt_drawing *at, mote_render_pass pass) {
    const mote_texture behind = at->view->behind;
    mt_surface_plan *plan = &surface_of(at)->plan;
    plan->viewport = at->view->last_viewport;
    plan->has_behind = behind.id != 0;
    mote_shader shader;
    MOTE_TRY(bind(at, MT_SURFACE_SHADING, at->batch->first_section, &shader));
    MOTE_TRY(
        mt_set_texture(shader, "behind", behind.id ? behind : at->drawer->blanks[MT_IMAGE_FLAT]));
    const mote_draw_desc draw = shading(mote_render_pass_get_info(pass)->depth_format);
    return mote_draw(pass, shader, &draw);
}

mote_status mt_surface_compile(const mt_drawing *at, const mote_render_pass_desc *pass,
                               mt_depth_kind depth) {
    static const mt_shader_job jobs[] = {MT_SURFACE_SPLATS, MT_SURFACE_SMOOTHING,
                                         MT_SURFACE_SHADING};
    const mote_target_info *target = mote_target_get_info(pass->target);
    const mote_draw_desc draw = shading(pass->depth.id || (target && target->depth_format));
    for (size_t i = 0; i < MOTE_COUNT_OF(jobs); i++) {
        mote_shader shader;
        MOTE_TRY(mt_need_shader(at->drawer, at->pools,
                                mt_variant_of(at->drawer, at->batch, jobs[i], depth), false,
                                &shader));
        MOTE_TRY(jobs[i] == MT_SURFACE_SHADING ? mote_compile_draw(shader, pass, &draw)
                                               : mote_compile_dispatch(shader, NULL));
    }
    return MOTE_OK;
}
