// Draws a batch's particles as the surface of a liquid, from its depth and thickness on the screen
// (van der Laan, Green and Sainz, 2009).
//
// splat.wgsl adds each particle to two pyramids, at the levels where it is a few texels wide, which
// bounds its work. smooth.wgsl sums the levels, filters the depth and finds normals. All that is
// done in compute, and in large pictures at a lower resolution. shade.wgsl then lights each pixel.
#ifndef MT_PARTICLES_SURFACE_H
#define MT_PARTICLES_SURFACE_H

#include "particles/draw/drawer.h"

#define MT_SURFACE_LEVELS 10

// Surface in plan.wgsl, which explains it.
typedef struct mt_surface_plan {
    mote_vec3 up;
    uint32_t planar;
    float span[2], way[2];
    float spacing, clarity, refraction, largest;
    uint32_t margin, draw, source, has_behind;
    mote_rect viewport;
    struct {
        uint32_t width, height, shapes, matter;
    } levels[MT_SURFACE_LEVELS];
} mt_surface_plan;

typedef struct mt_surface {
    mote_buffer sums, planes;
    mote_texture maps;
    mt_surface_plan plan;
} mt_surface;

mote_status mt_surface_record(const mt_drawing *at, mote_compute_pass pass);
mote_status mt_surface_draw(const mt_drawing *at, mote_render_pass pass);

// `at` has no view, and of its batch only the group.
mote_status mt_surface_compile(const mt_drawing *at, const mote_render_pass_desc *pass,
                               mt_depth_kind depth);

#endif
