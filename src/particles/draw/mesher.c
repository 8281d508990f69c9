// Finds the emitters that a camera can see, has their quads made and sorted, and lists the draws.
#include "mesher.h"

#include <string.h>

// How many quads ahead of the one being copied to ask memory for.
#define PREFETCH_AHEAD 12

typedef struct meshing {
    mt_mesher *mesher;
    const mote_allocator *allocator;
    mt_lens lens;
    uint64_t most_quads;
    bool blended; // some source is
} meshing;

static void release_quads(mt_mesher *mesher, const mote_allocator *allocator) {
    mote_release(allocator, mesher->quads);
    mesher->quads = NULL;
    mesher->quad_capacity = 0;
}

static void release_unsorted(mt_mesher *mesher, const mote_allocator *allocator) {
    mote_release(allocator, mesher->order);
    mesher->order = NULL;
    mesher->sorted_capacity = 0;
}

void mt_mesher_free(mt_mesher *mesher, const mote_allocator *allocator) {
    release_quads(mesher, allocator);
    release_unsorted(mesher, allocator);
    mote_release(allocator, mesher->sources);
    mote_release(allocator, mesher->source_order);
    mote_release(allocator, mesher->materials);
    mote_release(allocator, mesher->paths);
    mote_release(allocator, mesher->draws);
}

static mote_vertex_material material_of(const mt_recipe *recipe, bool ribbons) {
    const mote_look *look = &recipe->look;
    if (!mt_shows_image(recipe, ribbons)) {
        return (mote_vertex_material){.dots = true};
    }
    if (recipe->image.path) {
        return (mote_vertex_material){false, recipe->image.path};
    }
    return (mote_vertex_material){false, NULL, look->image, look->layer, look->premultiplied};
}

static bool is_same(const mote_vertex_material *a, const mote_vertex_material *b) {
    return a->texture.id == b->texture.id && a->layer == b->layer &&
           a->premultiplied == b->premultiplied &&
           (a->path == b->path || (a->path && b->path && strcmp(a->path, b->path) == 0));
}

static mote_status add_source(meshing *work, const mt_emitter *self, bool ribbons) {
    mt_mesher *mesher = work->mesher;
    const uint64_t quads = mt_most_quads(self, ribbons);
    if (quads == 0) {
        return MOTE_OK;
    }
    work->most_quads += quads;
    const mote_vertex_material material = material_of(self->recipe, ribbons);
    uint32_t index = 0;
    while (index < mesher->material_count && !is_same(&mesher->materials[index], &material)) {
        index++;
    }
    if (index == mesher->material_count) {
        MOTE_TRY(mote_reserve(work->allocator, &mesher->materials, &mesher->material_capacity,
                              index + 1, sizeof material));
        mesher->materials[mesher->material_count++] = material;
    }
    MOTE_TRY(mote_reserve(work->allocator, &mesher->sources, &mesher->source_capacity,
                          mesher->source_count + 1, sizeof(mt_seen_emitter)));
    const bool blended = mt_covers(&self->recipe->look);
    mesher->sources[mesher->source_count++] = (mt_seen_emitter){self, index, ribbons, blended};
    work->blended |= blended;
    return MOTE_OK;
}

static mote_status gather(meshing *work, mt_pools *pools, mote_layer_range layers) {
    for (const mt_instance *at = pools->first; at; at = at->later) {
        if (at->layer < layers.first || at->layer > layers.last ||
            !mt_is_seen(&work->lens.sight, at)) {
            continue;
        }
        const size_t before = work->mesher->source_count;
        for (const mt_emitter *self = at->emitters; self < at->emitters + at->design->count;
             self++) {
            MOTE_TRY(add_source(work, self, true));
            MOTE_TRY(add_source(work, self, false));
        }
        pools->visible += work->mesher->source_count > before;
    }
    if (work->most_quads > MOTE_VERTICES_MAX_QUADS) {
        return mote_fail(
            MOTE_ERROR_LIMIT,
            "The camera sees %llu billboards and segments of ribbons; the limit is %d.",
            (unsigned long long)work->most_quads, MOTE_VERTICES_MAX_QUADS);
    }
    return MOTE_OK;
}

static mote_status copy_paths(const meshing *work) {
    mt_mesher *mesher = work->mesher;
    size_t size = 0;
    for (size_t i = 0; i < mesher->material_count; i++) {
        size += mesher->materials[i].path ? strlen(mesher->materials[i].path) + 1 : 0;
    }
    MOTE_TRY(mote_reserve(work->allocator, &mesher->paths, &mesher->paths_capacity, size, 1));
    for (size_t i = 0, at = 0; i < mesher->material_count; i++) {
        const char **path = &mesher->materials[i].path;
        if (*path) {
            const size_t own = strlen(*path) + 1;
            *path = memcpy(mesher->paths + at, *path, own);
            at += own;
        }
    }
    return MOTE_OK;
}

