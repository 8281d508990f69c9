// What the programs of one instance have in common: a field that they deposit into, and a sight of
// each other's particles. Both are as they were before a round, for all who read them in it.
//
// Deposits go into sums in fixed point. When the round ends, those are added to the field, which
// decays and is blurred. A search has a snapshot of the emitter that it looks at, sorted by cell.
#ifndef MT_PARTICLES_COMMONS_H
#define MT_PARTICLES_COMMONS_H

#include "particles/gpu/heap.h"
#include "particles/model/pools.h"

// Fields lie in rows of this many cells. On the GPU, those are the rows of one texture.
#define MT_CELL_ROW 2048
#define MT_CELL_SIZE 16

// Of one search, by one emitter.
typedef struct mt_snapshot {
    const mt_emitter *reader, *target;
    const mt_searched *search;
    uint64_t round;  // in which it was taken
    uint32_t count;  // of particles; on the GPU, of slots
    uint32_t *words; // on the CPU, their lines
    size_t capacity;
    mt_search_inputs inputs;
} mt_snapshot;

typedef struct mt_commons {
    // The first emitter that deposits, whose settings and steps the field follows; or NULL.
    const mt_emitter *keeper;
    uint32_t cells[3], cell_count;
    uint32_t row, rows;
    bool blank;     // it is all zeros, whatever the GPU's rows hold
    float *amounts; // on the CPU, four for each cell; on the GPU, a copy once one was needed
    int64_t *sums;  // on the CPU, likewise

    // In this round:
    struct mt_commons *next_due;
    bool due, deposited;
    double dt;

    uint32_t snapshot_count;
    mt_snapshot snapshots[]; // by reader
} mt_commons;

static inline mt_commons *mt_commons_of(const mt_instance *instance) {
    return (mt_commons *)(instance->emitters + instance->design->count);
}

typedef struct mt_commons_pool mt_commons_pool;

// What each processor does.
typedef struct mt_commons_calls {
    size_t pool_size;
    mote_status (*load)(mt_pools *pools, const mt_design *design); // may be NULL
    mote_status (*admit_field)(mt_pools *pools, mt_commons *commons);
    mote_status (*fetch_field)(mt_pools *pools, mt_commons *commons); // may be NULL. It waits
    // Before its target or its reader does anything in a round.
    mote_status (*take)(mt_snapshot *snapshot);
    // For all of a reader's, just before it moves. It fills their inputs.
    mote_status (*search)(mt_snapshot *snapshots, const float *radii);
    mote_status (*end_round)(mt_pools *pools, mote_id pass); // it settles the fields that are due
    void (*destroy)(mt_pools *pools);
} mt_commons_calls;

// Those of all instances. Each processor's struct starts with it.
struct mt_commons_pool {
    const mt_commons_calls *calls;
    mt_heap rows;
    uint32_t most_rows;
    uint64_t round;
    mt_commons *due;
};

// link.c

typedef struct mt_linked {
    const char *name;
    mt_program *program;
    const mote_emitter_settings *settings;
} mt_linked;

// Checks what the programs of an effect ask of each other, and completes their searches.
mote_status mt_link_programs(const mt_linked *emitters, uint32_t count);

// Along one axis; 0 if the field has no such axis.
float mt_deposit_size(const mote_emitter_settings *settings, uint32_t axis);

// Fails if they are none, or too many.
mote_status mt_count_cells(const mote_emitter_settings *settings, uint32_t cells[3]);

// commons.c. But for the first, call these only for pools or instances that have commons.

// Links a design's programs, and says in it whether they use any of this.
mote_status mt_commons_load(mt_pools *pools, mt_design *design);
void mt_commons_free(mt_pools *pools);

mote_status mt_commons_admit(mt_instance *instance);
void mt_commons_dismiss(mt_instance *instance);

// The field starts again with its keeper's family.
void mt_commons_rewind(const mt_emitter *root);

// On the CPU, emitters take their turns one by one. So before a step, all are put where it finds
// them: carried by `journey`, which may be NULL; and closed again if one was opened alone.
mote_status mt_commons_line_up(mt_instance *instance, const mt_journey *journey);

// In each round, for each emitter: before its births, and before its move.
mote_status mt_commons_begin_turn(const mt_emitter *self);
mote_status mt_commons_before_move(const mt_emitter *self, double dt, bool moves);
mote_status mt_commons_end_round(mt_pools *pools, mote_id pass);

// These two are for an emitter whose program uses them.
void mt_commons_fill_inputs(const mt_emitter *self, mt_program_inputs *inputs);
mote_status mt_commons_equip(mt_runner *runner, const mt_emitter *self, mt_program_stage stage);

// The first of those that it reads.
mt_snapshot *mt_snapshots_of(const mt_emitter *reader);

// From the target's space to the reader's.
mote_transform mt_snapshot_space(const mt_snapshot *snapshot);

// The grid's, which changes only how fast a search is.
uint32_t mt_snapshot_dimensions(const mt_snapshot *snapshot);

static inline uint32_t mt_snapshot_lines(const mt_snapshot *snapshot) {
    return (uint32_t)__builtin_popcount(snapshot->reader->recipe->program->neighbour_lines);
}

// diffusion.c

#define MT_MOST_TAPS 12
#define MT_MOST_BLURS 27

// Each cell gains, for each tap, a part of how far the two cells at that distance exceed it.
typedef struct mt_blur {
    uint32_t axis, stride, taps;
    float weights[MT_MOST_TAPS];
} mt_blur;

// What the end of a round does to a field.
typedef struct mt_settling {
    float kept, gained; // factors of what it held, and of the deposits
    uint32_t blur_count;
    mt_blur blurs[MT_MOST_BLURS];
} mt_settling;

void mt_plan_settling(const mt_commons *commons, mt_settling *plan);

// Less than this is made 0, before it gets slow to work with.
#define MT_LEAST_AMOUNT 1e-20f

// cpu_field.c and cpu_search.c

extern const mt_commons_calls mt_commons_on_cpu;

// Fills a job's columns of MT_PORT_LISTS, for particles whose places before the step are in those
// of MT_PORT_BEFORE.
void mt_list_neighbours(const mt_emitter *self, uint32_t job, void *const *columns, size_t count);

#endif
