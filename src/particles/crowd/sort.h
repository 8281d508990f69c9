// Sorts the particles of many emitters by cell on the GPU, in the same few dispatches however many
// there are. Every slot of every seat is an item. Each tribe has its own range of keys, so what it
// finds does not depend on the others.
//
// Begin; add each tribe's seats; upload; fill the records and the counts, in a dispatch over each
// store; and sort. A shader that has joined sort.wgsl can then search.
#ifndef MT_PARTICLES_CROWD_SORT_H
#define MT_PARTICLES_CROWD_SORT_H

#include "particles/gpu/gpu.h"

// A seat's row starts with this. Laid out as sort.wgsl reads it.
typedef struct mt_sorted_seat {
    mt_packed_seat seat;
    uint32_t first_seat, end_seat; // of its tribe, without those that are nobody's neighbour
    uint32_t number, most;
    uint32_t first_cell;
    float per_cell;
    uint32_t rows, unused;
} mt_sorted_seat;

enum {
    MT_SORT_RECORDS,
    MT_SORT_CELLS,
    MT_SORT_KEYS,
    MT_SORT_ORDER,
    MT_SORT_PLACES,
    MT_SORT_MOTIONS,
    MT_SORT_BUFFERS
};

typedef struct mt_sort_job {
    mt_job job;
    uint32_t store;
} mt_sort_job;

typedef struct mt_crowd_sort {
    mt_device *device;
    mt_table table;
    mote_shader shader;
    mote_sorter sorter;
    mote_buffer buffers[MT_SORT_BUFFERS];
    mt_sort_job *jobs;
    size_t job_count, job_capacity;
    uint64_t items, cells;
    // The tribe that is being added:
    size_t first_job, end_job;
    uint64_t slots;
    // Work 0 is over all items. Each later one is over the seats of that store, and may be empty.
    uint32_t works; // their line
} mt_crowd_sort;

// `sort` starts zeroed. The device's owner takes all that it makes on the GPU.
mote_status mt_sort_begin(mt_crowd_sort *sort, mt_pools *pools);
mote_status mt_sort_compile(const mt_crowd_sort *sort);
void mt_sort_free(const mt_crowd_sort *sort);

// Adds a row for each of an emitter's seats, in which `size` bytes of the caller's follow the
// mt_sorted_seat. The `passive` ones of a tribe come last: they search, and are not found.
mote_status mt_sort_add(mt_crowd_sort *sort, const mt_emitter *self, bool passive,
                        const void *details, size_t size);

// Makes a tribe of those that were added since the last.
void mt_sort_end_tribe(mt_crowd_sort *sort, float radius, uint32_t dimensions, uint32_t most);

mote_status mt_sort_upload(mt_crowd_sort *sort);

// Gives a shader the buffers of sort.wgsl.
mote_status mt_sort_bind(const mt_crowd_sort *sort, mote_shader shader);

// An invocation for each item: in sorted order; or store by store, with that bound. There, a job's
// first detail is its first item.
mote_status mt_sort_dispatch(const mt_crowd_sort *sort, mote_compute_pass pass, mote_shader shader,
                             const char *entry);
mote_status mt_sort_dispatch_stores(const mt_crowd_sort *sort, mote_compute_pass pass,
                                    mote_shader shader, const char *entry);

mote_status mt_sort_record(const mt_crowd_sort *sort, mote_compute_pass pass);

#endif
