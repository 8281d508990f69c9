// Draws a sheet: what was painted on it, and over that the quads that were left.
#include "sheet.h"

#define HALF_FORMAT MOTE_FORMAT_RGBA16_FLOAT

// The sets of draws in a ledger, as note_draws in bins.wgsl writes them.
typedef enum draw_set {
    LEFT_AT_FULL_SIZE,
    LEFT_AT_HALF_SIZE,
    EVERY_QUAD
} draw_set;

static mote_draw_desc quads_of(bool blended) {
    return *MOTE_DRAW(.blend = blended ? MOTE_BLEND_ALPHA : MOTE_BLEND_ADD, .no_depth_write = true,
                      .light = !blended, .vertex_entry = "leftover",
                      .fragment_entry = "paint_leftover");
}

// For an entry point of cover.wgsl.
static mote_draw_desc covering(bool blended, const char *entry) {
    mote_draw_desc draw =
        *MOTE_DRAW(.blend = blended ? MOTE_BLEND_ALPHA : MOTE_BLEND_ADD,
                   .depth_test = MOTE_COMPARE_ALWAYS, .no_depth_write = true, .light = !blended,
                   .fragment_entry = entry,
                   .vertex_entry = strcmp(entry, "enlarge") == 0 ? "everywhere" : "claimed_rows");
    if (strcmp(entry, "ceiling") == 0) {
        draw.blend = MOTE_BLEND_CUSTOM;
        draw.color_blend.operation = draw.alpha_blend.operation = MOTE_OPERATION_MIN;
    }
    return draw;
}

static mote_status bind_sheet(const mt_sheet *sheet, const mt_sheet_plan *plan,
                              mote_shader shader) {
    MOTE_TRY(mote_shader_set_buffer(shader, "ledger", sheet->ledger));
    MOTE_TRY(mote_shader_set_buffer(shader, "claims", sheet->claims));
    return mt_set_plan(shader, plan);
}

static mote_status draw_quads(const mt_drawing *at, mote_render_pass pass,
                              const mt_sheet_plan *plan, draw_set set, float height) {
    const mt_batch *batch = at->batch;
    mote_draw_desc draw = quads_of(batch->blended);
    draw.indirect = mt_sheet_of(at)->ledger;
    for (uint32_t slab = 0; slab < plan->slabs; slab++) {
        draw.indirect_offset = 16 * (1 + (uint64_t)set * plan->slabs + slab);
        for (uint32_t section = batch->first_section; section <= batch->last_section; section++) {
            mote_shader shader;
            MOTE_TRY(mt_bind_batch(at, MT_LEFTOVERS, section, height, &shader));
            MOTE_TRY(bind_sheet(mt_sheet_of(at), plan, shader));
            MOTE_TRY(mote_draw(pass, shader, &draw));
        }
    }
    return MOTE_OK;
}

static mote_status need_half(const mt_drawer *drawer, uint32_t width, uint32_t height,
                             mote_target *half) {
    if (half->id) {
        return mote_target_resize(*half, width, height);
    }
    const mote_target made = mote_target_create(
        drawer->gpu, MOTE_TARGET(.name = "particles at half size", .width = width, .height = height,
                                 .format = HALF_FORMAT));
    MOTE_TRY(mote_owner_take(drawer->owner, made.id));
    *half = made;
    return MOTE_OK;
}

static mote_status record_half(void *user) {
    const mt_drawing *at = user;
    mt_sheet *sheet = mt_sheet_of(at);
    mt_sheet_plan plan = sheet->plan;
    plan.flags |= MT_PLAN_AT_HALF;
    MOTE_TRY(need_half(at->drawer, (plan.size[0] + 1) / 2, (plan.size[1] + 1) / 2, &sheet->half));
    const mote_render_pass pass = mote_render_pass_begin(
        at->drawer->gpu, MOTE_RENDER_PASS(.name = "half size", .target = sheet->half));
    return mote_render_pass_finish(
        pass, draw_quads(at, pass, &plan, LEFT_AT_HALF_SIZE, at->view->viewport.height / 2));
}

mote_status mt_draw_half(const mt_drawing *at, mote_compute_pass pass) {
    mt_drawing own = *at;
    return mote_compute_pass_aside(pass, record_half, &own);
}

