// A camera's view of the instances in pools. Nothing here needs a GPU.
#ifndef MT_PARTICLES_SIGHT_H
#define MT_PARTICLES_SIGHT_H

#include "particles/model/pools.h"

typedef struct mt_sight {
    mote_transform to_view; // looking along -z
    float projection[16];   // from that space
    float upright;          // -1 if a billboard's own y axis points down its image
    bool is_2d;             // it is flat, and looks straight at the xy plane
    float time_offset;
    float focus, blur; // as in shot.wgsl
    // The six sides of what it sees, in view space. `stretch` is the most that a unit of the world
    // can change the distance from one.
    struct {
        mote_vec3 normal;
        float offset, stretch;
    } sides[6];
} mt_sight;

// An instance as the camera sees it. Laid out as appearance.wgsl reads it.
typedef struct mt_packed_place {
    mote_transform to_view;
    mote_color tint;
    mote_vec2 across, up; // the axes of a billboard that is not turned
    float scale, time_offset, unused[2];
} mt_packed_place;

// `pixels` are the width and the height of the picture.
mt_sight mt_sight_of(const mt_pools *pools, const mote_camera_matrices *camera,
                     const float pixels[2], float time_offset);

bool mt_is_seen(const mt_sight *camera, const mt_instance *instance);

// The same for all of an instance's emitters whose `space` is not local.
mt_packed_place mt_place_of(const mt_sight *camera, const mt_emitter *self);

#endif
