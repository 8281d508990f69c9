// Where something is, how it is turned, and how large it is.
#ifndef MOTE_TRANSFORM_H
#define MOTE_TRANSFORM_H

#include <mote/maths.h>

// A rotation. It need not be of unit length, and zeros mean none.
typedef struct mote_quat {
    float x, y, z, w;
} mote_quat;

// The columns of an affine matrix: where its three axes point, and its origin.
typedef struct mote_transform {
    mote_vec3 x, y, z, position;
} mote_transform;

// A turn about an axis, by the right-hand rule.
MOTE_API mote_quat mote_quat_about(mote_vec3 axis, float radians);

// The shortest turn from one direction to another: from up, say, to the normal of a wall.
MOTE_API mote_quat mote_quat_between(mote_vec3 from, mote_vec3 to);

MOTE_API mote_transform mote_transform_at(mote_vec3 position);

// Scales, then turns, then moves.
MOTE_API mote_transform mote_transform_of(mote_vec3 position, mote_quat rotation, mote_vec3 scale);

// In the xy plane. The angle takes x toward y, as a sprite's does.
MOTE_API mote_transform mote_transform_2d(mote_vec2 position, float radians, float scale);

// From a 4 x 4 matrix by column, as in WGSL, GLM and glTF. Its last row is ignored.
MOTE_API mote_transform mote_transform_from_matrix(const float matrix[16]);

#endif
