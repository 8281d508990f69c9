// Draws the particles of pools, wherever they live.
//
// A view is prepared in three steps. Each emitter that the camera can see becomes an entry.
// Entries that one draw can show form a batch. And the batches share a listing: the slots to draw,
// sorted by depth if any are blended. A large additive emitter is a batch and a listing by itself.
// A batch is then drawn as quads, or first painted in compute on a sheet (sheet/sheet.h).
// Emitters with a liquid's look form batches, and a listing, of their own (surface/surface.h).
#ifndef MT_PARTICLES_DRAWER_H
#define MT_PARTICLES_DRAWER_H

#include "particles/gpu/gpu.h"
#include "sight.h"

#include <mote/splat.h>

// One draw binds this many images: WebGPU promises 16 textures, and one is the host's depth.
#define MT_MOST_FLAT_IMAGES 9
#define MT_MOST_ARRAY_IMAGES 6

// Beside the textures of a group of programs, there is room for all that a world's files make.
#define MT_FLAT_IMAGES_WITH_PROGRAMS 6
#define MT_ARRAY_IMAGES_WITH_PROGRAMS 5

typedef enum mt_image_kind {
    MT_IMAGE_FLAT,
    MT_IMAGE_ARRAY,
    MT_IMAGE_KINDS
} mt_image_kind;

// By mt_image_kind.
typedef struct mt_image_set {
    uint32_t counts[2];
    mote_texture images[2][MT_MOST_FLAT_IMAGES];
} mt_image_set;

typedef enum mt_depth_kind {
    MT_DEPTH_NONE,
    MT_DEPTH_PLAIN,
    MT_DEPTH_MULTISAMPLED
} mt_depth_kind;

typedef enum mt_shader_job {
    MT_QUADS,
    MT_DEPTHS, // for a listing, of the particles that programs move
    // For sheets, each as its file in sheet/ says:
    MT_LEFTOVERS,
    MT_DOTS,
    MT_MARKING,
    MT_SURFACE_SPLATS, // this and the last two are for surfaces
    // These read no particles, so they have no group.
    MT_ADDING,
    MT_BLENDING,
    MT_COVER,
    MT_SURFACE_SMOOTHING,
    MT_SURFACE_SHADING
} mt_shader_job;

// What a shader is made for.
typedef struct mt_variant {
    uint8_t job, alone, depth, lens;
    uint8_t images[2];
    uint16_t group; // of programs, or 0
} mt_variant;

typedef struct mt_drawing_shader {
    mt_variant variant;
    mote_shader shader;
    // The programs that it was made with.
    uint64_t hashes[MT_GROUP_SIZE];
    uint32_t textured; // a bit for each
} mt_drawing_shader;

// These three are laid out as shot.wgsl and appearance.wgsl read them.

typedef struct mt_packed_shot {
    float projection[16];
    float pixels[2];
    float upright; // -1 if a billboard's own y axis points down its image
    uint32_t linear_light;
    float focus, blur, unused[2];
} mt_packed_shot;

typedef struct mt_packed_entry {
    mt_packed_seat seat;
    uint32_t look, place; // their lines; alone, the first is that of its program's inputs
    uint32_t fields;      // its trail's head; its image's slot, from 1; and its batch's number
    float trail_since;
} mt_packed_entry;

#define MT_IMAGE_SHIFT 6
#define MT_BATCH_SHIFT 11

// The stops of its ramps follow it.
typedef struct mt_packed_look {
    mt_forms first_forms;
    mote_rect uv, kept; // a surface's `uv` has its liquid's spacing, its clarity and its refraction
    uint32_t frames[2];
    float frame_rate;
    uint32_t random_frame;
    float brightness, billboard_size, softness, stretch;
    float ribbon_width, soft_depth, tallness, roll_speed;
    uint32_t layer, premultiplied, additive, stop_counts; // as mt_add_look packs them
    float trail_time, trail_gap;
    uint32_t speed_stop_counts[2]; // of the colour and the size
    float opacity;
    uint32_t blend_frames;
    uint32_t ways;     // 1 for textured ribbons, and 2 for half resolution
    float ribbon_pace; // copies of the image for each second of a trail; 0 stretches one
} mt_packed_look;

// The most lines in the table of one emitter alone: four are for each stop of its ramps.
#define MT_LINES_TO_DRAW                                                                           \
    (1 + 4 * (size_t)MOTE_EMITTER_MAX_STOPS +                                                      \
     MT_LINES(sizeof(mt_work) + sizeof(mt_packed_entry) + sizeof(mt_packed_shot) +                 \
              sizeof(mt_packed_place) + sizeof(mt_packed_look) + sizeof(mt_recoloring)))

typedef struct mt_entry {
    const mt_emitter *emitter;
    const mote_look *look;
    uint32_t row; // the line of its mt_packed_entry
    uint32_t batch;
    uint32_t slots; // that may be in use; on the CPU, exactly
    uint32_t store; // 0 for the mirror
    uint32_t section;
} mt_entry;

typedef enum mt_method {
    MT_AS_QUADS,
    MT_AS_DOTS,
    MT_IN_TILES
} mt_method;

