// A sheet is what compute paints of a batch, before its pass is open. Triangles cost a rasteriser
// much the same however small they are, so small particles go on the sheet, and the large ones that
// are left over stay quads. There are two ways to paint.
//
// As dots: one large emitter's round, additive dots go straight to the splatter.
//
// In tiles: the batch's list is taken in slices, nearest first. Each item becomes a *mark*, its
// quad on the screen. Marks are paired with the tiles that they touch, and the pairs sorted by
// tile, which keeps each tile's in order of depth. Additive tiles are summed for the splatter.
// Blended ones are composited from near to far into a layer.
//
// Blended sizes mix in the right order tile by tile. The nearest small mark *claims* a tile. Large
// ones behind it are composited too; those in front of it are quads, drawn over the layer. If that
// is too much for a slice's pairs, the sheet gives up and all are quads.
//
// A sheet's *ledger* has its state, its draws, and a bit for each item that is left to quads.
#ifndef MT_PARTICLES_SHEET_H
#define MT_PARTICLES_SHEET_H

#include "particles/draw/drawer.h"

// Plan in plan.wgsl, which explains it and these flags.
typedef struct mt_sheet_plan {
    float origin[2];
    uint32_t size[2];
    uint32_t flags, tile_bits, across, draw;
    uint32_t items, slabs, bits, words;
    uint32_t skipped, room, spare, tiles;
} mt_sheet_plan;

enum {
    MT_PLAN_BLENDED = 1,
    MT_PLAN_UNLISTED = 2,
    MT_PLAN_CLAMPS = 4,
    MT_PLAN_HALVED = 8,
    MT_PLAN_SIFTED = 16,
    MT_PLAN_AT_HALF = 32,
    MT_PLAN_MULTISAMPLED = 64
};

// Of a tile's side, as in blend.wgsl and add.wgsl.
#define MT_BLENDED_TILE_BITS 4
#define MT_ADDED_TILE_BITS 5

#define MT_MOST_TILES 65536 // that a pair's key can name
#define MT_LAYER_SIZE 16    // bytes a pixel

typedef struct mt_sheet {
    mote_buffer ledger, claims, layers;
    mote_splatter splatter;
    mote_target half;
    mt_sheet_plan plan;
} mt_sheet;

static inline mt_sheet *mt_sheet_of(const mt_drawing *at) {
    return &at->view->sheets[at->batch->sheet - 1];
}

static inline mote_splatter mt_splatter_of(const mt_drawing *at) {
    return at->view->sheets[at->batch->sums - 1].splatter;
}

static inline uint32_t mt_tiles_along(uint32_t pixels, uint32_t bits) {
    return (pixels + (1U << bits) - 1) >> bits;
}

static inline mote_status mt_set_plan(mote_shader shader, const mt_sheet_plan *plan) {
    return mote_shader_set(shader, "plan", mote_bytes(plan, sizeof *plan));
}

// choice.c

// Sets a batch's `method`, `halved` and `glows`.
void mt_choose_method(const mt_drawer *drawer, const mt_view *view, mt_batch *batch,
                      mote_target target);

// Adds to `needs` what any shot might choose for an emitter of up to `count` particles.
void mt_foresee_methods(const mt_drawer *drawer, const mt_recipe *recipe, const mote_look *look,
                        double count, mote_target target, mt_needs *needs);

// Whether that many small quads are faster in tiles, in a picture of that many pixels.
bool mt_tiles_are_faster(double quads, double pixels);

// A guess at all the live particles of an entry's emitter.
double mt_likely_count(const mt_entry *entry);

// sheet.c

mote_status mt_give_sheets(mt_drawer *drawer, mt_view *view);
mote_status mt_sheet_record(const mt_drawing *at, mote_compute_pass pass, mote_target target);

// `at` has no view, and of its batch only what picks a variant.
mote_status mt_sheet_compile(const mt_drawing *at, mt_needs needs,
                             const mote_render_pass_desc *pass, mt_depth_kind depth);

// tiles.c

// Runs an entry point of bins.wgsl.
mote_status mt_run_bins(const mt_drawing *at, mote_compute_pass pass, const char *entry,
                        uint32_t items);

// Makes what tiles need, which is done before any of the bins run.
mote_status mt_make_tile_room(const mt_drawing *at);
mote_status mt_paint_tiles(const mt_drawing *at, mote_compute_pass pass);

// cover.c

// Draws what is left over at half size, in a pass of its own.
mote_status mt_draw_half(const mt_drawing *at, mote_compute_pass pass);
mote_status mt_sheet_draw(const mt_drawing *at, mote_render_pass pass);
mote_status mt_compile_cover(const mt_drawing *at, mt_needs needs,
                             const mote_render_pass_desc *pass, mt_depth_kind depth);

#endif
