// Takes the snapshots of all instances on the GPU: one sort, and three dispatches for each store.
#include "gpu.h"

// A job has this many items more than its search has slots, for the starts of the least table.
#define SPARE_ITEMS 32

// One part of an emitter that is searched. Laid out as snapshot.wgsl reads it.
typedef struct packed_part {
    mt_packed_seat seat;
    uint32_t first_item, slots; // of the search
    uint32_t first_slot, own_slots;
    mote_interval size, rotation;
    mt_neighbour_table table; // for as many particles as it has slots
    uint32_t first_line, lines;
    float reach;
    uint32_t number; // among the parts of all searches
    uint32_t first_part, part_count, store, padding;
    mote_transform space;
    uint8_t words[MOTE_PROGRAM_MAX_ATTRIBUTES];
} packed_part;

// Its seat may grow or move before the round is recorded, but these slots keep their particles.
mote_status mt_take_snapshot_on_gpu(mt_snapshot *snapshot) {
    snapshot->count = mt_whole_seat(snapshot->target).known * MT_PAGE;
    return MOTE_OK;
}

static mote_status plan_search(mt_device *device, mt_snapshot *snapshot, float radius) {
    mt_gpu_commons *gpu = device->commons;
    const mote_device_info *info = mote_renderer_get_info(device->gpu);
    if (!info) {
        return mote_error_status();
    }
    mt_neighbour_table table =
        mt_neighbour_table_for(snapshot->count, radius, mt_snapshot_dimensions(snapshot));
    table.first = gpu->key_count;
    const uint32_t cells = 1U << table.bits;
    const uint64_t lines =
        gpu->lines + (uint64_t)snapshot->count * mt_snapshot_lines(snapshot) + cells / 4 + 2;
    const uint64_t most = (uint64_t)fmin((double)info->max_texture_size * MT_SNAPSHOT_ROW, 1 << 28);
    if (lines > most) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "Programs search too many particles: their snapshots would take %llu "
                         "bytes, and this device holds %llu.",
                         (unsigned long long)lines * 16, (unsigned long long)most * 16);
    }
    MOTE_TRY(mote_reserve(&device->allocator, &gpu->searches, &gpu->search_capacity,
                          gpu->search_count + 1, sizeof *gpu->searches));
    gpu->searches[gpu->search_count++] = (mt_planned_search){snapshot, radius, gpu->items, table};
    snapshot->inputs.first = gpu->lines;
    snapshot->inputs.stride = snapshot->count;
    gpu->lines = (uint32_t)lines;
    gpu->items += snapshot->count;
    gpu->key_count += cells + 1;
    return MOTE_OK;
}

mote_status mt_plan_searches(mt_snapshot *snapshots, const float *radii) {
    for (uint32_t i = 0; i < snapshots->reader->recipe->program->search_count; i++) {
        MOTE_TRY(snapshots[i].count > 0 && radii[i] > 0
                     ? plan_search(mt_device_of(snapshots->reader), &snapshots[i], radii[i])
                     : MOTE_OK);
    }
    return MOTE_OK;
}

// Adds a search's parts to the table.
static mote_status add_parts(mt_table *table, const mt_planned_search *search, uint32_t *count) {
    const mt_snapshot *snapshot = search->snapshot;
    const mt_emitter *target = snapshot->target;
    packed_part part = {.first_item = search->first_item,
                        .slots = snapshot->count,
                        .size = target->recipe->first_forms.size,
                        .rotation = target->recipe->first_forms.rotation,
                        .table = search->table,
                        .first_line = snapshot->inputs.first,
                        .lines = snapshot->inputs.lines,
                        .reach = search->radius * search->radius,
                        .first_part = *count,
                        .part_count = mt_part_count(target),
                        .space = mt_snapshot_space(snapshot)};
    memcpy(part.words, snapshot->search->words, sizeof part.words);
    MOTE_TRY(mt_table_reserve(table, part.part_count * MT_LINES(sizeof part)));
    for (const mt_seat *seat = &target->seat; seat; seat = mt_next_part(target, seat)) {
        part.seat = mt_pack(target, seat);
        part.store = seat->store;
        part.first_slot += part.own_slots;
        part.own_slots = (uint32_t)fmin(seat->pages * MT_PAGE, part.slots - part.first_slot);
        part.number = (*count)++;
        mt_table_add(table, &part, sizeof part);
    }
    return MOTE_OK;
}

