// Solves crowds on the GPU: all tribes of a kind in the same dispatches.
#include "crowd.h"
#include "particles/gpu/field_calls.h"
#include "sort.h"

#include <stdio.h>

extern const mote_part mt_wgsl_particles_crowd_kernels, mt_wgsl_particles_crowd_liquid_calls,
    mt_wgsl_particles_gpu_obstacles_none;

// What follows a member's mt_sorted_seat, as kernels.wgsl and obstacles.wgsl read it.
typedef struct packed_member {
    uint32_t solid_count, remembers, padding[2];
    mt_outlook outlook;
    mt_crowd crowd;
    mt_force force;
    mt_solid solids[MOTE_EMITTER_MAX_COLLIDERS];
} packed_member;

typedef struct solver {
    mt_crowd_sort sort;
    mote_shader shaders[MT_CROWD_KINDS][2]; // the second meets the world's colliders
    mote_buffer besides;
} solver;

static void free_solver(mt_pools *pools) {
    mt_sort_free(&((solver *)pools->crowds->solver)->sort);
}

// For the kinds that need no more than crowd.h lists.
static void write_calls(char *text, size_t size, uint32_t kind) {
    const char *name = mt_field_part(kind).name;
    snprintf(text, size,
             "const EMITTER_SHUNS_KILLERS = %d == 1;\n"
             "fn emitter_enter(body: EmitterMingler, item: u32) -> EmitterMate {\n"
             "return emitter_%s_enter(emitter_own_%s(0u), emitter_crowd, body); }\n"
             "fn emitter_meet(me: EmitterMate, other: EmitterMate, weighs: bool) -> EmitterSums {\n"
             "return emitter_%s_meet(emitter_own_%s(0u), emitter_crowd, me, other); }\n"
             "fn emitter_answer(me: EmitterMate, sums: EmitterSums, item: u32) -> EmitterNudge {\n"
             "return emitter_%s_answer(emitter_own_%s(0u), emitter_crowd, me, sums, vec4f()); }\n"
             "fn emitter_finish(body: EmitterMingler, nudge: EmitterNudge, walls: EmitterWalls) -> "
             "EmitterNudge {\n"
             "return emitter_%s_finish(emitter_own_%s(0u), emitter_crowd, body, nudge, walls); }\n",
             kind == MOTE_FIELD_FLOCK, name, name, name, name, name, name, name, name);
}

static mote_status begin(mt_pools *pools, uint32_t kind, bool meets, solver **out,
                         mote_shader *shader) {
    const mt_device *device = pools->device;
    solver *state = *out = mt_need_solver(pools, sizeof *state, free_solver);
    if (!state) {
        return MOTE_ERROR_MEMORY;
    }
    mote_shader *kept = &state->shaders[kind - MOTE_FIELD_FLOCK][meets];
    if (!kept->id) {
        char calls[1024];
        write_calls(calls, sizeof calls, kind);
        const bool liquid = kind == MOTE_FIELD_LIQUID;
        const mote_part parts[] = {
            liquid ? mt_wgsl_particles_crowd_liquid_calls : mt_wgsl_particles_crowd_kernels,
            meets ? *device->obstacle_wgsl : mt_wgsl_particles_gpu_obstacles_none,
            mt_field_part(kind),
            liquid ? mt_field_part(MOTE_FIELD_FOAM) : MOTE_TEXT("calls", calls)};
        MOTE_TRY(mt_make_shader(device->gpu, device->owner, "crowds",
                                mote_parts_of(parts, MOTE_COUNT_OF(parts)), kept));
    }
    *shader = *kept;
    return mt_sort_begin(&state->sort, pools);
}

