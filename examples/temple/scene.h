// The game's own scene: blocks of stone, lit by the moon and by fires. It knows of no particles.
#ifndef SCENE_H
#define SCENE_H

#include <mote/mote.h>

enum {
    MAX_BLOCKS = 128,
    TORCHES = 12,
    FLASHES = 20
};

// These two are laid out as in scene.wgsl.
typedef struct block {
    mote_vec3 center, size;
} block;

typedef struct light {
    mote_vec3 position, color;
} light;

typedef struct scene {
    block blocks[MAX_BLOCKS];
    uint32_t block_count;
    light lights[TORCHES + FLASHES];
    mote_shader shader;
} scene;

void scene_build(scene *temple, mote_renderer gpu);
bool scene_is_solid(const scene *temple, mote_vec3 point);
mote_status scene_draw(const scene *temple, mote_render_pass pass,
                       const mote_camera_matrices *camera);

#endif
