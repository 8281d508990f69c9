// Particles on the GPU, laid out as slots.wgsl says.
#ifndef MT_PARTICLES_GPU_H
#define MT_PARTICLES_GPU_H

#include "heap.h"
#include "programs.h"

#include <mote/compute.h>

#define MT_PAGE 32 // slots
#define MT_BODY_SIZE 32
#define MT_TAG_SIZE 8
#define MT_MOST_PARTS 256 // of one emitter

// The words that come before an emitter's trails, as in slots.wgsl.
typedef struct mt_counters {
    uint64_t born, dropped, reported;
    uint32_t taken, unused;
} mt_counters;

#define MT_COUNTER_WORDS (sizeof(mt_counters) / 4)

// The kinds of mark in a ledger. A store keeps only the first of these that it needs.
enum {
    MT_IN_USE,
    MT_ALIVE,
    MT_DIED,
    MT_HIT,
    MT_RAISED,
    MT_KINDS
};

// Buffers that hold the particles of many emitters, or of one that is large, or of a part of one.
typedef struct mt_store {
    mote_buffer bodies, tags, extras;
    uint32_t pages, words, kinds; // that those have room for; the ledger follows the words
    mt_heap page_heap, word_heap;
    uint32_t emitters;
    bool shared;
    bool unsummed;     // the ledger's sums are out of date
    mt_seat next_part; // if its emitter's seat `continues`
} mt_store;

// An emitter in its store. Laid out as slots.wgsl reads it.
typedef struct mt_packed_seat {
    uint32_t first_page, pages, known, flags;
    uint32_t planes[MT_PLANE_FORMS];
    uint32_t key;
} mt_packed_seat;

enum {
    MT_COUNTED = 1 << 0,
    MT_HAS_CONTACTS = 1 << 1,
    MT_KEEPS_PLACES = 1 << 2, // of its contacts, for its children
    MT_REPORTS_RAISED = 1 << 3,
    MT_CONTACTS_UNSET = 1 << 4,
    MT_GAVE_BIRTH = 1 << 5, // in this round
    MT_REPORTS_COLLISIONS = 1 << 6,
    MT_REPORTS_DEATHS = 1 << 7,
    MT_TRAIL_SHIFT = 8,      // the flags hold its trail's points in a byte from this bit on
    MT_HAS_COLORS = 1 << 16, // among its own words
    MT_HAS_ROTATIONS = 1 << 17,
    MT_DRAWS = 1 << 18, // its program does
    MT_SHADES = 1 << 19,
    MT_HAS_FORMS = 1 << 20,
    MT_HAS_MEMORIES = 1 << 21, // in its last own word
    MT_OWN_SHIFT = 24          // and the number of its own words from this one
};

// A shader that moves particles, or gives birth to a program's.
typedef struct mt_kernel {
    uint64_t hash; // of what it is made from; 0 if it has bindings of one emitter's own
    mote_shader shader;
    mt_solver solver;
} mt_kernel;

// What the GPU has of the world's colliders.
typedef struct mt_sent_obstacles {
    mote_buffer buffer;
    uint64_t edition, loose_edition;
    uint32_t loose_count, nodes;
} mt_sent_obstacles;

typedef struct mt_sent_sources {
    mote_texture texture;
    uint32_t rows;
    mt_heap heap; // of rows
} mt_sent_sources;

// A dispatch of the round that is being planned.
typedef struct mt_dispatch {
    uint32_t stage; // they run in this order
    uint32_t store;
    uint32_t kernel;      // from 1; 0 for plain births
    uint32_t parents;     // their store, for births
    mt_program *program;  // the first of its emitters'; the others bind the same
    uint32_t alone_lines; // for a large emitter's move: from its row on
    uint32_t row;
    mt_work work;
} mt_dispatch;

typedef struct mt_planned_job {
    mt_job job;
    uint32_t dispatch;
} mt_planned_job;

// A count of one part of an emitter, for the births of a stage. See survey.wgsl.
typedef struct mt_part_survey {
    uint32_t stage;
    uint32_t kind; // of mark
    uint32_t line;
    mt_seat seat;
} mt_part_survey;

// An emitter that is being counted.
typedef struct mt_asked {
    uint64_t instance;
    uint32_t emitter, parts, serial, runs;
    mt_census_mark mark;
} mt_asked;

typedef struct mt_letter {
    mote_readback readback;
    size_t size;
    mt_asked *asked;
    size_t asked_count, asked_capacity;
} mt_letter;

// Readbacks on their way, oldest first.
#define MT_MOST_LETTERS 8

typedef struct mt_mail {
    mote_buffer buffer;
    mt_letter letters[MT_MOST_LETTERS];
    uint32_t first, count;
} mt_mail;

