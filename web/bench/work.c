// The work of bench/geometry.c and bench/emitter.c, for the page to time in wasm.
#include "../wasm/host.h"

#include <mote/mote.h>

static mote_delaunay delaunay;
static mote_value points;
static mote_emitter emitter;

WEB_EXPORT(prepareDelaunay) mote_status bench_prepare_delaunay(uint32_t count) {
    const double size[] = {1920, 1080};
    double *numbers = mote_allocate(NULL, count, sizeof size);
    if (!numbers) {
        return MOTE_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < 2 * count; i++) {
        numbers[i] = size[i % 2] * (mote_random(1, i / 2, 0, i % 2) / 4294967296.0);
    }
    points = mote_doubles(numbers, 2 * (size_t)count);
    delaunay = mote_delaunay_create(NULL);
    return mote_check(delaunay.id);
}

WEB_EXPORT(triangulate) mote_status bench_triangulate(void) {
    const mote_triangulation *mesh = NULL;
    return mote_delaunay_triangulate(delaunay, points, &mesh);
}

WEB_EXPORT(prepareEmitter) mote_status bench_prepare_emitter(uint32_t count) {
    mote_emitter_settings settings = mote_emitter_defaults();
    settings.capacity = count;
    settings.rate = 0;
    settings.life = (mote_interval){1e6f, 1e6f};
    settings.shape = MOTE_EMIT_SPHERE;
    settings.outward = true;
    settings.speed = (mote_interval){1, 3};
    const mote_field fields[] = {mote_field_uniform((mote_vec3){0, -1, 0}), mote_field_drag(0.3f),
                                 mote_field_vortex((mote_vec3){0}, (mote_vec3){0, 1, 0}, 3)};
    emitter = mote_emitter_create(
        MOTE_EMITTER(.settings = &settings, .fields = fields, .field_count = 3));
    return mote_emitter_emit(emitter, count);
}

WEB_EXPORT(step) mote_status bench_step(void) {
    return mote_emitter_step(emitter, 1.0 / 60);
}
