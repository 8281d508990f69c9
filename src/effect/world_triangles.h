// How a world draws on a device that runs no compute: from the vertices of its particles on the
// CPU. It has one view, and draws all its layers.
#ifndef MT_EFFECT_WORLD_TRIANGLES_H
#define MT_EFFECT_WORLD_TRIANGLES_H

#include "effect/world.h"

typedef struct mt_triangles {
    mote_shader shader;
    mote_mesh mesh;
    mote_buffer buffer;
    mote_texture dots;
    uint32_t index_count; // that the mesh has
    mote_vertices prepared;
    bool linear;
} mt_triangles;

// Fills a zeroed one, for a world that has its drawer.
mote_status mt_triangles_create(mt_triangles *self, const mt_world *world);

// Before a step: thins the births to the device's `max_quads`, if it has one.
void mt_triangles_thin(mt_world *world);

mote_status mt_triangles_compile(const mt_world *world, const mote_render_pass_desc *pass);
mote_status mt_triangles_prepare(mt_world *world, const mote_shot *shot);
mote_status mt_triangles_draw(const mt_world *world, mote_render_pass pass);

#endif
