#include "sort.h"

#include "compute/neighbours/table.h"

extern const mote_part mt_wgsl_particles_crowd_sort;

#define RECORD_SIZE 32

static const struct {
    const char *name;
    uint32_t item_size;
} buffers[MT_SORT_BUFFERS] = {{"emitter_records", RECORD_SIZE},
                              {"emitter_cells", 4},
                              {"sorted_keys", 4},
                              {"emitter_order", 4},
                              {"emitter_places", 16},
                              {"emitter_motions", 16}};

mote_status mt_sort_begin(mt_crowd_sort *sort, mt_pools *pools) {
    mt_device *device = pools->device;
    if (!sort->device) {
        sort->device = device;
        sort->table = (mt_table){device->gpu, device->owner, "crowds' table"};
    }
    MOTE_TRY(mt_need_sorter(device->gpu, device->owner, &sort->sorter));
    mt_table_begin(&sort->table, ++pools->tables);
    sort->job_count = sort->first_job = sort->end_job = 0;
    sort->items = sort->cells = sort->slots = 0;
    return sort->shader.id
               ? MOTE_OK
               : mt_make_shader(device->gpu, device->owner, "crowd sort",
                                MOTE_PARTS(mt_wgsl_particles_crowd_sort), &sort->shader);
}

mote_status mt_sort_compile(const mt_crowd_sort *sort) {
    MOTE_TRY(mote_sorter_compile(sort->sorter));
    return mote_compile_dispatch(sort->shader, NULL);
}

void mt_sort_free(const mt_crowd_sort *sort) {
    if (sort->device) {
        mt_table_free(&sort->table, &sort->device->allocator);
        mote_release(&sort->device->allocator, sort->jobs);
    }
}

mote_status mt_sort_add(mt_crowd_sort *sort, const mt_emitter *self, bool passive,
                        const void *details, size_t size) {
    for (const mt_seat *seat = &self->seat; seat && seat->known; seat = mt_next_part(self, seat)) {
        MOTE_TRY(mt_table_reserve(&sort->table, MT_LINES(sizeof(mt_sorted_seat) + size)));
        MOTE_TRY(mote_reserve(&sort->device->allocator, &sort->jobs, &sort->job_capacity,
                              sort->job_count + 1, sizeof *sort->jobs));
        const mt_sorted_seat row = {mt_pack(self, seat), .number = (uint32_t)sort->job_count};
        const uint32_t first = (uint32_t)sort->items, slots = seat->known * MT_PAGE;
        sort->jobs[sort->job_count++] = (mt_sort_job){
            {first, mt_table_add(&sort->table, &row, sizeof row), {first, slots}}, seat->store};
        mt_table_add(&sort->table, details, size);
        sort->items += slots;
        sort->slots += passive ? 0 : slots;
        sort->end_job = passive ? sort->end_job : sort->job_count;
    }
    return MOTE_OK;
}

static mt_sorted_seat *row_of(const mt_crowd_sort *sort, size_t job) {
    return (mt_sorted_seat *)(sort->table.lines + sort->jobs[job].job.row);
}

void mt_sort_end_tribe(mt_crowd_sort *sort, float radius, uint32_t dimensions, uint32_t most) {
    const mt_neighbour_table table = mt_neighbour_table_for(sort->slots, radius, dimensions);
    for (size_t job = sort->first_job; job < sort->job_count; job++) {
        mt_sorted_seat *row = row_of(sort, job);
        row->first_seat = (uint32_t)sort->first_job;
        row->end_seat = (uint32_t)sort->end_job;
        row->most = most;
        row->first_cell = (uint32_t)sort->cells;
        row->per_cell = table.per_cell;
        row->rows = table.rows;
    }
    sort->cells += 1ULL << table.bits;
    sort->first_job = sort->end_job = sort->job_count;
    sort->slots = 0;
}

// A store of 0 takes every job.
static mt_work add_work(mt_crowd_sort *sort, uint32_t store) {
    const uint32_t counts = (uint32_t)sort->job_count;
    mt_work work = {(uint32_t)sort->table.count,
                    .details = {counts, counts + (uint32_t)sort->cells}};
    for (const mt_sort_job *at = sort->jobs; at < sort->jobs + sort->job_count; at++) {
        if (store == 0 || at->store == store) {
            mt_job job = at->job;
            job.start = work.items;
            mt_table_add(&sort->table, &job, sizeof job);
            work.items += job.details[1];
            work.job_count++;
        }
    }
    if (store) {
        mt_describe_store(&sort->device->stores[store - 1], &work);
    }
    return work;
}

