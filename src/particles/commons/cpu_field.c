// Settles fields on the CPU, as settle.wgsl does.
#include "cpu.h"

#include <string.h>

#define CELLS_PER_JOB 16384

typedef float cell __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t cell_mask __attribute__((vector_size(16)));

// A pass over a field, one row along x at a time.
typedef struct sweep {
    const mt_commons *commons;
    const mt_settling *plan;
    const mt_blur *blur; // NULL for the pass that takes in the deposits
    const cell *from;
    cell *to;
    uint32_t rows, rows_per_job;
} sweep;

static void gather_row(const sweep *work, size_t first) {
    const float kept = work->plan->kept, gained = work->plan->gained / MT_VM_SUM_UNIT;
    for (size_t i = first; i < first + work->commons->cells[0]; i++) {
        int64_t *sums = work->commons->sums + 4 * i;
        cell amounts = work->from[i] * kept;
        if (sums[0] | sums[1] | sums[2] | sums[3]) {
            amounts +=
                (cell){(float)sums[0], (float)sums[1], (float)sums[2], (float)sums[3]} * gained;
            memset(sums, 0, 4 * sizeof *sums);
        }
        work->to[i] = (cell)((cell_mask)amounts &
                             ((amounts > MT_LEAST_AMOUNT) | (amounts < -MT_LEAST_AMOUNT)));
    }
}

// Of a place below twice the `period`. Past an end that does not wrap, the cells are mirrored.
static uint32_t folded(uint32_t place, uint32_t count, uint32_t period) {
    place -= place >= period ? period : 0;
    return place < count ? place : period - 1 - place;
}

static void blur_row(const sweep *work, size_t first) {
    const mt_blur *blur = work->blur;
    const uint32_t *cells = work->commons->cells, width = cells[0], count = cells[blur->axis];
    const uint32_t period =
        work->commons->keeper->recipe->settings.deposit_wrap ? count : 2 * count;
    const size_t pitch = blur->axis == 2 ? (size_t)width * cells[1] : width;
    const uint32_t place = (uint32_t)(first / pitch % count);
    const cell *own = work->from + first;
    cell *to = memcpy(work->to + first, own, width * sizeof(cell));
    for (uint32_t tap = 0; tap < blur->taps; tap++) {
        const uint32_t ahead = (tap + 1) * blur->stride % period, behind = period - ahead;
        const float weight = blur->weights[tap];
        if (blur->axis == 0) {
            for (uint32_t x = 0; x < width; x++) {
                to[x] += (own[folded(x + ahead, count, period)] +
                          own[folded(x + behind, count, period)] - own[x] * 2) *
                         weight;
            }
            continue;
        }
        const cell *start = own - place * pitch;
        const cell *one = start + folded(place + ahead, count, period) * pitch;
        const cell *other = start + folded(place + behind, count, period) * pitch;
        for (uint32_t x = 0; x < width; x++) {
            to[x] += (one[x] + other[x] - own[x] * 2) * weight;
        }
    }
}

static void sweep_job(void *context, uint32_t job) {
    const sweep *work = context;
    for (size_t row = (size_t)job * work->rows_per_job;
         row < work->rows && row < (size_t)(job + 1) * work->rows_per_job; row++) {
        (work->blur ? blur_row : gather_row)(work, row * work->commons->cells[0]);
    }
}

// The passes go back and forth, and the last ends in the field's own memory.
static void settle(const mt_commons *commons, float *spare) {
    mt_settling plan;
    mt_plan_settling(commons, &plan);
    cell *const both[] = {(cell *)commons->amounts, (cell *)spare};
    sweep work = {commons, &plan, .from = both[0], .rows = commons->cells[1] * commons->cells[2],
                  .rows_per_job = CELLS_PER_JOB / commons->cells[0]};
    for (uint32_t done = 0; done <= plan.blur_count; done++) {
        work.blur = done ? &plan.blurs[done - 1] : NULL;
        work.to = both[(plan.blur_count - done) % 2];
        mote_jobs_run(&commons->keeper->recipe->jobs, sweep_job, &work,
                      (work.rows - 1) / work.rows_per_job + 1);
        work.from = work.to;
    }
}

static mote_status end_round(mt_pools *pools, mote_id pass) {
    (void)pass;
    for (const mt_commons *commons = pools->commons->due; commons; commons = commons->next_due) {
        settle(commons, ((mt_cpu_commons *)pools->commons)->spare_field);
    }
    return MOTE_OK;
}

// In whole rows, which is how drawing uploads them.
static mote_status admit_field(mt_pools *pools, mt_commons *commons) {
    mt_cpu_commons *cpu = (mt_cpu_commons *)pools->commons;
    const mote_allocator *allocator = &pools->memory.allocator;
    commons->amounts = mote_allocate(allocator, (size_t)commons->rows * MT_CELL_ROW, MT_CELL_SIZE);
    commons->sums = mote_allocate(allocator, commons->cell_count, 4 * sizeof *commons->sums);
    return commons->amounts && commons->sums
               ? mote_reserve(allocator, &cpu->spare_field, &cpu->spare_capacity,
                              commons->cell_count, MT_CELL_SIZE)
               : MOTE_ERROR_MEMORY;
}

static void destroy(mt_pools *pools) {
    const mt_cpu_commons *cpu = (mt_cpu_commons *)pools->commons;
    for (size_t i = 0; i < MOTE_COUNT_OF(cpu->finders); i++) {
        mote_neighbour_finder_destroy(cpu->finders[i]);
    }
    mote_release(&pools->memory.allocator, cpu->spare_field);
    mote_release(&pools->memory.allocator, cpu->found);
}

const mt_commons_calls mt_commons_on_cpu = {
    sizeof(mt_cpu_commons),     .admit_field = admit_field, .take = mt_take_snapshot_on_cpu,
    .search = mt_search_on_cpu, .end_round = end_round,     .destroy = destroy};