typedef struct mt_batch {
    int32_t layer;
    uint32_t entry_count, first_entry;
    uint32_t first_section, last_section; // that its entries lie in
    uint32_t position; // among the batches of its layer: that of its first blended entry, if any
    uint32_t listing, number; // and its place among that listing's batches
    uint32_t span;            // among all the view's, by listing
    mt_image_set images;
    uint32_t group; // of programs, or 0
    bool shifted;   // one of those moves what it draws
    bool apart;     // it is one large additive emitter
    bool blended;
    mt_method method;
    bool halved;      // its quads are drawn at half size
    bool glows;       // some of it may be brighter than what it covers
    uint32_t sheet;   // from 1, if it has one
    uint32_t sums;    // the sheet whose splatter it adds to: the parts of an emitter share one
    uint32_t surface; // from 1, if it is one
    uint64_t items;   // the most that it can list
    // If it is one large emitter, which has its own shader:
    bool alone, billboards, strips;
    uint32_t lines, line_count; // of its table, in the view's `alone`
    uint32_t slots;
} mt_batch;

typedef struct mt_listing {
    mote_buffer order, keys, notes;
    // In this view:
    uint32_t batch_count;
    uint32_t first_section, section_count;
    uint32_t pages, emitters; // of all their stores
    bool apart, surfaces, sorted, segments, large;
    uint32_t id_bits;
    uint64_t items; // the most that it can list
    uint32_t room;
    mt_work work;
} mt_listing;

// A store in a listing, which numbers the slots of all its stores in one row.
typedef struct mt_list_section {
    uint32_t store, listing, first_page;
} mt_list_section;

typedef struct mt_view {
    bool prepared;
    mote_rect viewport; // that it was prepared for
    bool unseen_depth;  // compute cannot know what its pass will test particles against
    bool clamps;        // its target holds nothing above 1
    bool coarse;        // and has 8 bits a channel
    bool multisampled;
    // Of the last pass that it was drawn into:
    mote_rect last_viewport;
    bool lacked_depth; // it had a depth buffer that the shot did not
    mt_packed_shot shot;
    mote_vec3 up; // the world's, in view space
    mote_texture depth, behind;
    mt_depth_kind depth_kind;
    mt_table table, alone;
    mt_batch *batches;
    uint32_t *order; // of the batches, as they are drawn
    size_t batch_count, batch_capacity, order_capacity;
    mt_listing *listings;
    size_t listing_count, listing_capacity;
    mt_list_section *sections;
    size_t section_count, section_capacity;
    struct mt_sheet *sheets;
    size_t sheet_count, sheet_capacity;
    struct mt_surface *surfaces;
    size_t surface_count, surface_capacity;
} mt_view;

// The particles of emitters on the CPU, in the layout that the GPU's have: for each, the live ones,
// and then the dead whose trails drain.
typedef struct mt_mirror {
    mt_store store;
    mote_texture fields; // of deposits
    struct mt_staging *staging;
    uint64_t version; // of the pools
} mt_mirror;

typedef struct mt_drawer {
    mote_renderer gpu;
    mote_owner owner; // takes all that it makes
    mote_allocator allocator;
    mote_shader list;
    mote_scanner scanner;
    mote_sorter sorter;
    mote_splatter splatter; // only for compiling ahead
    // All sheets take their slices through these in turn.
    mote_shader bins;
    mote_buffer marks, pair_counts, pair_keys, pair_values, run_layers;
    mote_texture blanks[MT_IMAGE_KINDS];
    mt_drawing_shader *shaders;
    size_t shader_count, shader_capacity;
    uint32_t image_slots[2]; // that batches of several emitters bind
    bool has_lens;           // a shot has had depth of field, or will
    mt_mirror mirror;
    mt_loop_watch loops;
    mt_entry *entries;
    size_t entry_count, entry_capacity;
    mt_view *views[MOTE_MAX_VIEWS];
} mt_drawer;

// What to draw: all that the pools hold, or one emitter with a look of its view's.
typedef struct mt_subject {
    mt_pools *pools;
    const mt_emitter *emitter;
    const mote_look *look;
} mt_subject;

// Those of an instance's emitters that it takes in.
static inline const mt_emitter *
mt_drawn_emitters(const mt_subject *subject, const mt_instance *instance, const mt_emitter **end) {
    *end = subject->emitter ? subject->emitter + 1 : instance->emitters + instance->design->count;
    return subject->emitter ? subject->emitter : instance->emitters;
}

// One batch, and what it is drawn with.
typedef struct mt_drawing {
    mt_drawer *drawer;
    const mt_pools *pools;
    mt_view *view;
    const mt_batch *batch;
} mt_drawing;

// What some emitters may need of one variant of the shaders.
typedef struct mt_needs {
    bool added, blended, segments;
    bool dots, forced, halved;
    double quads; // that they may have at once
} mt_needs;

// drawer.c

void mt_drawer_init(mt_drawer *drawer, mote_renderer gpu, mote_owner owner);
void mt_drawer_free(const mt_drawer *drawer);

