// Keeps each instance's commons, and has its processor take each step of a round.
#include "cpu.h"

#include <string.h>

static mote_status need_pool(mt_pools *pools) {
    const mt_commons_calls *calls =
        pools->renderer ? pools->simulator->commons() : &mt_commons_on_cpu;
    if (!pools->commons) {
        pools->commons = mote_allocate(&pools->memory.allocator, 1, calls->pool_size);
        if (!pools->commons) {
            return MOTE_ERROR_MEMORY;
        }
        *pools->commons =
            (mt_commons_pool){calls, .most_rows = UINT32_MAX / 4 / MT_CELL_ROW, .round = 1};
    }
    return MOTE_OK;
}

static mote_status link(const mt_pools *pools, const mt_design *design) {
    mt_linked *emitters = mote_allocate(&pools->memory.allocator, design->count, sizeof *emitters);
    for (uint32_t i = 0; emitters && i < design->count; i++) {
        const mt_recipe *recipe = design->recipes[i];
        emitters[i] = (mt_linked){recipe->name, recipe->program, &recipe->settings};
    }
    const mote_status status =
        emitters ? mt_link_programs(emitters, design->count) : MOTE_ERROR_MEMORY;
    mote_release(&pools->memory.allocator, emitters);
    return status;
}

mote_status mt_commons_load(mt_pools *pools, mt_design *design) {
    uint32_t searches = 0;
    bool needed = false;
    for (uint32_t i = 0; i < design->count; i++) {
        const mt_program *program = design->recipes[i]->program;
        needed = needed || mt_uses_commons(program);
        searches += program ? program->search_count : 0;
    }
    if (!needed) {
        return MOTE_OK;
    }
    design->commons_size = (uint32_t)(sizeof(mt_commons) + searches * sizeof(mt_snapshot));
    MOTE_TRY(link(pools, design));
    MOTE_TRY(need_pool(pools));
    return pools->commons->calls->load ? pools->commons->calls->load(pools, design) : MOTE_OK;
}

void mt_commons_free(mt_pools *pools) {
    pools->commons->calls->destroy(pools);
    mote_release(&pools->memory.allocator, pools->commons->rows.gaps);
    mote_release(&pools->memory.allocator, pools->commons);
}

static uint32_t searches_of(const mt_emitter *self) {
    return self->recipe->program ? self->recipe->program->search_count : 0;
}

static mote_status admit_field(mt_pools *pools, mt_commons *commons) {
    mt_commons_pool *pool = pools->commons;
    MOTE_TRY(mt_count_cells(&commons->keeper->recipe->settings, commons->cells));
    commons->cell_count = commons->cells[0] * commons->cells[1] * commons->cells[2];
    const uint32_t rows = (commons->cell_count + MT_CELL_ROW - 1) / MT_CELL_ROW;
    commons->row = mt_heap_take(&pool->rows, rows, pool->most_rows);
    if (commons->row == UINT32_MAX) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "There is no room for a field of %u cells: this device holds %u for all "
                         "instances. Lower the 'deposit_resolution'.",
                         commons->cell_count, pool->most_rows * MT_CELL_ROW);
    }
    commons->rows = rows;
    return pool->calls->admit_field(pools, commons);
}

mote_status mt_commons_admit(mt_instance *instance) {
    const mt_emitter *const end = instance->emitters + instance->design->count;
    mt_commons *commons = mt_commons_of(instance);
    commons->blank = true;
    for (const mt_emitter *self = instance->emitters; self < end; self++) {
        const mt_program *program = self->recipe->program;
        commons->keeper = !commons->keeper && program && program->deposits ? self : commons->keeper;
        for (uint32_t i = 0; i < searches_of(self); i++) {
            const mt_searched *search = &program->searches[i];
            commons->snapshots[commons->snapshot_count++] =
                (mt_snapshot){self, &instance->emitters[search->emitter], search};
        }
    }
    return commons->keeper ? admit_field(instance->pools, commons) : MOTE_OK;
}