static mote_status add_tribe(mt_crowd_sort *sort, const mt_tribe *tribe) {
    for (uint32_t i = 0; i < tribe->count; i++) {
        const mt_member *member = tribe->members[i];
        packed_member packed;
        memset(&packed, 0, offsetof(packed_member, solids));
        packed.solid_count = member->motion.around.solid_count;
        packed.remembers = mt_remembers(member->force.type);
        packed.outlook = member->motion.outlook;
        packed.crowd = member->crowd;
        packed.force = member->force;
        memcpy(packed.solids, member->solids, packed.solid_count * sizeof(mt_solid));
        MOTE_TRY(
            mt_sort_add(sort, member->emitter, member->crowd.passive, &packed,
                        offsetof(packed_member, solids) + packed.solid_count * sizeof(mt_solid)));
    }
    mt_sort_end_tribe(sort, tribe->members[0]->crowd.reach, tribe->dimensions, tribe->most);
    return MOTE_OK;
}

static mote_status record(const mt_crowd_sort *sort, mote_compute_pass pass, mote_shader shader,
                          bool weighs) {
    MOTE_TRY(mote_compute_pass_stage(pass, "cells"));
    MOTE_TRY(mt_sort_dispatch_stores(sort, pass, shader, "emitter_collect"));
    MOTE_TRY(mt_sort_record(sort, pass));
    MOTE_TRY(mote_compute_pass_stage(pass, "neighbours"));
    MOTE_TRY(weighs ? mt_sort_dispatch(sort, pass, shader, "emitter_weigh") : MOTE_OK);
    MOTE_TRY(mt_sort_dispatch(sort, pass, shader, "emitter_solve"));
    MOTE_TRY(mote_compute_pass_stage(pass, NULL));
    return mt_sort_dispatch_stores(sort, pass, shader, "emitter_apply");
}

mote_status mt_solve_crowds_on_gpu(mt_pools *pools, mote_id pass_id, const mt_tribe *tribes,
                                   size_t count) {
    const mote_compute_pass pass = {pass_id};
    const mt_device *device = pools->device;
    const uint32_t kind = tribes[0].members[0]->kind;
    const bool liquid = kind == MOTE_FIELD_LIQUID, meets = device->obstacles.buffer.id;
    solver *state = NULL;
    mote_shader shader = {0};
    MOTE_TRY(begin(pools, kind, meets, &state, &shader));
    mt_crowd_sort *sort = &state->sort;
    for (size_t i = 0; i < count; i++) {
        MOTE_TRY(add_tribe(sort, &tribes[i]));
    }
    MOTE_TRY(mt_sort_upload(sort));
    MOTE_TRY(mt_sort_bind(sort, shader));
    if (liquid) {
        MOTE_TRY(mt_need_buffer(device->gpu, device->owner, "liquids' walls",
                                (sort->items + 1) * sizeof(mt_line), &state->besides));
        MOTE_TRY(mote_shader_set_buffer(shader, "emitter_besides", state->besides));
    }
    MOTE_TRY(meets ? mote_shader_set_buffer(shader, "emitter_obstacles", device->obstacles.buffer)
                   : MOTE_OK);
    return record(sort, pass, shader, liquid);
}

mote_status mt_compile_crowds(mt_pools *pools, const mt_recipe *recipe) {
    static const char *const entries[] = {"emitter_collect", "emitter_solve", "emitter_apply",
                                          "emitter_weigh"};
    for (uint32_t kind = MOTE_FIELD_FLOCK; kind < MOTE_FIELD_FLOCK + MT_CROWD_KINDS; kind++) {
        if (recipe->crowd_types >> kind & 1) {
            solver *state = NULL;
            mote_shader shader = {0};
            MOTE_TRY(begin(pools, kind, pools->obstacles, &state, &shader));
            MOTE_TRY(mt_sort_compile(&state->sort));
            for (size_t i = 0; i < MOTE_COUNT_OF(entries) - (kind != MOTE_FIELD_LIQUID); i++) {
                MOTE_TRY(mote_compile_dispatch(shader, entries[i]));
            }
        }
    }
    return MOTE_OK;
}
