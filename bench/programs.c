// How long a program takes to compile, for either processor.
#include "cases.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

// Nine lines, and a tenth that calls it.
#define FORCE                                                                                      \
    "fn force%u(p: vec3f, v: vec3f) -> vec3f {\n"                                                  \
    "    let r = p - vec3f(%u.5, 1.0, -2.0) * gain;\n"                                             \
    "    let d = max(length(r), 0.1);\n"                                                           \
    "    var push = cross(r, vec3f(0.0, 1.0, 0.0)) / (d * d);\n"                                   \
    "    if d < 2.0 {\n"                                                                           \
    "        push += normalize(r) * sin(d * 3.0 + time) - v * smoothstep(0.0, 2.0, d);\n"          \
    "    }\n"                                                                                      \
    "    return push * exp(-0.1 * d);\n"                                                           \
    "}\n"
#define CALL "    particle.velocity += force%u(particle.position, particle.velocity) * dt;\n"

typedef struct compiling {
    uint32_t forces;
    bool on_gpu;
    char *text;
} compiling;

// A number of its own keeps each from any cache, a driver's on disk too.
static void write_program(const compiling *work, uint32_t round) {
    char *at = work->text;
    at += sprintf(at, "const gain = 1.%03u%03u;\n", (unsigned)(time(NULL) % 1000), round % 1000);
    for (uint32_t i = 0; i < work->forces; i++) {
        at += sprintf(at, FORCE, i, i);
    }
    at += sprintf(at, "fn update(dt: f32) {\n");
    for (uint32_t i = 0; i < work->forces; i++) {
        at += sprintf(at, CALL, i);
    }
    sprintf(at, "}\n");
}

static mote_status compile(void *user, uint32_t round) {
    const compiling *work = user;
    write_program(work, round);
    const mote_emitter_desc *desc =
        MOTE_EMITTER(.wgsl = MOTE_PARTS(MOTE_TEXT("long.wgsl", work->text)));
    const mote_emitter emitter =
        work->on_gpu ? mote_emitter_create_gpu(bench_gpu(), desc) : mote_emitter_create(desc);
    const mote_status status = work->on_gpu
                                   ? mote_compile_dispatch(mote_emitter_shader(emitter), NULL)
                                   : mote_check(emitter.id);
    mote_emitter_destroy(emitter);
    return status;
}

static mote_status time_compiling(bool on_gpu, uint32_t lines, double *milliseconds) {
    compiling work = {lines / 10, on_gpu,
                      mote_allocate(NULL, lines / 10 + 1, sizeof FORCE CALL + 64)};
    const mote_status status =
        work.text ? bench_time(compile, &work, milliseconds) : MOTE_ERROR_MEMORY;
    mote_release(NULL, work.text);
    return status;
}

mote_status bench_program_compile_cpu(uint32_t count, double *milliseconds) {
    return time_compiling(false, count, milliseconds);
}

mote_status bench_program_compile_gpu(uint32_t count, double *milliseconds) {
    return time_compiling(true, count, milliseconds);
}
