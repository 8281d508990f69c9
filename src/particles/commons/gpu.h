// The commons on the GPU. All instances share each dispatch. Programs read fields and snapshots
// from textures, since their kernels and draws have no storage buffer to spare.
#ifndef MT_PARTICLES_COMMONS_GPU_H
#define MT_PARTICLES_COMMONS_GPU_H

#include "commons.h"
#include "compute/neighbours/table.h"
#include "particles/gpu/gpu.h"

#include <mote/checkpoint.h>

// Lines of snapshots in a row of their texture, as in search.wgsl.
#define MT_SNAPSHOT_ROW 4096

// A search of the round that is being planned.
typedef struct mt_planned_search {
    const mt_snapshot *snapshot;
    float radius;
    uint32_t first_item;
    mt_neighbour_table table;
} mt_planned_search;

typedef struct mt_gpu_commons {
    mt_commons_pool base;
    mt_table table;

    mote_shader settler;
    mote_texture fields;
    mote_buffer sums, halves; // for each cell: its deposits, and its amounts between two blurs

    mote_shader snapper;
    mote_sorter sorter;
    mote_texture snapshots;
    mote_buffer keys, order, counts;
    mt_planned_search *searches;
    size_t search_count, search_capacity;
    uint32_t lines, items, key_count; // that those take
} mt_gpu_commons;

// A function, since a page has it in a side module.
const mt_commons_calls *mt_commons_on_gpu(void);

// gpu.c

// Writes what the GPU has in place of the `emitter_host_` functions that a program calls.
void mt_write_commons(mt_writer *out, bool samples, bool deposits, bool searches);

// For the kernel of one of its stages.
mote_status mt_bind_commons(const mt_device *device, mote_shader shader, const mt_program *program,
                            mt_program_stage stage);

mote_status mt_commons_compile(const mt_device *device);

// Gives a texture of lines at least that many rows, and keeps what it holds if it `copies`.
mote_status mt_need_rows(mote_renderer gpu, mote_owner owner, const char *name, uint32_t width,
                         uint32_t rows, bool copies, mote_texture *texture);

// Of single pools, on either processor.
mote_status mt_keep_commons(const mt_instance *instance, mote_checkpoint *checkpoint);

// gpu_field.c

mote_status mt_admit_field_on_gpu(mt_pools *pools, mt_commons *commons);
mote_status mt_fetch_field(mt_pools *pools, mt_commons *commons);
mote_status mt_record_settling(mt_gpu_commons *gpu, mote_compute_pass pass);

// Copies the fields of pools on the CPU that drawing samples into a texture like `fields`.
mote_status mt_mirror_fields(const mt_pools *pools, mote_renderer gpu, mote_owner owner,
                             mote_texture *texture);

// gpu_search.c

mote_status mt_take_snapshot_on_gpu(mt_snapshot *snapshot);
mote_status mt_plan_searches(mt_snapshot *snapshots, const float *radii);

// After a round's carries, and before all else.
mote_status mt_record_searches(const mt_device *device, mote_compute_pass pass);

#endif
