// The simulator for the CPU. It carries each plan out at once.
#include "cpu.h"

#include "particles/crowd/crowd.h"
#include "particles/emitter.h"
#include "particles/model/obstacles.h"

#include <string.h>

static mote_status load(mt_pools *pools, mt_recipe *recipe, const mt_recipe *parent) {
    (void)parent;
    MOTE_TRY(mt_load_programs(pools, recipe));
    recipe->kernels = mt_kernels_find(recipe->lanes);
    return recipe->kernels ? MOTE_OK : mote_error_status();
}

// A child's room is an upper bound, and here it can grow as births come.
#define FIRST_ROOM_OF_CHILD 1024

static mote_status admit(mt_instance *instance, const uint32_t *rooms) {
    for (uint32_t i = 0; i < instance->design->count; i++) {
        const mt_recipe *recipe = instance->emitters[i].recipe;
        const bool grows = recipe->generation && !recipe->settings.capacity;
        MOTE_TRY(mt_columns_resize(&instance->emitters[i], grows && rooms[i] > FIRST_ROOM_OF_CHILD
                                                               ? FIRST_ROOM_OF_CHILD
                                                               : rooms[i]));
    }
    return MOTE_OK;
}

static void dismiss(mt_emitter *self) {
    mt_recycler_give(&mt_pools_of(self)->memory, self->columns,
                     self->columns ? self->columns->size : 0);
}

static void clear(mt_emitter *self) {
    self->columns->living.count = self->columns->remains.count = 0;
    mt_columns_publish(self);
}

static void transform_columns(float *const columns[3], size_t count, const mote_transform *by) {
    for (size_t i = 0; i < count; i++) {
        const mote_vec3 v =
            transform_point(by, (mote_vec3){columns[0][i], columns[1][i], columns[2][i]});
        columns[0][i] = v.x;
        columns[1][i] = v.y;
        columns[2][i] = v.z;
    }
}

static void carry_columns(const mt_columns *columns, const mt_journey *journey) {
    const mote_transform *by = &journey->origin;
    if (columns->count == 0) {
        return;
    }
    const mt_particle_block all = mt_block_at(columns, 0, columns->count);
    transform_columns(all.position, all.count, by);
    transform_columns(all.velocity, all.count, &(mote_transform){by->x, by->y, by->z});
    for (size_t i = 0; i < all.count * columns->trail_points; i++) {
        columns->trails[i] = transform_point(by, columns->trails[i]);
    }
    for (size_t i = 0; journey->resize != 1 && i < all.count; i++) {
        float *size = mt_column(columns, columns->words) + i;
        *size = (*size != 0 ? *size : -1) * journey->resize;
    }
}

static mote_status carry(mt_emitter *self, const mt_journey *journey) {
    MOTE_TRY(mt_columns_reserve(self, 0));
    carry_columns(&self->columns->living, journey);
    carry_columns(&self->columns->remains, journey);
    return MOTE_OK;
}

static void drain_remains(const mt_emitter *self, const mt_motion *motion) {
    mt_columns *remains = &self->columns->remains;
    const mt_particle_block all = mt_block_at(remains, 0, remains->count);
    for (size_t i = all.count; i-- > 0;) {
        all.age[i] += motion->dt;
        // For the dead, `spun` is the part of their life that they had.
        const float unlived = all.spun ? all.life[i] - all.life[i] / all.spun[i] : 0;
        const float drain = fmaxf(motion->around.drain, fminf(motion->around.kill_drain, unlived));
        if (all.age[i] + all.life[i] >= fminf(drain, -all.life[i])) {
            mt_columns_copy(remains, i, remains, --remains->count, 1);
        }
    }
    const mt_particle_block left = mt_block_at(remains, 0, remains->count);
    mt_record_trails(self, motion, &left, left.position, remains->trails);
}

static void report(const mt_emitter *self, mote_trigger_event kind) {
    const mt_instance *instance = mt_instance_of(self);
    const mt_columns *living = mt_living(self);
    const mote_transform space = mt_shown_space(self);
    const bool impact = kind == MOTE_ON_COLLISION;
    for (size_t word = 0; word * 32 < living->count; word++) {
        for (uint32_t bits = mt_marked(living->marks[word], kind); bits; bits &= bits - 1) {
            const size_t slot = word * 32 + __builtin_ctz(bits);
            const mt_stored it = mt_stored_at(living, slot);
            const mote_vec3 velocity = transform_vector(&space, impact ? it.impact : it.velocity);
            mote_particle_event event = {kind,
                                         {instance->pools->id, instance->row},
                                         self->recipe->index,
                                         it.id,
                                         impact ? (int32_t)it.collider : -1,
                                         transform_point(&space, impact ? it.contact : it.position),
                                         impact ? mt_normal_from(&space, it.normal)
                                                : (mote_vec3){0},
                                         vec3_scale(velocity, instance->speed)};
            if (kind == MOTE_ON_EVENT) {
                memcpy(&event.value,
                       mt_own_at(living, slot) + self->recipe->program->own.event * living->stride,
                       4);
            }
            mt_queue_event(instance->pools, &event);
        }
    }
}

