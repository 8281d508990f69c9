// Records a round that has been planned: for each generation, one dispatch of births, one for each
// kernel that moves them, and the sums of the ledger.
#include "round.h"

#include "particles/commons/gpu.h"

// A workgroup of move.wgsl has this many invocations, for this many pages.
#define MOVE_GROUP 256
#define PAGES_IN_GROUP 32

// Adds the jobs, by dispatch, and then the works.
static mote_status upload(mt_device *device) {
    mt_table *table = &device->table;
    MOTE_TRY(mt_table_reserve(table, device->settled +
                                         device->dispatch_count * MT_LINES(sizeof(mt_work))));
    bool needed = false;
    for (size_t i = 0; i < device->dispatch_count; i++) {
        mt_dispatch *dispatch = &device->dispatches[i];
        mt_work *work = &dispatch->work;
        work->first_job = (uint32_t)table->count;
        table->count += work->job_count;
        work->job_count = 0;
        mt_describe_store(&device->stores[dispatch->store - 1], work);
        if (dispatch->stage % STAGES == BIRTH) {
            const mt_store *parents = &device->stores[dispatch->parents - 1];
            work->more[0] = parents->pages;
            work->more[1] = parents->words;
            work->more[2] = dispatch->parents != dispatch->store;
            work->more[3] = parents->kinds;
        }
        needed = needed || !dispatch->alone_lines;
    }
    for (size_t i = 0; i < device->settled; i++) {
        mt_work *work = &device->dispatches[device->jobs[i].dispatch].work;
        memcpy(table->lines + work->first_job + work->job_count++, &device->jobs[i].job,
               sizeof(mt_job));
    }
    const uint32_t works = (uint32_t)table->count;
    for (size_t i = 0; i < device->dispatch_count; i++) {
        mt_table_add(table, &device->dispatches[i].work, sizeof(mt_work));
    }
    return needed ? mt_table_upload(table, works) : MOTE_OK;
}

static mote_status record_births(mt_device *device, mote_compute_pass pass, uint32_t number) {
    const mt_dispatch *dispatch = &device->dispatches[number];
    const mote_shader shader =
        dispatch->kernel ? device->kernels[dispatch->kernel - 1].shader : device->birth;
    const mt_store none = {device->nothing, device->nothing, device->nothing};
    const mt_store *parent =
        dispatch->parents == dispatch->store ? &none : &device->stores[dispatch->parents - 1];
    MOTE_TRY(dispatch->program ? mt_bind_program(&device->loops, shader, dispatch->program,
                                                 MT_STAGE_BIT(MT_SPAWN))
                               : MOTE_OK);
    MOTE_TRY(mt_bind_commons(device, shader, dispatch->program, MT_SPAWN));
    MOTE_TRY(mt_bind_store(shader, &device->stores[dispatch->store - 1]));
    MOTE_TRY(mote_shader_set_buffer(shader, "parent_bodies", parent->bodies));
    MOTE_TRY(mote_shader_set_buffer(shader, "parent_tags", parent->tags));
    MOTE_TRY(mote_shader_set_buffer(shader, "parent_extras", parent->extras));
    MOTE_TRY(mt_bind_sources(device, shader));
    MOTE_TRY(mt_table_bind(&device->table, shader, number, 0));
    return mote_dispatch(pass, shader,
                         MOTE_DISPATCH(.entry = dispatch->stage == CARRY ? "carry" : "birth",
                                       .items = dispatch->work.items));
}

static mote_status bind_alone(const mt_device *device, const mt_dispatch *dispatch,
                              mote_shader shader) {
    mt_line lines[MT_LINES_ALONE + MT_MOST_PROGRAM_LINES];
    mt_table alone = {.lines = lines, .count = 0};
    mt_table_add(&alone, &(mt_line){{1}}, sizeof(mt_line));
    mt_table_add(&alone, &dispatch->work, sizeof(mt_work));
    mt_table_add(&alone, device->table.lines + dispatch->row,
                 dispatch->alone_lines * sizeof(mt_line));
    return mt_table_bind_alone(lines, alone.count, shader, 0);
}

static mote_status record_move(mt_device *device, mote_compute_pass pass, uint32_t number) {
    const mt_dispatch *dispatch = &device->dispatches[number];
    const mote_shader shader = device->kernels[dispatch->kernel - 1].shader;
    mt_store *store = &device->stores[dispatch->store - 1];
    store->unsummed = true;
    MOTE_TRY(dispatch->program ? mt_bind_program(&device->loops, shader, dispatch->program,
                                                 MT_STAGE_BIT(MT_UPDATE_STAGE))
                               : MOTE_OK);
    MOTE_TRY(mt_bind_commons(device, shader, dispatch->program, MT_UPDATE_STAGE));
    MOTE_TRY(mt_bind_store(shader, store));
    MOTE_TRY(mote_shader_set_buffer(shader, "emitter_events", device->events.buffer));
    MOTE_TRY(mt_bind_sources(device, shader));
    if (device->kernels[dispatch->kernel - 1].solver == MT_WORLD_SOLVER) {
        MOTE_TRY(mote_shader_set_buffer(shader, "emitter_obstacles", device->obstacles.buffer));
    }
    MOTE_TRY(dispatch->alone_lines ? bind_alone(device, dispatch, shader)
                                   : mt_table_bind(&device->table, shader, number, 0));
    const uint32_t groups = (dispatch->work.items + PAGES_IN_GROUP - 1) / PAGES_IN_GROUP;
    return mote_dispatch(pass, shader,
                         MOTE_DISPATCH(.entry = "emitter_move", .items = groups * MOVE_GROUP));
}

static mote_status sum_stores(mt_device *device, mote_compute_pass pass) {
    for (size_t i = 0; i < device->store_count; i++) {
        MOTE_TRY(mt_store_sum(device, &device->stores[i], pass));
    }
    return MOTE_OK;
}

static mote_status record(mt_device *device, mote_compute_pass pass) {
    MOTE_TRY(upload(device));
    MOTE_TRY(sum_stores(device, pass));
    for (uint32_t stage = 0; stage < STAGES * MOTE_EMITTER_MAX_GENERATIONS; stage++) {
        const bool moves = stage % STAGES == MOVE;
        MOTE_TRY(mt_record_surveys(device, pass, stage));
        for (uint32_t i = 0; i < device->dispatch_count; i++) {
            if (device->dispatches[i].stage == stage) {
                MOTE_TRY(moves ? record_move(device, pass, i) : record_births(device, pass, i));
            }
        }
        MOTE_TRY(stage == CARRY ? mt_record_searches(device, pass) : MOTE_OK);
        MOTE_TRY(moves ? sum_stores(device, pass) : MOTE_OK);
    }
    return MOTE_OK;
}

mote_status mt_record_round(mt_pools *pools, mote_id pass) {
    mt_device *device = pools->device;
    const mote_status status =
        device->dispatch_count ? record(device, (mote_compute_pass){pass}) : MOTE_OK;
    device->job_count = device->settled = device->dispatch_count = device->survey_count = 0;
    device->planned_births = 0;
    device->rounds++;
    mt_table_begin(&device->table, ++pools->tables);
    return status;
}
