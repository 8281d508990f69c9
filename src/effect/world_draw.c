// A world with a renderer.
#include "effect/plain_world.h"
#include "effect/world_triangles.h"
#include "particles/draw/drawer.h"
#include "particles/emitter.h"

// What was prepared may show it.
static void drop_image(mt_world *world, mote_texture texture) {
    for (size_t i = 0; i < MOTE_MAX_VIEWS; i++) {
        if (world->drawer->views[i]) {
            world->drawer->views[i]->batch_count = 0;
        }
    }
    mote_texture_destroy(texture);
}

static mote_status take_look(mt_world *world, const mote_look *look, mt_image_file *file) {
    MOTE_TRY(mt_check_image(look));
    if (look->image.id && !file->path) {
        file->size[0] = mote_texture_get_info(look->image)->width;
        file->size[1] = mote_texture_get_info(look->image)->height;
    }
    mt_count_images(world->drawer, &world->pools);
    return MOTE_OK;
}

static void before_step(mt_world *world) {
    if (world->triangles) {
        mt_triangles_thin(world);
    }
}

static void destroy_graphics(mt_world *world) {
    mote_release(&world->pools.memory.allocator, world->triangles);
    mote_owner_destroy(world->drawer->owner);
    mt_drawer_free(world->drawer);
    mote_release(&world->pools.memory.allocator, world->drawer);
}

static const mt_world_graphics graphics = {mt_world_load_texture, drop_image, take_look,
                                           before_step, destroy_graphics};

static mote_status create(mote_renderer gpu, const mote_world_desc *given, bool plain,
                          mote_id *id) {
    static const mote_kind kind = {"world", NULL};
    const mote_allocator *allocator = mote_renderer_allocator(gpu);
    mote_world_desc desc;
    mt_world *world = allocator ? mt_world_begin(given, gpu.id, allocator, &desc, id) : NULL;
    if (world) {
        world->drawer = mote_allocate(allocator, 1, sizeof(mt_drawer));
    }
    if (!world || !world->drawer) {
        return mote_error_status();
    }
    mt_drawer_init(world->drawer, gpu,
                   mote_owner_create(gpu, MOTE_OWNER(.kind = &kind, .name = desc.name)));
    world->graphics = &graphics;
    MOTE_TRY(mote_check(world->drawer->owner.id));
    if (plain || mote_renderer_get_info(gpu)->max_quads) {
        world->triangles = mote_allocate(allocator, 1, sizeof(mt_triangles));
        MOTE_TRY(world->triangles ? mt_triangles_create(world->triangles, world)
                                  : MOTE_ERROR_MEMORY);
        desc.simulation = MOTE_SIMULATION_CPU;
    }
    return desc.simulation == MOTE_SIMULATION_GPU ? mt_pools_open_on_gpu(&world->pools, gpu.id)
                                                  : mt_pools_open_on_cpu(&world->pools, 0);
}

static mote_world create_world(mote_renderer gpu, const mote_world_desc *desc) {
    if (!gpu.id) {
        return mote_world_create_cpu(desc);
    }
    mote_id id = 0;
    const mote_status status = create(gpu, desc, false, &id);
    return (mote_world){mote_object_finish(id, status)};
}

mote_world mote_world_create(mote_renderer gpu, const mote_world_desc *desc) {
    const mote_world world = create_world(gpu, desc);
    if (mote_alive(world.id)) {
        mt_pools_allow_obstacles(&mt_world_find(world)->pools);
    }
    return world;
}

mote_world mt_world_create_plain(mote_renderer gpu) {
    mote_id id = 0;
    const mote_status status = create(gpu, NULL, true, &id);
    return (mote_world){mote_object_finish(id, status)};
}

mote_world mt_world_create_single(mote_renderer gpu, const mote_particle_system_desc *desc) {
    const mote_world handle = create_world(gpu, MOTE_WORLD(.simulation = desc->simulation));
    mt_world *world = mt_world_find(handle);
    if (!world) {
        return handle;
    }
    mt_pools *pools = &world->pools;
    pools->single = pools->memory.exact = true;
    const mote_status status =
        mt_pools_play_single(pools, desc->emitters, desc->emitter_count, desc->seed, false);
    mt_count_images(world->drawer, pools);
    return (mote_world){mote_object_finish(handle.id, status)};
}

// NULL, with an error, if it has no renderer.
static mt_world *drawn_world(mote_world handle) {
    mt_world *world = mt_world_find(handle);
    if (world && !world->graphics) {
        mote_fail(MOTE_ERROR_STATE, "The %s has no renderer: call mote_world_vertices instead.",
                  mote_object_label(handle.id));
        return NULL;
    }
    return world;
}

mote_status mote_world_compile(mote_world handle, const mote_render_pass_desc *pass,
                               mote_texture depth) {
    mt_world *world = drawn_world(handle);
    if (!world) {
        return mote_error_status();
    }
    if (world->triangles) {
        return mt_triangles_compile(world, pass);
    }
    mt_depth_kind kind = MT_DEPTH_NONE;
    MOTE_TRY(mt_depth_kind_of(depth, &kind));
    MOTE_TRY(mt_pools_compile(&world->pools));
    return mt_drawer_compile(world->drawer, &(mt_subject){&world->pools}, pass, kind);
}

mote_status mote_world_prepare(mote_world handle, mote_compute_pass pass, const mote_shot *shot) {
    mt_world *world = drawn_world(handle);
    if (world && world->triangles) {
        return mt_triangles_prepare(world, shot);
    }
    return world ? mt_drawer_prepare(world->drawer, &(mt_subject){&world->pools}, pass, shot, NULL)
                 : mote_error_status();
}

mote_status mote_world_draw_view(mote_world handle, mote_render_pass pass, uint32_t view,
                                 int32_t first, int32_t last) {
    mt_world *world = drawn_world(handle);
    if (world && world->triangles) {
        return mt_triangles_draw(world, pass);
    }
    return world ? mt_drawer_draw(world->drawer, &world->pools, pass, view, first, last)
                 : mote_error_status();
}

mote_status mote_world_draw(mote_world world, mote_render_pass pass) {
    return mote_world_draw_view(world, pass, 0, INT32_MIN, INT32_MAX);
}

mote_status mote_instance_bind(mote_instance handle, const char *name, mote_shader shader,
                               uint32_t *slots) {
    mt_instance *instance = NULL;
    MOTE_TRY(mt_instance_find(handle, &instance));
    const mt_emitter *emitter = instance ? mt_emitter_named(instance, name) : NULL;
    return emitter || !instance ? mt_bind_for_reading(emitter, shader, slots) : mote_error_status();
}

mote_status mote_instance_bind_slice(mote_instance handle, const char *name, uint32_t slice,
                                     mote_shader shader, uint32_t *slots) {
    mt_instance *instance = NULL;
    MOTE_TRY(mt_instance_find(handle, &instance));
    const mt_emitter *emitter = instance ? mt_emitter_named(instance, name) : NULL;
    return emitter || !instance ? mt_bind_slice(emitter, slice, shader, slots)
                                : mote_error_status();
}