static mote_status move(mt_emitter *self, const mt_motion *motion) {
    MOTE_TRY(mt_columns_reserve(self, 0));
    self->columns->drains =
        motion->around.drain > 0 ||
        (motion->around.kill_drain > 0 && motion->obstacles && motion->obstacles->kills);
    if (self->columns->remains.count > 0) {
        drain_remains(self, motion);
    }
    MOTE_TRY(mt_move_living(self, motion));
    static const mote_trigger_event kinds[] = {MOTE_ON_EVENT, MOTE_ON_COLLISION, MOTE_ON_DEATH};
    for (size_t i = 0; self->reports && i < MOTE_COUNT_OF(kinds); i++) {
        if (mt_reports(self, kinds[i])) {
            report(self, kinds[i]);
        }
    }
    if (mt_splashes(self->recipe)) {
        mt_mark_splashes(self);
    }
    return MOTE_OK;
}

static void keep_remains(const mt_emitter *self) {
    const mt_columns *living = mt_living(self);
    mt_columns *remains = &self->columns->remains;
    for (size_t word = 0; word * 32 < living->count; word++) {
        for (uint32_t bits = living->marks[word].died; bits && remains->count < remains->room;
             bits &= bits - 1) {
            const size_t slot = remains->count++;
            mt_columns_copy(remains, slot, living, word * 32 + __builtin_ctz(bits), 1);
            mt_column(remains, MT_COLUMN_LIFE)[slot] *= -1;
        }
    }
}

// The survivors at or past `alive` fill the gaps below it. A batch of those moves, made together.
#define SWEEP_BATCH 1024

typedef struct sweep_work {
    const mt_emitter *self;
    uint32_t count;
    uint32_t from[SWEEP_BATCH], to[SWEEP_BATCH];
} sweep_work;

static void make_moves(const sweep_work *work) {
    const mt_columns *store = mt_living(work->self);
    for (size_t column = 0; column < store->words + store->own; column++) {
        char *items = (char *)mt_column(store, column);
        for (uint32_t i = 0; i < work->count; i++) {
            memcpy(items + 4 * (size_t)work->to[i], items + 4 * (size_t)work->from[i], 4);
        }
    }
    const size_t points = store->trail_points;
    for (uint32_t i = 0; points && i < work->count; i++) {
        memcpy(store->trails + work->to[i] * points, store->trails + work->from[i] * points,
               points * sizeof(mote_vec3));
    }
}

static void sweep(mt_emitter *self) {
    if (self->columns->drains) {
        keep_remains(self);
    }
    const mt_marks *marks = mt_living(self)->marks;
    sweep_work work;
    work.self = self;
    work.count = 0;
    uint32_t end = mt_living(self)->count;
    for (uint32_t word = 0; word * 32 < end; word++) {
        for (uint32_t gaps = ~marks[word].alive; gaps; gaps &= gaps - 1) {
            const uint32_t gap = word * 32 + __builtin_ctz(gaps);
            while (end > gap && !(marks[(end - 1) / 32].alive >> (end - 1) % 32 & 1)) {
                end--;
            }
            if (end <= gap) {
                break;
            }
            work.from[work.count] = --end;
            work.to[work.count++] = gap;
            if (work.count == SWEEP_BATCH) {
                make_moves(&work);
                work.count = 0;
            }
        }
    }
    make_moves(&work);
    mt_living(self)->count = end;
}

static void end_move(mt_emitter *self, bool moved) {
    if (moved) {
        sweep(self);
        self->in_use = self->columns->living.count + self->columns->remains.count > 0;
    }
    mt_columns_publish(self);
}

static mote_status count_particles(const mt_emitter *self, mote_emitter_counts *counts) {
    counts->alive = mt_living(self)->count;
    return MOTE_OK;
}

static mote_status read_particles(const mt_emitter *self, mt_runner *appear,
                                  mote_particle *particles, size_t capacity, size_t *count) {
    const mote_transform space = mt_shown_space(self);
    *count = capacity < mt_living(self)->count ? capacity : mt_living(self)->count;
    mt_show_columns(self, appear, 0, mt_living(self), 0, *count, particles);
    for (size_t i = 0; i < *count; i++) {
        particles[i] = mt_particle_in_world(self, &space, particles[i]);
    }
    return MOTE_OK;
}

static const mt_simulator on_cpu = {.load = load,
                                    .admit = admit,
                                    .dismiss = dismiss,
                                    .clear = clear,
                                    .carry = carry,
                                    .give_birth = mt_give_birth_on_cpu,
                                    .move = move,
                                    .end_move = end_move,
                                    .solve_crowds = mt_solve_crowds_on_cpu,
                                    .count = count_particles,
                                    .read = read_particles};

mote_status mt_pools_open_on_cpu(mt_pools *pools, mote_id renderer) {
    (void)renderer;
    pools->simulator = &on_cpu;
    return MOTE_OK;
}

mote_emitter mote_emitter_create(const mote_emitter_desc *desc) {
    return mt_emitter_create(desc, mt_pools_open_on_cpu, 0, NULL);
}