static mote_status cover(const mt_drawing *at, mote_render_pass pass, const mt_sheet_plan *plan,
                         const char *entry) {
    const mt_sheet *sheet = mt_sheet_of(at);
    mote_draw_desc draw = covering(at->batch->blended, entry);
    const uint32_t quads =
        strcmp(draw.vertex_entry, "everywhere") == 0 ? 1 : plan->tiles / plan->across;
    draw.range = MOTE_RANGE(6 * quads, 1);
    mote_shader shader;
    MOTE_TRY(mt_bind_batch(at, MT_COVER, at->batch->first_section, 0, &shader));
    MOTE_TRY(bind_sheet(sheet, plan, shader));
    MOTE_TRY(mote_shader_set_buffer(shader, "layers", sheet->layers));
    MOTE_TRY(at->batch->halved
                 ? mt_set_texture(shader, "half_size", mote_target_texture(sheet->half))
                 : MOTE_OK);
    return mote_draw(pass, shader, &draw);
}

// A sheet lies in the pixels that it was prepared for, and knows only the shot's depth.
static bool suits_pass(const mt_view *view) {
    const mote_rect made = view->viewport, now = view->last_viewport;
    const bool moved = now.x != made.x || now.y != made.y;
    return !view->lacked_depth && now.width == made.width && now.height == made.height &&
           !(moved && view->depth.id) && now.x == floorf(now.x) && now.y == floorf(now.y);
}

mote_status mt_sheet_draw(const mt_drawing *at, mote_render_pass pass) {
    const mt_batch *batch = at->batch;
    const mote_rect area = at->view->last_viewport;
    mt_sheet_plan plan = mt_sheet_of(at)->plan;
    plan.origin[0] = area.x;
    plan.origin[1] = area.y;
    if (!suits_pass(at->view)) {
        plan.flags &= ~(uint32_t)MT_PLAN_SIFTED;
        return draw_quads(at, pass, &plan, EVERY_QUAD, area.height);
    }
    MOTE_TRY(batch->sums == batch->sheet ? mote_splatter_draw(mt_splatter_of(at), pass) : MOTE_OK);
    if (batch->method == MT_IN_TILES && batch->blended) {
        MOTE_TRY(cover(at, pass, &plan, "composite"));
        MOTE_TRY(at->view->clamps && batch->glows ? cover(at, pass, &plan, "ceiling") : MOTE_OK);
    }
    MOTE_TRY(batch->halved ? cover(at, pass, &plan, "enlarge") : MOTE_OK);
    return draw_quads(at, pass, &plan, LEFT_AT_FULL_SIZE, area.height);
}

static mote_status compile_draw(const mt_drawing *at, mt_shader_job job, mt_depth_kind depth,
                                const mote_render_pass_desc *pass, mote_draw_desc draw) {
    mote_shader shader;
    MOTE_TRY(mt_need_shader(at->drawer, at->pools, mt_variant_of(at->drawer, at->batch, job, depth),
                            false, &shader));
    return mote_compile_draw(shader, pass, &draw);
}

static mote_status compile_half(const mt_drawing *at, bool blended, mt_depth_kind depth) {
    const mote_target half = mote_target_create(
        at->drawer->gpu,
        MOTE_TARGET(.width = 1, .height = 1, .format = HALF_FORMAT, .describes_only = true));
    MOTE_TRY(mote_check(half.id));
    const mote_status status =
        compile_draw(at, MT_LEFTOVERS, depth, MOTE_RENDER_PASS(.target = half), quads_of(blended));
    mote_target_destroy(half);
    return status;
}

mote_status mt_compile_cover(const mt_drawing *at, mt_needs needs,
                             const mote_render_pass_desc *pass, mt_depth_kind depth) {
    for (int blended = !needs.added; blended <= needs.blended; blended++) {
        MOTE_TRY(compile_draw(at, MT_LEFTOVERS, depth, pass, quads_of(blended)));
        if (blended) {
            MOTE_TRY(compile_draw(at, MT_COVER, depth, pass, covering(true, "composite")));
            MOTE_TRY(compile_draw(at, MT_COVER, depth, pass, covering(true, "ceiling")));
        }
        if (needs.halved) {
            MOTE_TRY(compile_draw(at, MT_COVER, depth, pass, covering(blended, "enlarge")));
            MOTE_TRY(compile_half(at, blended, depth));
        }
    }
    return MOTE_OK;
}