// With some to spare, so that a number of particles that wavers does not outgrow it.
static size_t room_for(uint64_t quads) {
    return (size_t)(quads + quads / 2 + 256);
}

// Nothing is kept, so the old memory goes first.
static mote_status need_quads(const meshing *work) {
    static const uint32_t triangles[6] = {0, 1, 3, 3, 1, 2};
    mt_mesher *mesher = work->mesher;
    if (work->most_quads <= mesher->quad_capacity) {
        return MOTE_OK;
    }
    const size_t room = room_for(work->most_quads);
    release_quads(mesher, work->allocator);
    mesher->quads = mote_allocate(work->allocator, room, sizeof(mt_quad) + sizeof triangles);
    if (!mesher->quads) {
        return MOTE_ERROR_MEMORY;
    }
    mesher->quad_capacity = room;
    mesher->indices = (uint32_t *)(mesher->quads + room);
    for (size_t quad = 0; quad < room; quad++) {
        for (size_t i = 0; i < 6; i++) {
            mesher->indices[6 * quad + i] = 4 * (uint32_t)quad + triangles[i];
        }
    }
    return MOTE_OK;
}

static mote_status need_unsorted(const meshing *work) {
    mt_mesher *mesher = work->mesher;
    if (work->most_quads <= mesher->sorted_capacity) {
        return MOTE_OK;
    }
    const size_t room = room_for(work->most_quads);
    release_unsorted(mesher, work->allocator);
    mesher->order = mote_allocate(work->allocator, room,
                                  2 * sizeof(mt_keyed) + sizeof(mt_quad_origin) + sizeof(mt_quad));
    if (!mesher->order) {
        return MOTE_ERROR_MEMORY;
    }
    mesher->sorted_capacity = room;
    mesher->spare = mesher->order + room;
    mesher->origins = (mt_quad_origin *)(mesher->spare + room);
    mesher->unsorted = (mt_quad *)(mesher->origins + room);
    return MOTE_OK;
}

// By layer; or, if all is added light, by material.
static mote_status sort_sources(const meshing *work) {
    mt_mesher *mesher = work->mesher;
    const size_t count = mesher->source_count;
    MOTE_TRY(mote_reserve(work->allocator, &mesher->source_order, &mesher->source_order_capacity,
                          2 * mesher->source_capacity, sizeof(mt_keyed)));
    for (uint32_t i = 0; i < count; i++) {
        const mt_seen_emitter *source = &mesher->sources[i];
        const uint32_t layer = (uint32_t)mt_instance_of(source->emitter)->layer ^ 1U << 31;
        mesher->source_order[i] = mt_key(work->blended ? layer : source->material, i);
    }
    mt_sort_keyed(mesher->source_order, mesher->source_order + count, count);
    return MOTE_OK;
}

// Draws the quads from where the last draw ends up to `end`.
static mote_status draw_up_to(const meshing *work, uint32_t end, uint32_t material) {
    mt_mesher *mesher = work->mesher;
    const uint32_t first = (uint32_t)mesher->quad_count;
    if (end == first) {
        return MOTE_OK;
    }
    if (mesher->draw_count == 0 || mesher->draws[mesher->draw_count - 1].material != material) {
        MOTE_TRY(mote_reserve(work->allocator, &mesher->draws, &mesher->draw_capacity,
                              mesher->draw_count + 1, sizeof(mote_vertex_draw)));
        mesher->draws[mesher->draw_count++] =
            (mote_vertex_draw){material, .first_index = 6 * first, .first_vertex = 4 * first};
    }
    mesher->draws[mesher->draw_count - 1].index_count += 6 * (end - first);
    mesher->draws[mesher->draw_count - 1].vertex_count += 4 * (end - first);
    mesher->quad_count = end;
    return MOTE_OK;
}

static mote_status add_quads(const meshing *work, mt_quad_list *list, uint32_t index) {
    const mt_seen_emitter *seen = &work->mesher->sources[index];
    const mt_emitter *self = seen->emitter;
    if (!mt_has_stage(self->recipe->program, MT_APPEAR)) {
        mt_add_quads(list, &work->lens, seen, NULL, index);
        return MOTE_OK;
    }
    mt_runner appear;
    MOTE_TRY(mt_begin_stage(&appear, self, MT_APPEAR,
                            mt_place_of(&work->lens.sight, self).time_offset, 0));
    mt_add_quads(list, &work->lens, seen, &appear, index);
    mt_end_stage(&appear, self);
    return MOTE_OK;
}

