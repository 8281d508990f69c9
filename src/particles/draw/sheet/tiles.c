// Takes a batch's list through the tiles, a slice at a time, so that memory does not grow with it.
#include "sheet.h"

// Marks in a slice. No buffer takes more than this for each, so any device binds them.
#define SLICE (1U << 20)
#define MOST_BYTES 128

// As in plan.wgsl, mark.wgsl, bins.wgsl and painting.wgsl.
#define PAIRS_WORD 1
#define PAIRS_FOR_MARK 6
#define MARK_SIZE 80
#define IMAGE_SIZE 32
#define BIN_GROUP 256
#define RUN 512

// Large blended marks may also cover the picture this many times, behind small ones.
#define SPARE_LAYERS 64

static uint32_t pair_room(const mt_sheet_plan *plan) {
    return PAIRS_FOR_MARK * plan->room + plan->spare;
}

static uint32_t most_runs(const mt_sheet_plan *plan, uint32_t marks) {
    return (PAIRS_FOR_MARK * marks + plan->spare) / RUN + 1;
}

static uint32_t bin_groups(const mt_sheet_plan *plan) {
    return (plan->room + BIN_GROUP - 1) / BIN_GROUP;
}

mote_status mt_make_tile_room(const mt_drawing *at) {
    mt_drawer *drawer = at->drawer;
    mt_sheet *sheet = mt_sheet_of(at);
    mt_sheet_plan *plan = &sheet->plan;
    plan->room = (uint32_t)fmin(fmin(plan->items, SLICE),
                                (double)mt_binding_limit(drawer->gpu) / MOST_BYTES);
    plan->spare = at->batch->blended ? SPARE_LAYERS * plan->tiles : 0;
    const uint32_t *images = at->batch->images.counts;
    const uint64_t mark_size = MARK_SIZE + (images[0] || images[1] ? IMAGE_SIZE : 0);
    const mote_renderer gpu = drawer->gpu;
    const mote_owner owner = drawer->owner;
    MOTE_TRY(mt_need_buffer(gpu, owner, "particle marks", plan->room * mark_size, &drawer->marks));
    MOTE_TRY(mt_need_buffer(gpu, owner, "tile counts", 4 * (bin_groups(plan) + 1ULL),
                            &drawer->pair_counts));
    MOTE_TRY(mt_need_buffer(gpu, owner, "tile keys", 4ULL * pair_room(plan), &drawer->pair_keys));
    MOTE_TRY(
        mt_need_buffer(gpu, owner, "tile marks", 4ULL * pair_room(plan), &drawer->pair_values));
    if (!at->batch->blended) {
        return MOTE_OK;
    }
    const uint64_t run_size = MT_LAYER_SIZE << 2 * MT_BLENDED_TILE_BITS;
    MOTE_TRY(mt_need_buffer(gpu, owner, "tile layers", most_runs(plan, plan->room) * run_size,
                            &drawer->run_layers));
    return mt_need_buffer(gpu, owner, "particle layer",
                          (uint64_t)plan->size[0] * plan->size[1] * MT_LAYER_SIZE, &sheet->layers);
}

// The buffers that the bins and the painters share.
static mote_status bind_pairs(const mt_drawing *at, mote_shader shader) {
    const mt_drawer *drawer = at->drawer;
    MOTE_TRY(mote_shader_set_buffer(shader, "marks", drawer->marks));
    MOTE_TRY(mote_shader_set_buffer(shader, "keys", drawer->pair_keys));
    MOTE_TRY(mote_shader_set_buffer(shader, "values", drawer->pair_values));
    MOTE_TRY(mote_shader_set_buffer(shader, "ledger", mt_sheet_of(at)->ledger));
    return mt_set_plan(shader, &mt_sheet_of(at)->plan);
}

mote_status mt_run_bins(const mt_drawing *at, mote_compute_pass pass, const char *entry,
                        uint32_t items) {
    const mt_listing *listing = &at->view->listings[at->batch->listing];
    const mote_shader bins = at->drawer->bins;
    MOTE_TRY(bind_pairs(at, bins));
    MOTE_TRY(mote_shader_set_buffer(bins, "notes",
                                    listing->work.job_count ? listing->notes : (mote_buffer){0}));
    MOTE_TRY(mote_shader_set_buffer(bins, "claims", mt_sheet_of(at)->claims));
    MOTE_TRY(mote_shader_set_buffer(bins, "claiming", mt_sheet_of(at)->claims));
    MOTE_TRY(mote_shader_set_buffer(bins, "counts", at->drawer->pair_counts));
    return mote_dispatch(pass, bins, MOTE_DISPATCH(.entry = entry, .items = items));
}