typedef struct mt_device {
    mote_renderer gpu;
    mote_owner owner;
    mote_allocator allocator;
    mote_shader birth, tally, survey;
    mote_scanner scanner;
    mote_buffer nothing; // for bindings that are not read
    mote_buffer bounce;  // a buffer cannot be copied to itself
    mt_store *stores;
    size_t store_count, store_capacity;
    mt_kernel *kernels;
    size_t kernel_count, kernel_capacity;
    mt_sent_sources sources;
    mt_loop_watch loops;
    struct mt_gpu_commons *commons; // the pools', if they have any
    mt_sent_obstacles obstacles;
    // Set only where there can be any, so that other programs link neither.
    const mote_part *obstacle_wgsl;
    mote_status (*send_obstacles)(struct mt_device *device, const struct mt_obstacles *from);

    // The round that is being planned. Jobs past `settled` wait for their emitter's move.
    mt_table table;
    mt_planned_job *jobs;
    size_t job_count, job_capacity, settled;
    mt_dispatch *dispatches;
    size_t dispatch_count, dispatch_capacity;
    mt_part_survey *surveys;
    size_t survey_count, survey_capacity;
    uint32_t planned_births; // of that emitter
    uint32_t rounds;
    uint32_t rows[MOTE_EMITTER_MAX_GENERATIONS][MT_MOST_PARTS]; // of it and its ancestors

    mt_table tally_table;
    mt_mail events, counts;
    bool reports_events;          // their buffer is made
    bool has_events, has_stepped; // since they were last asked for
    void *arrived;
    size_t arrived_capacity;
} mt_device;

static inline mt_device *mt_device_of(const mt_emitter *self) {
    return mt_pools_of(self)->device;
}

// Stores are numbered from 1.
static inline mt_store *mt_store_of(const mt_emitter *self, const mt_seat *seat) {
    return &mt_device_of(self)->stores[seat->store - 1];
}

static inline uint32_t mt_pages_for(uint32_t slots) {
    return slots / MT_PAGE + (slots % MT_PAGE > 0);
}

// Words for each slot.
static inline uint32_t mt_contact_words(const mt_recipe *recipe) {
    return (recipe->child_count ? MT_PARENT_WORDS : MT_COLLIDING_WORDS) - MT_PLAIN_WORDS;
}

static inline uint32_t mt_own_flags(const mt_recipe *recipe, uint32_t own_words) {
    const mt_own_layout own = mt_layout_of(recipe);
    return (own.color ? MT_HAS_COLORS : 0) | (own.rotation ? MT_HAS_ROTATIONS : 0) |
           (own.memory ? MT_HAS_MEMORIES : 0) | own_words << MT_OWN_SHIFT;
}

// An emitter that one binding cannot hold is split into parts, each in a store of its own. Its
// slots are theirs, end to end, and all but the last are full. Only the first is ever `counted`.
// Pointers to their seats last until any emitter is next given one.

// NULL after the last.
static inline mt_seat *mt_next_part(const mt_emitter *self, const mt_seat *seat) {
    return seat->continues ? &mt_store_of(self, seat)->next_part : NULL;
}

static inline uint32_t mt_part_count(const mt_emitter *self) {
    uint32_t count = 0;
    for (const mt_seat *seat = &self->seat; seat; seat = mt_next_part(self, seat)) {
        count++;
    }
    return count;
}

static inline const mt_seat *mt_part_seat(const mt_emitter *self, uint32_t part) {
    const mt_seat *seat = &self->seat;
    for (; part > 0; part--) {
        seat = &mt_store_of(self, seat)->next_part;
    }
    return seat;
}

// As one seat would be that held them all, but with no place.
static inline mt_seat mt_whole_seat(const mt_emitter *self) {
    mt_seat whole = self->seat;
    for (const mt_seat *seat = &self->seat; (seat = mt_next_part(self, seat));) {
        whole.pages += seat->pages;
        whole.known += seat->known;
    }
    return whole;
}

static inline mt_packed_seat mt_pack(const mt_emitter *self, const mt_seat *seat) {
    const uint32_t flags =
        (seat->counted ? MT_COUNTED : 0) | mt_own_flags(self->recipe, seat->own_words) |
        (seat->contacted ? MT_HAS_CONTACTS : 0) | (seat->forms ? MT_HAS_FORMS : 0) |
        (self->recipe->child_count ? MT_KEEPS_PLACES : 0) |
        self->recipe->settings.trail_points << MT_TRAIL_SHIFT;
    return (mt_packed_seat){seat->first_page,
                            seat->pages,
                            seat->known,
                            flags,
                            {seat->planes[0], seat->planes[1], seat->planes[2]},
                            self->key};
}

// They have the same room, and the same planes.
static inline bool mt_seats_are_alike(const mt_seat *a, const mt_seat *b) {
    return a->pages == b->pages && a->contacts == b->contacts && a->own_words == b->own_words &&
           a->forms == b->forms;
}

static inline void mt_describe_store(const mt_store *store, mt_work *work) {
    work->pages = store->pages;
    work->kinds = store->kinds;
    work->ledger = store->words;
}

// The word of its extras at which a kind of mark starts.
static inline uint64_t mt_marks_at(const mt_store *store, uint64_t kind) {
    return store->words + kind * store->pages;
}

// Only a trail keeps a slot in use after a death.
static inline uint32_t mt_alive_kind(const mt_recipe *recipe) {
    return recipe->settings.trail_points ? MT_ALIVE : MT_IN_USE;
}

// store.c

