// Makes and steps worlds, and gives out their events and counts.
#include "effect/world.h"

#include "particles/model/obstacles.h"

#define MOST_EVENTS (1U << 20)

static void destroy_world(void *state) {
    mt_world *world = state;
    for (mt_design *design = world->pools.designs; design; design = design->next) {
        mt_world_drop_images(world, design);
        mt_animation_free(&world->pools, design);
    }
    if (world->graphics) {
        world->graphics->destroy(world);
    }
    mote_release(&world->pools.memory.allocator, world->images);
    mt_mesher_free(&world->mesher, &world->pools.memory.allocator);
    mt_pools_free(&world->pools);
}

static const mote_kind world_kind = {"world", destroy_world};

mt_world *mt_world_find(mote_world world) {
    return mote_object_state(world.id, &world_kind);
}

static mote_status read_desc(mote_world_desc *desc, const mote_world_desc *given) {
    MOTE_TRY(mote_desc_read(desc, sizeof *desc, given, "mote_world_desc"));
    if ((unsigned)desc->simulation > MOTE_SIMULATION_CPU) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "'simulation' is %d; expected one of %s.",
                         (int)desc->simulation, MOTE_SIMULATIONS);
    }
    if (!isfinite(vec3_length(desc->up))) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The world's 'up' is not finite.");
    }
    if (desc->max_events > MOST_EVENTS) {
        return mote_fail(MOTE_ERROR_LIMIT, "The world's 'max_events' is %u; the limit is %u.",
                         desc->max_events, MOST_EVENTS);
    }
    return MOTE_OK;
}

mt_world *mt_world_begin(const mote_world_desc *given, mote_id parent,
                         const mote_allocator *allocator, mote_world_desc *desc, mote_id *id) {
    *desc = (mote_world_desc){0};
    if (read_desc(desc, given) != MOTE_OK) {
        return NULL;
    }
    allocator = allocator ? allocator : &desc->allocator;
    mt_world *world = mote_object_create(
        MOTE_OBJECT(.kind = &world_kind, .state_size = sizeof *world, .name = desc->name,
                    .parent = parent, .allocator = allocator),
        id);
    if (!world) {
        return NULL;
    }
    mt_pools *pools = &world->pools;
    mt_pools_init(pools, *id, allocator, false);
    pools->jobs = desc->jobs;
    pools->max_instances = desc->max_instances ? desc->max_instances : 65536;
    pools->events.capacity = desc->max_events ? desc->max_events : 1024;
    pools->basis = mote_transform_of(
        (mote_vec3){0}, mote_quat_between((mote_vec3){0, 1, 0}, desc->up), (mote_vec3){1, 1, 1});
    return world;
}

mote_world mote_world_create_cpu(const mote_world_desc *given) {
    mote_world_desc desc;
    mote_id id = 0;
    mt_world *world = mt_world_begin(given, 0, NULL, &desc, &id);
    const mote_status status = world ? mt_pools_open_on_cpu(&world->pools, 0) : mote_error_status();
    return (mote_world){mote_object_finish(id, status)};
}

void mote_world_destroy(mote_world world) {
    mote_object_destroy(world.id, &world_kind);
}

mote_status mote_world_clear(mote_world handle) {
    mt_world *world = mt_world_find(handle);
    while (world && world->pools.first) {
        mt_instance_remove(world->pools.first);
    }
    return world ? MOTE_OK : mote_error_status();
}

mote_status mote_world_set_pointer(mote_world handle, mote_vec3 position,
                                   mote_pointer_state state) {
    mt_world *world = mt_world_find(handle);
    return world ? mt_pointer_set(&world->pools.pointer, position, state) : mote_error_status();
}

mote_status mote_world_set_sound(mote_world handle, const mote_sound *sound) {
    mt_world *world = mt_world_find(handle);
    return world ? mt_ear_feed(&world->ear, sound) : mote_error_status();
}

mote_status mote_world_step(mote_world handle, mote_compute_pass pass, double dt) {
    mt_world *world = mt_world_find(handle);
    if (!world) {
        return mote_error_status();
    }
    mt_obstacles *obstacles = world->pools.obstacles;
    if (obstacles) {
        obstacles->calls->plan(obstacles);
    }
    if (world->graphics) {
        world->graphics->before_step(world);
    }
    world->time += dt > 0 ? fmin(dt, 1) : 0;
    MOTE_TRY(mt_pools_step(&world->pools, pass.id, dt));
    if (obstacles && dt > 0) {
        obstacles->calls->arrive(obstacles);
    }
    mt_world_tidy(world);
    return MOTE_OK;
}

size_t mote_world_poll_events(mote_world handle, mote_particle_event *events, size_t capacity) {
    mt_world *world = mt_world_find(handle);
    if (!world || !events) {
        return 0;
    }
    mt_event_queue *queue = &world->pools.events;
    size_t count = 0;
    // Room is made before each delivery, so that a host that polls often enough loses none.
    do {
        for (; count < capacity && queue->count > 0; queue->count--) {
            events[count++] = queue->items[queue->first];
            queue->first = (queue->first + 1) % queue->capacity;
        }
    } while (count < capacity && world->pools.renderer &&
             world->pools.simulator->collect(&world->pools, true));
    return count;
}

mote_world_counts mote_world_count(mote_world handle) {
    mt_world *world = mt_world_find(handle);
    if (!world) {
        return (mote_world_counts){0};
    }
    mt_pools *pools = &world->pools;
    mt_pools_count(pools, NULL);
    return (mote_world_counts){pools->instance_count, pools->visible, pools->alive, pools->dropped,
                               pools->events.lost};
}
