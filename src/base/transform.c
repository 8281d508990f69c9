#include <mote/transform.h>

#include <math.h>

static double length_of(mote_vec3 v) {
    return sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
}

mote_quat mote_quat_about(mote_vec3 axis, float radians) {
    const double length = length_of(axis);
    const double factor = length == 0 ? 0 : mote_sin(radians / 2.0) / length;
    return (mote_quat){axis.x * factor, axis.y * factor, axis.z * factor, mote_cos(radians / 2.0)};
}

mote_quat mote_quat_between(mote_vec3 from, mote_vec3 to) {
    const double both = length_of(from) * length_of(to);
    if (both == 0) {
        return (mote_quat){0, 0, 0, 1};
    }
    double x = (double)from.y * to.z - (double)from.z * to.y;
    double y = (double)from.z * to.x - (double)from.x * to.z;
    double z = (double)from.x * to.y - (double)from.y * to.x;
    double w = both + (double)from.x * to.x + (double)from.y * to.y + (double)from.z * to.z;
    // Half a turn: about the axis at right angles to `from` that is nearest to x, or else about y.
    if (w < 1e-12 * both) {
        const double aside = (double)from.y * from.y + (double)from.z * from.z;
        x = aside;
        y = aside > 0 ? -(double)from.x * from.y : 1;
        z = -(double)from.x * from.z;
        w = 0;
    }
    const double unit = 1 / sqrt(x * x + y * y + z * z + w * w);
    return (mote_quat){x * unit, y * unit, z * unit, w * unit};
}

mote_transform mote_transform_at(mote_vec3 position) {
    return (mote_transform){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, position};
}

mote_transform mote_transform_of(mote_vec3 position, mote_quat rotation, mote_vec3 scale) {
    const double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    const double squared = x * x + y * y + z * z + w * w, s = squared == 0 ? 0 : 2 / squared;
    return (mote_transform){{scale.x * (1 - s * (y * y + z * z)), scale.x * s * (x * y + w * z),
                             scale.x * s * (x * z - w * y)},
                            {scale.y * s * (x * y - w * z), scale.y * (1 - s * (x * x + z * z)),
                             scale.y * s * (y * z + w * x)},
                            {scale.z * s * (x * z + w * y), scale.z * s * (y * z - w * x),
                             scale.z * (1 - s * (x * x + y * y))},
                            position};
}

mote_transform mote_transform_2d(mote_vec2 position, float radians, float scale) {
    const float sine = scale * mote_sin(radians), cosine = scale * mote_cos(radians);
    return (mote_transform){
        {cosine, sine, 0}, {-sine, cosine, 0}, {0, 0, scale}, {position.x, position.y, 0}};
}

mote_transform mote_transform_from_matrix(const float matrix[16]) {
    const float *m = matrix;
    return m ? (mote_transform){{m[0], m[1], m[2]},
                                {m[4], m[5], m[6]},
                                {m[8], m[9], m[10]},
                                {m[12], m[13], m[14]}}
             : (mote_transform){0};
}