void mt_commons_dismiss(mt_instance *instance) {
    mt_pools *pools = instance->pools;
    mt_commons *commons = mt_commons_of(instance);
    const mote_allocator *allocator = &pools->memory.allocator;
    for (uint32_t i = 0; i < commons->snapshot_count; i++) {
        mote_release(allocator, commons->snapshots[i].words);
    }
    mt_heap_give(&pools->commons->rows, allocator, commons->row, commons->rows);
    mote_release(allocator, commons->amounts);
    mote_release(allocator, commons->sums);
}

void mt_commons_rewind(const mt_emitter *root) {
    mt_commons *commons = mt_commons_of(mt_instance_of(root));
    if (commons->keeper && mt_root_of(commons->keeper) == root) {
        commons->blank = true;
        if (commons->amounts) {
            memset(commons->amounts, 0, (size_t)commons->cell_count * MT_CELL_SIZE);
        }
    }
}

mote_status mt_commons_line_up(mt_instance *instance, const mt_journey *journey) {
    mt_emitter *first = instance->emitters, *end = first + instance->design->count;
    for (mt_emitter *self = first; self < end; self++) {
        if (self->stage == MT_OUTDATED || (self->stage == MT_OPENED && mt_end_of(first) < end)) {
            mt_rewind(self);
        }
        MOTE_TRY(journey && !mt_is_local(self) ? mt_carry(self, journey) : MOTE_OK);
    }
    return MOTE_OK;
}

mote_status mt_commons_begin_turn(const mt_emitter *self) {
    const mt_commons_pool *pool = mt_pools_of(self)->commons;
    mt_commons *commons = mt_commons_of(mt_instance_of(self));
    for (mt_snapshot *at = commons->snapshots; at < commons->snapshots + commons->snapshot_count;
         at++) {
        if ((at->reader == self || at->target == self) && at->round != pool->round) {
            MOTE_TRY(pool->calls->take(at));
            at->round = pool->round;
        }
    }
    return MOTE_OK;
}

mt_snapshot *mt_snapshots_of(const mt_emitter *reader) {
    mt_snapshot *first = mt_commons_of(mt_instance_of(reader))->snapshots;
    while (first->reader != reader) {
        first++;
    }
    return first;
}

// A radius may be made of uniforms, so the VM works it out, for either processor.
static mote_status search(const mt_emitter *self, float dt) {
    mt_program *program = self->recipe->program;
    mt_runner runner;
    float radii[MOTE_PROGRAM_MAX_SEARCHES];
    MOTE_TRY(mt_program_need_memory(program, 1));
    mt_fill_inputs(self, 0, dt, &runner.inputs);
    mt_runner_find_radii(&runner, program, self->recipe->values, radii);
    mt_snapshot *snapshots = mt_snapshots_of(self);
    for (mt_snapshot *at = snapshots; at < snapshots + program->search_count; at++) {
        at->inputs =
            (mt_search_inputs){.lines = program->neighbour_lines, .is_own = at->target == self};
    }
    return mt_pools_of(self)->commons->calls->search(snapshots, radii);
}

mote_status mt_commons_before_move(const mt_emitter *self, double dt, bool moves) {
    mt_commons_pool *pool = mt_pools_of(self)->commons;
    mt_commons *commons = mt_commons_of(mt_instance_of(self));
    const mt_program *program = moves && dt > 0 ? self->recipe->program : NULL;
    commons->deposited |= program && program->deposits;
    commons->dt += self == commons->keeper ? dt : 0;
    if (!commons->due && (commons->deposited || commons->dt > 0)) {
        commons->due = true;
        commons->next_due = pool->due;
        pool->due = commons;
    }
    return program && program->search_count > 0 ? search(self, (float)dt) : MOTE_OK;
}

mote_status mt_commons_end_round(mt_pools *pools, mote_id pass) {
    mt_commons_pool *pool = pools->commons;
    for (mt_commons **link = &pool->due; *link;) {
        mt_commons *commons = *link;
        commons->due = commons->deposited || !commons->blank;
        commons->dt = commons->due ? commons->dt : 0;
        *link = commons->due ? commons : commons->next_due;
        link = commons->due ? &commons->next_due : link;
    }
    const mote_status status = pool->calls->end_round(pools, pass);
    for (; pool->due; pool->due = pool->due->next_due) {
        pool->due->blank = pool->due->due = pool->due->deposited = false;
        pool->due->dt = 0;
    }
    pool->round++;
    return status;
}