// Adds the jobs of the first `count` parts that are in a store.
static mt_work add_work(mt_table *table, uint32_t count, uint32_t store) {
    mt_work work = {(uint32_t)table->count};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t line = 1 + i * (uint32_t)MT_LINES(sizeof(packed_part));
        const packed_part *part = (const packed_part *)(table->lines + line);
        if (part->store == store) {
            mt_table_add(table, &(mt_job){work.items, line}, sizeof(mt_job));
            work.items += part->slots + SPARE_ITEMS;
            work.job_count++;
        }
    }
    return work;
}

// There is a work for each store. Gives the line of the first.
static mote_status upload(const mt_device *device, uint32_t *works, uint32_t *parts) {
    mt_gpu_commons *gpu = device->commons;
    mt_table *table = &gpu->table;
    mt_table_begin(table, 0);
    for (size_t i = 0; i < gpu->search_count; i++) {
        MOTE_TRY(add_parts(table, &gpu->searches[i], parts));
    }
    MOTE_TRY(mt_table_reserve(table, *parts + device->store_count * MT_LINES(sizeof(mt_work))));
    *works = (uint32_t)table->count;
    table->count += device->store_count * MT_LINES(sizeof(mt_work));
    for (uint32_t i = 0; i < device->store_count; i++) {
        mt_work work = add_work(table, *parts, i + 1);
        mt_describe_store(&device->stores[i], &work);
        work.details[0] = gpu->items;
        memcpy(table->lines + *works + i * MT_LINES(sizeof work), &work, sizeof work);
    }
    return mt_table_upload(table, *works);
}

static mote_status dispatch(const mt_device *device, mote_compute_pass pass, uint32_t works,
                            const char *entry, bool by_job) {
    const mt_gpu_commons *gpu = device->commons;
    for (uint32_t i = 0; i < device->store_count; i++) {
        mt_work work;
        memcpy(&work, gpu->table.lines + works + i * MT_LINES(sizeof work), sizeof work);
        if (work.job_count > 0) {
            MOTE_TRY(mt_bind_store(gpu->snapper, &device->stores[i]));
            MOTE_TRY(mt_table_bind(&gpu->table, gpu->snapper, i, 0));
            MOTE_TRY(mote_dispatch(
                pass, gpu->snapper,
                MOTE_DISPATCH(.entry = entry, .items = by_job ? work.job_count : work.items)));
        }
    }
    return MOTE_OK;
}

static mote_status need_buffer(const mt_device *device, const char *name, uint32_t words,
                               mote_buffer *buffer) {
    MOTE_TRY(mt_need_buffer(device->gpu, device->owner, name, 4ULL * words, buffer));
    return mote_shader_set_buffer(device->commons->snapper, name, *buffer);
}

mote_status mt_record_searches(const mt_device *device, mote_compute_pass pass) {
    mt_gpu_commons *gpu = device->commons;
    if (!gpu || gpu->search_count == 0) {
        return MOTE_OK;
    }
    uint32_t works = 0, parts = 0;
    MOTE_TRY(upload(device, &works, &parts));
    MOTE_TRY(need_buffer(device, "sorted_keys", gpu->items, &gpu->keys));
    MOTE_TRY(need_buffer(device, "sorted_slots", gpu->items, &gpu->order));
    MOTE_TRY(need_buffer(device, "part_counts", parts, &gpu->counts));
    MOTE_TRY(mt_need_rows(device->gpu, device->owner, "neighbours", MT_SNAPSHOT_ROW,
                          gpu->lines / MT_SNAPSHOT_ROW + 1, false, &gpu->snapshots));
    MOTE_TRY(mote_shader_set_texture(gpu->snapper, "snapshots", gpu->snapshots));
    MOTE_TRY(dispatch(device, pass, works, "count", true));
    MOTE_TRY(dispatch(device, pass, works, "find_keys", false));
    MOTE_TRY(mote_sort(gpu->sorter, pass,
                       MOTE_SORT(.keys = gpu->keys, .values = gpu->order, .count = gpu->items,
                                 .key_bits = 32 - (uint32_t)__builtin_clz(gpu->key_count))));
    return dispatch(device, pass, works, "arrange", false);
}
