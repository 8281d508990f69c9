#include "effect/world_triangles.h"

#include "effect/plain_world.h"
#include "particles/draw/drawer.h"

#include <string.h>

#define MOST_PLAIN_QUADS 30000

extern const mote_part mt_wgsl_effect_world_triangles;

static mote_status make_room(mt_triangles *self, const mt_drawer *drawer, uint64_t quads) {
    static const mote_buffer_attribute attributes[] = {
        {"position", MOTE_VERTEX_FLOAT32, 3, offsetof(mote_vertex, position)},
        {"uv", MOTE_VERTEX_FLOAT32, 2, offsetof(mote_vertex, uv)},
        {"color", MOTE_VERTEX_FLOAT32, 4, offsetof(mote_vertex, color)}};
    const mote_buffer buffer = mote_buffer_create(
        drawer->gpu, MOTE_BUFFER(.name = "vertices", .size = quads * sizeof(mt_quad)));
    MOTE_TRY(mote_owner_take(drawer->owner, buffer.id));
    mote_buffer_destroy(self->buffer);
    self->buffer = buffer;
    return mote_mesh_set_buffer(self->mesh, 0, buffer,
                                MOTE_MESH_LAYOUT(.stride = sizeof(mote_vertex),
                                                 .attributes = attributes,
                                                 .attribute_count = MOTE_COUNT_OF(attributes)));
}

static mote_status make_dots(mt_triangles *self, const mt_drawer *drawer) {
    const size_t size = (size_t)MOTE_DOT_IMAGE_SIZE * MOTE_DOT_IMAGE_SIZE * 4;
    uint8_t *pixels = mote_allocate(&drawer->allocator, size, 1);
    if (!pixels) {
        return MOTE_ERROR_MEMORY;
    }
    mote_dot_image_fill(pixels, size);
    self->dots =
        mote_texture_create(drawer->gpu, MOTE_TEXTURE(.name = "dots", .width = MOTE_DOT_IMAGE_SIZE,
                                                      .height = MOTE_DOT_IMAGE_SIZE,
                                                      .pixels = pixels, .pixels_size = size));
    mote_release(&drawer->allocator, pixels);
    return mote_owner_take(drawer->owner, self->dots.id);
}

mote_status mt_triangles_create(mt_triangles *self, const mt_world *world) {
    const mt_drawer *drawer = world->drawer;
    self->shader = mote_shader_create_from(
        drawer->gpu, MOTE_SHADER(.parts = MOTE_PARTS(mt_wgsl_effect_world_triangles)));
    MOTE_TRY(mote_owner_take(drawer->owner, self->shader.id));
    self->mesh = mote_mesh_create(drawer->gpu, NULL);
    MOTE_TRY(mote_owner_take(drawer->owner, self->mesh.id));
    MOTE_TRY(make_dots(self, drawer));
    return make_room(self, drawer, 1);
}

void mt_triangles_thin(mt_world *world) {
    const double budget = mote_renderer_get_info(world->drawer->gpu)->max_quads;
    for (mt_instance *at = world->pools.first; at && budget > 0; at = at->later) {
        mt_thin(at, budget / world->pools.instance_count);
    }
}

static mote_draw_desc draw_of(const mt_triangles *self) {
    return *MOTE_DRAW(.mesh = self->mesh, .blend = MOTE_BLEND_ALPHA, .no_depth_write = true);
}

mote_status mt_triangles_compile(const mt_world *world, const mote_render_pass_desc *pass) {
    const mote_draw_desc draw = draw_of(world->triangles);
    return mote_compile_draw(world->triangles->shader, pass, &draw);
}

// A scene's world is lent its textures, and knows no more of them.
static void measure_images(const mt_instance *instance) {
    for (uint32_t i = 0; i < instance->design->count; i++) {
        mt_recipe *recipe = instance->emitters[i].recipe;
        const mote_texture image = recipe->look.image;
        const mote_texture_info *info = image.id ? mote_texture_get_info(image) : NULL;
        recipe->image =
            info ? (mt_image_file){.size = {info->width, info->height}} : (mt_image_file){0};
    }
}

mote_status mt_triangles_prepare(mt_world *world, const mote_shot *shot) {
    mt_triangles *self = world->triangles;
    const mote_target_info *target = mote_target_get_info(shot->target);
    if (!target) {
        return mote_error_status();
    }
    if (world->pools.single) {
        measure_images(world->pools.first);
    }
    mt_triangles_thin(world);
    self->linear = shot->linear_light;
    const mote_vertices *made = &self->prepared;
    MOTE_TRY(mote_world_vertices(
        (mote_world){world->pools.id},
        MOTE_VERTICES(.camera = shot->camera, .width = target->width, .height = target->height,
                      .time_offset = shot->time_offset, .linear_light = self->linear),
        &self->prepared));
    // The indices are always the same, and the mesher has them for all its room.
    if (made->index_count > self->index_count) {
        const uint32_t room = (uint32_t)world->mesher.quad_capacity;
        self->index_count = 6 * room;
        MOTE_TRY(make_room(self, world->drawer, room));
        MOTE_TRY(mote_mesh_set_indices(self->mesh, made->indices, self->index_count));
    }
    const size_t size = made->vertex_count * sizeof(mote_vertex);
    MOTE_TRY(mote_shader_set(self->shader, "seen", mote_bytes(shot->camera, sizeof *shot->camera)));
    return size ? mote_buffer_write(self->buffer, 0, made->vertices, size) : MOTE_OK;
}

static mote_texture texture_of(const mt_world *world, const mote_vertex_material *material) {
    for (size_t i = 0; material->path && i < world->image_count; i++) {
        if (strcmp(world->images[i].path, material->path) == 0) {
            return world->images[i].texture;
        }
    }
    return material->dots ? world->triangles->dots : material->texture;
}

mote_status mt_triangles_draw(const mt_world *world, mote_render_pass pass) {
    const mt_triangles *self = world->triangles;
    mote_draw_desc draw = draw_of(self);
    for (uint32_t i = 0; i < self->prepared.draw_count; i++) {
        const mote_vertex_draw *part = &self->prepared.draws[i];
        const mote_vertex_material *material = &self->prepared.materials[part->material];
        mote_shader_set_texture(self->shader, "image", texture_of(world, material));
        mote_shader_set(self->shader, "decodes", MOTE_UINTS(self->linear && !material->dots));
        draw.range = MOTE_RANGE(part->index_count, 1, part->first_index);
        MOTE_TRY(mote_draw(pass, self->shader, &draw));
    }
    return MOTE_OK;
}

// The GPU cannot tell when the particles of a program that sets their lives have gone.
static bool is_for_gpu(const mt_design *design) {
    double quads = 0;
    bool shades = false;
    for (uint32_t i = 0; i < design->count; i++) {
        const mt_recipe *recipe = design->recipes[i];
        if (mt_sets_lives(recipe)) {
            return false;
        }
        quads += mt_likely_quads(design->recipes, i);
        shades |= mt_has_stage(recipe->program, MT_SHADE) || recipe->look.surface;
    }
    return shades || quads > MOST_PLAIN_QUADS;
}

mote_status mt_plain_world_load(mote_world handle, mote_effect source, bool *needs_gpu) {
    mt_world *world = mt_world_find(handle);
    const mt_effect *effect = world ? mt_effect_find(source) : NULL;
    const mt_design *design = effect ? mt_world_load(world, effect) : NULL;
    if (!design) {
        return mote_error_status();
    }
    *needs_gpu = !mote_renderer_get_info(world->drawer->gpu)->max_quads && is_for_gpu(design);
    return MOTE_OK;
}