// `camera`, which may be NULL, is for a shot that has none.
mote_status mt_drawer_prepare(mt_drawer *drawer, const mt_subject *subject, mote_compute_pass pass,
                              const mote_shot *given, const mote_orbit_camera *camera);
mote_status mt_drawer_draw(mt_drawer *drawer, const mt_pools *pools, mote_render_pass pass,
                           uint32_t number, int32_t first_layer, int32_t last_layer);
mote_status mt_drawer_compile(mt_drawer *drawer, const mt_subject *subject,
                              const mote_render_pass_desc *given, mt_depth_kind depth);

// Fails if it is not a depth buffer. A zeroed handle is MT_DEPTH_NONE.
mote_status mt_depth_kind_of(mote_texture depth, mt_depth_kind *kind);

// That of the depth buffer of such a pass, if shots will give it.
mt_depth_kind mt_depth_kind_for(const mote_render_pass_desc *pass, bool given);

const mt_store *mt_drawn_store(const mt_drawer *drawer, const mt_pools *pools, uint32_t number);

// entries.c

// Fills the drawer's entries, and their lines of the view's table.
mote_status mt_gather_entries(mt_drawer *drawer, mt_view *view, const mt_subject *subject,
                              const mote_shot *shot);

// Gives its line.
uint32_t mt_add_look(mt_table *table, const mt_recipe *recipe, const mote_look *look);

static inline mt_packed_entry *mt_packed_entry_of(const mt_view *view, const mt_entry *entry) {
    return (mt_packed_entry *)(view->table.lines + entry->row);
}

static inline bool mt_has_ribbons(const mt_recipe *recipe, const mote_look *look) {
    return look->ribbon_width > 0 && recipe->settings.trail_points && !look->surface;
}

static inline bool mt_is_sorted(const mote_look *look) {
    return look->blend == MOTE_LOOK_ALPHA && !look->surface;
}

// Billboards and segments of ribbons, for each particle.
static inline uint32_t mt_quads_each(const mt_recipe *recipe, const mote_look *look) {
    return (look->size > 0) +
           (mt_has_ribbons(recipe, look) ? recipe->settings.trail_points - 1 : 0);
}

// batches.c

mote_status mt_form_batches(mt_drawer *drawer, mt_view *view, const mt_pools *pools,
                            const mote_shot *shot);

// listing.c

mote_status mt_record_listings(mt_drawer *drawer, mt_view *view, const mt_pools *pools,
                               mote_compute_pass pass);
mote_status mt_compile_listings(mt_drawer *drawer, bool sorted);

// Makes the drawer's scanner, and if asked its sorter.
mote_status mt_need_sorting(mt_drawer *drawer, bool sorter);

// The byte of a listing's notes at which drawIndirect finds a batch's quads, or its strips.
static inline uint64_t mt_draw_offset(uint32_t batch, bool strips) {
    return 16 * (1 + 2 * (uint64_t)batch + strips);
}

// images.c

mote_status mt_check_image(const mote_look *look);

// The height of a frame of its image, over the width.
float mt_tallness_of(const mote_look *look);

// Makes batches of several emitters bind enough images for a set, or for all the loaded designs.
void mt_bind_at_least(mt_drawer *drawer, const mt_image_set *set);
void mt_count_images(mt_drawer *drawer, const mt_pools *pools);

// The slot of an image in a set, from 1, after adding it if need be; 0 if the set is full.
uint32_t mt_image_slot(mt_image_set *set, mote_texture image);

// Makes one of the drawer's `blanks`.
mote_status mt_need_blank(mt_drawer *drawer, uint32_t kind);

mote_status mt_bind_images(mt_drawer *drawer, mote_shader shader, mt_variant variant,
                           const mt_image_set *set, mote_texture depth);

// The WGSL that declares a variant's images, and samples them.
void mt_write_images(mt_writer *out, mt_variant variant);

// shaders.c

// With its programs' textures set, if `bound`.
mote_status mt_need_shader(mt_drawer *drawer, const mt_pools *pools, mt_variant variant, bool bound,
                           mote_shader *shader);

mt_variant mt_variant_of(const mt_drawer *drawer, const mt_batch *batch, mt_shader_job job,
                         mt_depth_kind depth);

// Gives a batch's shader for a job, with its table, its images and its particles in one section.
// `height` is that of the picture, in pixels.
mote_status mt_bind_batch(const mt_drawing *drawing, mt_shader_job job, uint32_t section,
                          float height, mote_shader *shader);

static inline uint32_t mt_group_of(const mt_recipe *recipe) {
    return recipe->program ? recipe->program->group : 0;
}

// mirror.c

// Brings the mirror up to date. The seats of its emitters are then given out in the same order.
mote_status mt_mirror_update(mt_drawer *drawer, const mt_subject *subject);

typedef struct mt_mirror_cursor {
    uint64_t pages, words;
} mt_mirror_cursor;

// Gives the number of its slots in use.
uint32_t mt_mirror_seat(const mt_emitter *self, mt_mirror_cursor *cursor, mt_packed_seat *seat);

#endif