static mt_work *work_of(const mt_crowd_sort *sort, uint32_t store) {
    return (mt_work *)(sort->table.lines + sort->works) + store;
}

mote_status mt_sort_upload(mt_crowd_sort *sort) {
    const mt_device *device = sort->device;
    const uint64_t most = mt_binding_limit(device->gpu) / RECORD_SIZE;
    if (most && sort->items > most) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "The emitters whose particles feel each other have room for %llu; this "
                         "device holds %llu. Give them a smaller 'capacity'.",
                         (unsigned long long)sort->items, (unsigned long long)most);
    }
    for (int i = 0; i < MT_SORT_BUFFERS; i++) {
        const uint64_t count = i == MT_SORT_CELLS ? sort->job_count + sort->cells + 1 : sort->items;
        MOTE_TRY(mt_need_buffer(device->gpu, device->owner, buffers[i].name,
                                (count + !count) * buffers[i].item_size, &sort->buffers[i]));
    }
    const size_t work_lines = (device->store_count + 1) * MT_LINES(sizeof(mt_work));
    MOTE_TRY(mt_table_reserve(&sort->table, work_lines + 2 * sort->job_count));
    sort->works = (uint32_t)sort->table.count;
    sort->table.count += work_lines;
    for (uint32_t store = 0; store <= device->store_count; store++) {
        *work_of(sort, store) = add_work(sort, store);
    }
    for (size_t job = 0; job < sort->job_count; job++) {
        row_of(sort, job)->first_cell += (uint32_t)sort->job_count;
    }
    return mt_table_upload(&sort->table, sort->works);
}

mote_status mt_sort_bind(const mt_crowd_sort *sort, mote_shader shader) {
    for (int i = 0; i < MT_SORT_BUFFERS; i++) {
        MOTE_TRY(mote_shader_set_buffer(shader, buffers[i].name, sort->buffers[i]));
    }
    return MOTE_OK;
}

static mote_status dispatch(const mt_crowd_sort *sort, mote_compute_pass pass, mote_shader shader,
                            const char *entry, uint32_t work, uint32_t items) {
    MOTE_TRY(mt_table_bind(&sort->table, shader, work, 0));
    return items ? mote_dispatch(pass, shader, MOTE_DISPATCH(.entry = entry, .items = items))
                 : MOTE_OK;
}

mote_status mt_sort_dispatch(const mt_crowd_sort *sort, mote_compute_pass pass, mote_shader shader,
                             const char *entry) {
    return dispatch(sort, pass, shader, entry, 0, (uint32_t)sort->items);
}

mote_status mt_sort_dispatch_stores(const mt_crowd_sort *sort, mote_compute_pass pass,
                                    mote_shader shader, const char *entry) {
    for (uint32_t store = 1; store <= sort->device->store_count; store++) {
        if (work_of(sort, store)->items > 0) {
            MOTE_TRY(mt_bind_store(shader, &sort->device->stores[store - 1]));
            MOTE_TRY(dispatch(sort, pass, shader, entry, store, work_of(sort, store)->items));
        }
    }
    return MOTE_OK;
}

mote_status mt_sort_record(const mt_crowd_sort *sort, mote_compute_pass pass) {
    const uint32_t items = (uint32_t)sort->items, cells = (uint32_t)sort->cells + 1;
    MOTE_TRY(mt_sort_bind(sort, sort->shader));
    MOTE_TRY(mt_sort_dispatch(sort, pass, sort->shader, "emitter_find_keys"));
    MOTE_TRY(
        mote_sort(sort->sorter, pass,
                  MOTE_SORT(.keys = sort->buffers[MT_SORT_KEYS],
                            .values = sort->buffers[MT_SORT_ORDER], .count = items,
                            .key_bits = 32 - __builtin_clz(work_of(sort, 0)->details[1] | 1))));
    return dispatch(sort, pass, sort->shader, "emitter_arrange", 0, items > cells ? items : cells);
}