// The effect's own, tilted the shortest way into a planar emitter's plane.
static void find_axes(const mote_emitter_settings *settings, mote_vec3 axes[3]) {
    const mote_vec3 facing = settings->planar
                                 ? mt_turned_frame(settings->orientation, 1, (mote_vec3){0}).z
                                 : (mote_vec3){0, 0, 1};
    const mote_vec3 n = vec3_scale(facing, facing.z < -1e-6f ? -1 : 1);
    const float bend = 1 / (1 + n.z);
    axes[0] = (mote_vec3){1 - n.x * n.x * bend, -n.x * n.y * bend, -n.x};
    axes[1] = (mote_vec3){-n.x * n.y * bend, 1 - n.y * n.y * bend, -n.y};
    axes[2] = n;
}

static void fill_field(const mt_emitter *self, const mt_commons *commons,
                       mt_program_inputs *inputs) {
    const mote_emitter_settings *settings = &commons->keeper->recipe->settings;
    const mote_transform space = mt_space_of(self, &MT_NO_TRANSFORM);
    const mote_vec3 columns[] = {space.x, space.y, space.z, space.position};
    mote_vec3 axes[3];
    find_axes(settings, axes);
    inputs->per_volume = !commons->blank;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const float size = mt_deposit_size(settings, axis), cells = (float)commons->cells[axis];
        const float per_unit = size > 0 ? cells / size : 0;
        for (uint32_t i = 0; i < 4; i++) {
            inputs->to_cells[4 * i + axis] = vec3_dot(axes[axis], columns[i]) * per_unit;
        }
        inputs->to_cells[12 + axis] += cells / 2;
        inputs->cells[axis] = commons->cells[axis];
        inputs->per_volume *= size > 0 ? per_unit : 1;
    }
    inputs->first_cell = commons->row * MT_CELL_ROW;
    inputs->wraps = settings->deposit_wrap;
}

void mt_commons_fill_inputs(const mt_emitter *self, mt_program_inputs *inputs) {
    const mt_commons *commons = mt_commons_of(mt_instance_of(self));
    if (commons->keeper) {
        fill_field(self, commons, inputs);
    }
    for (uint32_t i = 0; i < searches_of(self); i++) {
        inputs->searches[i] = mt_snapshots_of(self)[i].inputs;
    }
}

mote_status mt_commons_equip(mt_runner *runner, const mt_emitter *self, mt_program_stage stage) {
    mt_pools *pools = mt_pools_of(self);
    mt_commons *commons = mt_commons_of(mt_instance_of(self));
    if (pools->renderer && (self->recipe->program->samples & MT_STAGE_BIT(stage))) {
        MOTE_TRY(pools->commons->calls->fetch_field(pools, commons));
    }
    const size_t cells = commons->amounts ? commons->cell_count : 0;
    const mt_cpu_commons *cpu = pools->renderer ? NULL : (mt_cpu_commons *)pools->commons;
    runner->cells = (mt_vm_buffer){commons->amounts, cells * MT_CELL_SIZE};
    runner->sums = (mt_vm_sums){commons->sums, commons->sums ? 4 * commons->cell_count : 0,
                                self->recipe->jobs.run != NULL};
    runner->found = (mt_vm_buffer){cpu ? cpu->found : NULL, cpu ? 4 * cpu->found_count : 0};
    return MOTE_OK;
}

mote_transform mt_snapshot_space(const mt_snapshot *snapshot) {
    const mote_transform from = mt_space_of(snapshot->target, &MT_NO_TRANSFORM);
    const mote_transform to = mt_space_of(snapshot->reader, &MT_NO_TRANSFORM);
    return transform_equals(&from, &to) ? MT_NO_TRANSFORM : mt_frame_in(&to, &from);
}

uint32_t mt_snapshot_dimensions(const mt_snapshot *snapshot) {
    const mt_recipe *target = snapshot->target->recipe;
    const mote_transform space = mt_snapshot_space(snapshot);
    const mote_vec3 facing = vec3_unit(transform_vector(&space, target->births.frame.z));
    return target->settings.planar && fabsf(facing.z) > 0.5f ? 2 : 3;
}