uint32_t mt_plane_words(const mt_recipe *recipe, const mt_seat *seat, uint32_t plane);
uint32_t mt_kinds_for(const mt_recipe *recipe, bool shared);

// The most pages that an empty store holds, of a seat with those planes.
uint32_t mt_pages_in_store(const mt_device *device, const mt_recipe *recipe, mt_seat planes);

// Gives a seat its runs. That of a `part` of a split emitter has a store to itself.
mote_status mt_seat_take(const mt_emitter *self, bool part, mt_seat *seat);

// Gives them back. With `frees`, a store that was the emitter's alone loses its buffers too.
void mt_seat_leave(const mt_emitter *self, const mt_seat *seat, bool frees);

// Makes a store's buffers hold all the runs that were given out.
mote_status mt_store_cover(const mt_pools *pools, mt_store *store);

// Some of a seat's pages, counted from its first.
typedef struct mt_pages_of {
    const mt_seat *seat;
    uint32_t first;
} mt_pages_of;

// Copies particles, with all that they keep. Own words that are new to them start as zeros.
mote_status mt_copy_pages(const mt_emitter *self, mt_pages_of to, mt_pages_of from, uint32_t count);
mote_status mt_copy_counters(const mt_emitter *self, const mt_seat *to, const mt_seat *from);

// Sums the ledger, if that is due.
mote_status mt_store_sum(mt_device *device, mt_store *store, mote_compute_pass pass);

mote_status mt_bind_store(mote_shader shader, const mt_store *store);

// parts.c

// The most slots that the device holds for such an emitter. Fails if its `capacity` is more.
mote_status mt_most_slots(const mt_device *device, const mt_recipe *recipe, uint32_t *most);

// Gives every emitter of an instance its seats.
mote_status mt_seat_instance(mt_instance *instance, const uint32_t *rooms);
void mt_unseat(mt_emitter *self);

// Gives an emitter the planes that it needs now, and room for that many slots if it can have them.
// Particles keep their places in it, so results do not depend on when this happens.
mote_status mt_seat_fit(mt_emitter *self, double slots);

// Makes its parts add up to `whole`, with its particles if it `copies`. A failure changes nothing.
mote_status mt_seat_exchange(mt_emitter *self, mt_seat whole, bool copies);

// survey.c

mote_status mt_need_survey(mt_device *device);

// Has an emitter's parts counted before a stage, and gives the first line of their running sums.
// There must be room for a survey of each part, and for a line more than that.
uint32_t mt_plan_survey(const mt_emitter *self, uint32_t stage, uint32_t kind);
mote_status mt_record_surveys(const mt_device *device, mote_compute_pass pass, uint32_t stage);

// kernel.c

static inline mt_solver mt_solver_for(const mt_pools *pools, const mt_recipe *recipe) {
    return pools->obstacles && recipe->settings.world_colliders ? MT_WORLD_SOLVER : recipe->solver;
}

// Gives the number, from 1, of the kernel for such an emitter.
mote_status mt_need_kernel(mt_pools *pools, mt_recipe *recipe, mt_solver solver, uint32_t *number);

// Makes the kernels that a recipe needs now, and those that could not be made later.
mote_status mt_load_kernels(mt_pools *pools, mt_recipe *recipe);

// Makes its own for births, if its program has a hand in them. `parent` is NULL for a root.
mote_status mt_load_birth_kernel(mt_pools *pools, mt_recipe *recipe, const mt_recipe *parent);

// obstacle_buffer.c

// Lets pools be given colliders. Those on the CPU need nothing.
void mt_pools_allow_obstacles(mt_pools *pools);

// sources.c

mote_status mt_place_source(mt_pools *pools, mt_held_source *held);
void mt_drop_source(mt_pools *pools, const mt_held_source *held);

// Gives them to a shader, if it has joined sources.wgsl.
mote_status mt_bind_sources(mt_device *device, mote_shader shader);

// round.c

// The length of a large emitter's table, rounded up so that like ones share a kernel.
size_t mt_lines_to_move(const mt_recipe *recipe);

mote_status mt_plan_carry(mt_emitter *self, const mt_journey *journey);
mote_status mt_plan_births(mt_emitter *self, const mt_run *run);
mote_status mt_plan_move(mt_emitter *self, const mt_motion *motion);

// record.c

mote_status mt_record_round(mt_pools *pools, mote_id pass);

// report.c

// Makes the buffer that events are written to.
mote_status mt_need_events(mt_pools *pools);
mote_status mt_need_tally(mt_device *device);
mote_status mt_ask_for_reports(mt_pools *pools, mote_id pass);
bool mt_collect_reports(mt_pools *pools, bool events);
void mt_free_reports(const mt_device *device);

// read.c

mote_status mt_count_on_gpu(const mt_emitter *self, mote_emitter_counts *counts);
mote_status mt_read_on_gpu(const mt_emitter *self, mt_runner *appear, mote_particle *particles,
                           size_t capacity, size_t *count);

// gpu.c

// Compiles ahead what steps the designs that are loaded. Pools on the CPU need nothing.
mote_status mt_pools_compile(mt_pools *pools);

#endif
