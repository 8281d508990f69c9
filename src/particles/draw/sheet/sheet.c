// Gives batches their sheets, and has them painted.
#include "sheet.h"

extern const mote_part mt_wgsl_particles_draw_sheet_bins;

// A quad's draw sees one store. So a blended batch that lies in several is drawn in this many slabs
// of depth, and in each store by store.
#define SLABS 64

// As in plan.wgsl.
#define FIRST_DRAW 4
#define DRAW_WORDS (3 * 4)

// Marks are drawn pixel by pixel, so they are rounded more finely than the splatter's dots.
#define TILE_UNIT (1.0f / 4096)

mote_status mt_give_sheets(mt_drawer *drawer, mt_view *view) {
    view->sheet_count = 0;
    const mt_batch *last = NULL; // that has sums
    for (mt_batch *batch = view->batches; batch < view->batches + view->batch_count; batch++) {
        if (batch->surface || (batch->method == MT_AS_QUADS && !batch->halved &&
                               batch->first_section == batch->last_section)) {
            continue;
        }
        MOTE_TRY(mote_reserve(&drawer->allocator, &view->sheets, &view->sheet_capacity,
                              view->sheet_count + 1, sizeof(mt_sheet)));
        batch->sheet = (uint32_t)++view->sheet_count;
        if (batch->method != MT_AS_QUADS && !batch->blended) {
            const bool shares = last && last->apart && last->method == batch->method &&
                                drawer->entries[last->first_entry].emitter ==
                                    drawer->entries[batch->first_entry].emitter;
            batch->sums = shares ? last->sums : batch->sheet;
            last = batch;
        }
    }
    return MOTE_OK;
}

static mt_sheet_plan plan_of(const mt_view *view, const mt_batch *batch) {
    const mote_rect area = view->viewport;
    const bool dots = batch->method == MT_AS_DOTS, sifted = batch->method != MT_AS_QUADS;
    mt_sheet_plan plan = {
        {area.x, area.y},
        {(uint32_t)ceilf(area.width), (uint32_t)ceilf(area.height)},
        (batch->blended ? MT_PLAN_BLENDED : 0) | (dots ? MT_PLAN_UNLISTED : 0) |
            (view->clamps ? MT_PLAN_CLAMPS : 0) | (batch->halved ? MT_PLAN_HALVED : 0) |
            (sifted ? MT_PLAN_SIFTED : 0) | (view->multisampled ? MT_PLAN_MULTISAMPLED : 0),
        batch->blended ? MT_BLENDED_TILE_BITS : MT_ADDED_TILE_BITS,
        .draw = (uint32_t)mt_draw_offset(batch->number, false) / 4,
        .items = dots ? batch->slots : (uint32_t)batch->items,
        .slabs = batch->blended && batch->first_section != batch->last_section ? SLABS : 1};
    plan.across = mt_tiles_along(plan.size[0], plan.tile_bits);
    plan.tiles = plan.across * mt_tiles_along(plan.size[1], plan.tile_bits);
    plan.bits = FIRST_DRAW + DRAW_WORDS * plan.slabs;
    plan.words = sifted ? mt_pages_for(plan.items) : 0;
    return plan;
}

static mote_status need_splatter(const mt_drawer *drawer, mote_splatter *splatter) {
    if (!splatter->id) {
        const mote_splatter made = mote_splatter_create(drawer->gpu, NULL);
        MOTE_TRY(mote_owner_take(drawer->owner, made.id));
        *splatter = made;
    }
    return MOTE_OK;
}

static mote_status need_bins(mt_drawer *drawer, bool tiles) {
    MOTE_TRY(mt_need_sorting(drawer, tiles));
    return drawer->bins.id
               ? MOTE_OK
               : mt_make_shader(drawer->gpu, drawer->owner, "particle bins",
                                MOTE_PARTS(mt_wgsl_particles_draw_sheet_bins), &drawer->bins);
}

static mote_status begin_sums(const mt_drawing *at, mote_compute_pass pass, mote_target target) {
    mt_sheet *sheet = mt_sheet_of(at);
    const bool dots = at->batch->method == MT_AS_DOTS;
    const double count = dots ? mt_likely_count(&at->drawer->entries[at->batch->first_entry]) : 0;
    MOTE_TRY(need_splatter(at->drawer, &sheet->splatter));
    return mote_splatter_begin(
        sheet->splatter, pass,
        MOTE_SPLAT(.target = target, .count = (uint64_t)count, .unit = dots ? 0 : TILE_UNIT,
                   .width = sheet->plan.size[0], .height = sheet->plan.size[1]));
}