static mote_status make_marks(const mt_drawing *at, mote_compute_pass pass, uint32_t count) {
    for (uint32_t section = at->batch->first_section; section <= at->batch->last_section;
         section++) {
        mote_shader shader;
        MOTE_TRY(mt_bind_batch(at, MT_MARKING, section, at->view->viewport.height, &shader));
        MOTE_TRY(mote_shader_set_buffer(shader, "marks", at->drawer->marks));
        MOTE_TRY(mt_set_plan(shader, &mt_sheet_of(at)->plan));
        MOTE_TRY(mote_dispatch(pass, shader, MOTE_DISPATCH(.items = count)));
    }
    return MOTE_OK;
}

// The sort keeps the order of equal keys, which is that of the marks.
static mote_status make_pairs(const mt_drawing *at, mote_compute_pass pass, uint32_t count) {
    const mt_drawer *drawer = at->drawer;
    const mt_sheet *sheet = mt_sheet_of(at);
    uint32_t key_bits = 1;
    while (1U << key_bits < sheet->plan.tiles) {
        key_bits++;
    }
    MOTE_TRY(at->batch->blended ? mt_run_bins(at, pass, "claim", count) : MOTE_OK);
    MOTE_TRY(mt_run_bins(at, pass, "count", count));
    MOTE_TRY(mote_scan(drawer->scanner, pass,
                       MOTE_SCAN(.from = drawer->pair_counts, .to = drawer->pair_counts,
                                 .count = (count + BIN_GROUP - 1) / BIN_GROUP)));
    MOTE_TRY(mt_run_bins(at, pass, "pair", count));
    return mote_sort(drawer->sorter, pass,
                     MOTE_SORT(.keys = drawer->pair_keys, .values = drawer->pair_values,
                               .count = pair_room(&sheet->plan), .count_buffer = sheet->ledger,
                               .count_at = PAIRS_WORD, .key_bits = key_bits));
}

static mote_status paint_pairs(const mt_drawing *at, mote_compute_pass pass, uint32_t count) {
    const mt_sheet *sheet = mt_sheet_of(at);
    const mt_sheet_plan *plan = &sheet->plan;
    const bool blended = at->batch->blended;
    const uint32_t runs = most_runs(plan, count);
    mote_shader shader;
    MOTE_TRY(mote_compute_pass_stage(pass, blended ? "composite" : "splat"));
    MOTE_TRY(mt_bind_batch(at, blended ? MT_BLENDING : MT_ADDING, at->batch->first_section,
                           at->view->viewport.height, &shader));
    MOTE_TRY(bind_pairs(at, shader));
    if (!blended) {
        MOTE_TRY(mote_splatter_bind(mt_splatter_of(at), shader));
        return mote_dispatch(pass, shader, MOTE_DISPATCH(.workgroups = {plan->tiles + runs}));
    }
    MOTE_TRY(mote_shader_set_buffer(shader, "claims", sheet->claims));
    MOTE_TRY(mote_shader_set_buffer(shader, "layers", sheet->layers));
    MOTE_TRY(mote_shader_set_buffer(shader, "run_layers", at->drawer->run_layers));
    MOTE_TRY(
        mote_dispatch(pass, shader, MOTE_DISPATCH(.entry = "blend_runs", .workgroups = {runs})));
    return mote_dispatch(pass, shader,
                         MOTE_DISPATCH(.entry = "blend_tiles",
                                       .workgroups = {plan->across, plan->tiles / plan->across}));
}

mote_status mt_paint_tiles(const mt_drawing *at, mote_compute_pass pass) {
    mt_sheet_plan *plan = &mt_sheet_of(at)->plan;
    for (plan->skipped = 0; plan->skipped < plan->items; plan->skipped += plan->room) {
        const uint32_t left = plan->items - plan->skipped,
                       count = left < plan->room ? left : plan->room;
        MOTE_TRY(mote_compute_pass_stage(pass, "bin"));
        MOTE_TRY(make_marks(at, pass, count));
        MOTE_TRY(make_pairs(at, pass, count));
        MOTE_TRY(paint_pairs(at, pass, count));
    }
    return MOTE_OK;
}