static mote_status mesh_added(const meshing *work) {
    const mt_mesher *mesher = work->mesher;
    mt_quad_list list = {mesher->quads};
    for (size_t i = 0; i < mesher->source_count; i++) {
        const uint32_t index = (uint32_t)mesher->source_order[i];
        MOTE_TRY(add_quads(work, &list, index));
        MOTE_TRY(draw_up_to(work, list.count, mesher->sources[index].material));
    }
    return MOTE_OK;
}

// Gives their number. A layer with nothing blended needs no sort.
static mote_status list_by_layer(const meshing *work, uint32_t *count) {
    const mt_mesher *mesher = work->mesher;
    const mt_keyed *sources = mesher->source_order;
    mt_quad_list list = {mesher->unsorted, mesher->order, mesher->origins};
    uint32_t first = 0;
    bool blended = false;
    for (size_t i = 0; i < mesher->source_count; i++) {
        const uint32_t index = (uint32_t)sources[i];
        MOTE_TRY(add_quads(work, &list, index));
        blended |= mesher->sources[index].blended;
        if (i + 1 == mesher->source_count || sources[i + 1] >> 32 != sources[i] >> 32) {
            mt_sort_layer(mesher, first, blended ? list.count : first);
            first = list.count;
            blended = false;
        }
    }
    *count = list.count;
    return MOTE_OK;
}

static mote_status mesh_blended(const meshing *work) {
    const mt_mesher *mesher = work->mesher;
    MOTE_TRY(need_unsorted(work));
    uint32_t count = 0;
    MOTE_TRY(list_by_layer(work, &count));
    const mt_keyed *order = mesher->order;
    uint32_t material = 0;
    if (mesher->material_count > 1) {
        mt_group_added(mesher, count);
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t next =
                mesher->sources[mesher->origins[(uint32_t)order[i]].source].material;
            MOTE_TRY(next != material ? draw_up_to(work, i, material) : MOTE_OK);
            material = next;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const mt_quad *soon =
            &mesher->unsorted[(uint32_t)order[i + PREFETCH_AHEAD < count ? i + PREFETCH_AHEAD : i]];
        __builtin_prefetch(&soon->corners[0]);
        __builtin_prefetch(&soon->corners[1].color.a);
        __builtin_prefetch(&soon->corners[3].color);
        mesher->quads[i] = mesher->unsorted[(uint32_t)order[i]];
    }
    return draw_up_to(work, count, material);
}

static mt_lens lens_of(const mt_pools *pools, const mote_vertices_desc *desc) {
    const float pixels[2] = {desc->width, desc->height};
    const mt_sight sight = mt_sight_of(pools, desc->camera, pixels, desc->time_offset);
    return (mt_lens){sight, mt_vector_in(&sight.to_view, (mote_vec3){1, 0, 0}),
                     mt_vector_in(&sight.to_view, (mote_vec3){0, 1, 0}),
                     2 / (fabsf(sight.projection[5]) * desc->height), desc->linear_light};
}

mote_status mt_mesher_run(mt_mesher *mesher, mt_pools *pools, const mote_vertices_desc *desc,
                          mote_vertices *out) {
    mesher->source_count = mesher->material_count = mesher->draw_count = mesher->quad_count = 0;
    pools->visible = 0;
    MOTE_TRY(mt_pools_step(pools, 0, 0));
    if (desc->width == 0 || desc->height == 0) {
        return MOTE_OK;
    }
    meshing work = {mesher, &pools->memory.allocator, lens_of(pools, desc)};
    MOTE_TRY(gather(&work, pools,
                    desc->layers ? *desc->layers : (mote_layer_range){INT32_MIN, INT32_MAX}));
    if (mesher->source_count == 0) {
        return MOTE_OK;
    }
    MOTE_TRY(copy_paths(&work));
    MOTE_TRY(sort_sources(&work));
    MOTE_TRY(need_quads(&work));
    MOTE_TRY(work.blended ? mesh_blended(&work) : mesh_added(&work));
    const uint32_t quads = (uint32_t)mesher->quad_count;
    *out = (mote_vertices){(const mote_vertex *)mesher->quads,
                           mesher->indices,
                           mesher->draws,
                           mesher->materials,
                           4 * quads,
                           6 * quads,
                           (uint32_t)mesher->draw_count,
                           (uint32_t)mesher->material_count};
    return mt_report_cut_loop(pools);
}