static mote_status paint_dots(const mt_drawing *at, mote_compute_pass pass) {
    const mt_sheet *sheet = mt_sheet_of(at);
    mote_shader shader;
    MOTE_TRY(
        mt_bind_batch(at, MT_DOTS, at->batch->first_section, at->view->viewport.height, &shader));
    MOTE_TRY(mote_splatter_bind(mt_splatter_of(at), shader));
    MOTE_TRY(mote_shader_set_buffer(shader, "ledger", sheet->ledger));
    MOTE_TRY(mt_set_plan(shader, &sheet->plan));
    return mote_dispatch(pass, shader, MOTE_DISPATCH(.items = sheet->plan.items));
}

mote_status mt_sheet_record(const mt_drawing *at, mote_compute_pass pass, mote_target target) {
    mt_drawer *drawer = at->drawer;
    const mt_batch *batch = at->batch;
    mt_sheet *sheet = mt_sheet_of(at);
    const bool tiles = batch->method == MT_IN_TILES;
    sheet->plan = plan_of(at->view, batch);
    const uint32_t sums = sheet->plan.bits + sheet->plan.words;
    const uint32_t rows = sheet->plan.tiles / sheet->plan.across;
    const uint32_t claims = tiles && batch->blended ? sheet->plan.tiles + 2 * rows : 1;
    MOTE_TRY(need_bins(drawer, tiles));
    MOTE_TRY(mt_need_buffer(drawer->gpu, drawer->owner, "large particles",
                            4 * (sums + sheet->plan.words + 1ULL), &sheet->ledger));
    MOTE_TRY(
        mt_need_buffer(drawer->gpu, drawer->owner, "tile claims", 4ULL * claims, &sheet->claims));
    MOTE_TRY(tiles ? mt_make_tile_room(at) : MOTE_OK);

    MOTE_TRY(mote_compute_pass_stage(pass, tiles ? "bin" : batch->sums ? "splat" : "list"));
    MOTE_TRY(mt_run_bins(at, pass, "reset", sums > claims ? sums : claims));
    MOTE_TRY(batch->sums == batch->sheet ? begin_sums(at, pass, target) : MOTE_OK);
    if (batch->method != MT_AS_QUADS) {
        MOTE_TRY(tiles ? mt_paint_tiles(at, pass) : paint_dots(at, pass));
        MOTE_TRY(mote_scan(drawer->scanner, pass,
                           MOTE_SCAN(.from = sheet->ledger, .to = sheet->ledger,
                                     .from_first = sheet->plan.bits, .to_first = sums,
                                     .count = sheet->plan.words, .count_bits = true)));
    }
    MOTE_TRY(mt_run_bins(at, pass, "note_draws", rows > SLABS ? rows : SLABS));
    return batch->halved ? mt_draw_half(at, pass) : MOTE_OK;
}

static mote_status compile_job(const mt_drawing *at, mt_shader_job job, mt_depth_kind depth) {
    mote_shader shader;
    MOTE_TRY(mt_need_shader(at->drawer, at->pools, mt_variant_of(at->drawer, at->batch, job, depth),
                            false, &shader));
    MOTE_TRY(job == MT_DOTS || job == MT_ADDING ? mote_splatter_bind(at->drawer->splatter, shader)
                                                : MOTE_OK);
    return mote_compile_dispatch(shader, NULL);
}

mote_status mt_sheet_compile(const mt_drawing *at, mt_needs needs,
                             const mote_render_pass_desc *pass, mt_depth_kind depth) {
    mt_drawer *drawer = at->drawer;
    const mote_target_info *target = needs.quads > 0 ? mote_target_get_info(pass->target) : NULL;
    const bool tiles =
        needs.forced ||
        (target && mt_tiles_are_faster(needs.quads, (double)target->width * target->height));
    if (!tiles && !needs.dots && !needs.halved) {
        return MOTE_OK;
    }
    MOTE_TRY(need_bins(drawer, tiles));
    MOTE_TRY(mote_scanner_compile(drawer->scanner));
    MOTE_TRY(mote_compile_dispatch(drawer->bins, "reset"));
    MOTE_TRY(mote_compile_dispatch(drawer->bins, tiles ? NULL : "note_draws"));
    if (needs.dots || (tiles && needs.added)) {
        MOTE_TRY(need_splatter(drawer, &drawer->splatter));
        MOTE_TRY(mote_splatter_compile(drawer->splatter, pass));
    }
    MOTE_TRY(needs.dots ? compile_job(at, MT_DOTS, depth) : MOTE_OK);
    if (tiles) {
        MOTE_TRY(mote_sorter_compile(drawer->sorter));
        MOTE_TRY(compile_job(at, MT_MARKING, depth));
        MOTE_TRY(needs.added ? compile_job(at, MT_ADDING, depth) : MOTE_OK);
        MOTE_TRY(needs.blended ? compile_job(at, MT_BLENDING, depth) : MOTE_OK);
    }
    return mt_compile_cover(at, needs, pass, depth);
}
