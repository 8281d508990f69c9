// What an emitter gives its program.
#include "pools.h"

#include "particles/commons/commons.h"

#include <string.h>

void mt_write_columns(float matrix[16], const mote_transform *transform) {
    const mote_vec3 columns[] = {transform->x, transform->y, transform->z, transform->position};
    for (size_t i = 0; i < MOTE_COUNT_OF(columns); i++) {
        memcpy(matrix + 4 * i, &columns[i], sizeof columns[i]);
    }
}

// In a loop it is from 0, and below the period.
static double time_of(const mt_emitter *self, float offset) {
    const double time = mt_clock_time(self) + offset, period = self->recipe->period;
    return period > 0 ? fmax(time - floor((time + mt_lap_slack(period)) / period) * period, 0)
                      : time;
}

void mt_fill_inputs(const mt_emitter *self, float offset, float dt, mt_program_inputs *inputs) {
    const mt_program *program = self->recipe->program;
    const mt_forms *own = &self->recipe->first_forms;
    const mt_forms *parent = mt_parent_of(self) ? &mt_parent_of(self)->recipe->first_forms : own;
    *inputs = (mt_program_inputs){(float)time_of(self, offset),
                                  dt,
                                  self->key,
                                  self->steps,
                                  own->size,
                                  own->rotation,
                                  parent->size,
                                  parent->rotation,
                                  .group = program->group,
                                  .member = program->member,
                                  .loop_code = mt_loop_code(program)};
    if (program->input_size > offsetof(mt_program_inputs, pointer)) {
        inputs->pointer = mt_pointer_for(self);
    }
    if (program->input_size > offsetof(mt_program_inputs, to_world)) {
        const mt_instance *instance = mt_instance_of(self);
        const mote_transform space = mt_shown_space(self);
        const mote_transform back = mt_frame_in(&space, &MT_NO_TRANSFORM);
        mt_write_columns(inputs->to_world, &space);
        mt_write_columns(inputs->from_world, &back);
        inputs->tint = instance->tint;
        inputs->seed = instance->emitters[0].key;
    }
    if (mt_uses_commons(program)) {
        mt_commons_fill_inputs(self, inputs);
    }
}

mote_status mt_begin_stage(mt_runner *runner, const mt_emitter *self, mt_program_stage stage,
                           float offset, float dt) {
    const mt_recipe *recipe = self->recipe;
    MOTE_TRY(mt_program_need_memory(recipe->program, 1));
    mt_fill_inputs(self, offset, dt, &runner->inputs);
    MOTE_TRY(mt_uses_commons(recipe->program) ? mt_commons_equip(runner, self, stage) : MOTE_OK);
    return mt_runner_begin(runner, recipe->program, stage, recipe->values,
                           recipe->kernels ? recipe->kernels->lanes : mote_emitter_max_lanes());
}

void mt_end_stage(const mt_runner *runner, const mt_emitter *self) {
    mt_pools *pools = mt_pools_of(self);
    if (!pools->cut_loop) {
        pools->cut_loop = mote_object_finish(0, mt_runner_end(runner));
    }
}

mote_status mt_report_cut_loop(mt_pools *pools) {
    const mote_id cut = pools->cut_loop;
    pools->cut_loop = 0;
    return cut ? mote_check(cut) : MOTE_OK;
}

void mt_find_group(const mt_pools *pools, uint32_t group, mt_program *members[MT_GROUP_SIZE]) {
    memset(members, 0, MT_GROUP_SIZE * sizeof(mt_program *));
    for (const mt_design *design = pools->designs; design; design = design->next) {
        for (uint32_t i = 0; i < design->count; i++) {
            mt_program *program = design->recipes[i]->program;
            if (program && program->group == group) {
                members[program->member] = program;
            }
        }
    }
}

// Twins that read no texture are one member.
void mt_join_group(const mt_pools *pools, mt_program *program) {
    for (uint32_t group = 1; mt_program_draws(program) && !program->group; group++) {
        mt_program *members[MT_GROUP_SIZE];
        mt_find_group(pools, group, members);
        uint32_t bound = program->drawn_bindings, vacant = MT_GROUP_SIZE, twin = MT_GROUP_SIZE;
        for (uint32_t i = MT_GROUP_SIZE; i-- > 0;) {
            bound += members[i] ? members[i]->drawn_bindings : 0;
            vacant = members[i] ? vacant : i;
            twin = members[i] && members[i]->hash == program->hash && !program->drawn_bindings
                       ? i
                       : twin;
        }
        program->member = twin < MT_GROUP_SIZE ? twin : vacant;
        program->group =
            program->member < MT_GROUP_SIZE && bound <= MOTE_PROGRAM_MAX_TEXTURES ? group : 0;
    }
}
