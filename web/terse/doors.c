// The doors to the side modules of web/sides.cmake. The linker sends each call to its `__wrap_`.
// A module that has not come is asked for as a file is: the call fails, and the page repeats it.
#include "../wasm/host.h"
#include "particles/commons/gpu.h"

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)

#define SCENE_DOOR(side, name)                                                                     \
    const mote_scene_type *__real_mote_scene_##name(void);                                         \
    const mote_scene_type *__wrap_mote_scene_##name(void) {                                        \
        return web_need_side(#side) == MOTE_OK ? __real_mote_scene_##name() : NULL;                \
    }

SCENE_DOOR(backdrop, backdrop)
SCENE_DOOR(demos, flow)
SCENE_DOOR(demos, galaxy)
SCENE_DOOR(demos, sprites)
SCENE_DOOR(demos, tiles)

static bool has_programs;

static mote_status need_programs(void) {
    MOTE_TRY(web_need_side("programs"));
    has_programs = true;
    return MOTE_OK;
}

#define DOOR(name)                                                                                 \
    __typeof__(name) __real_##name, __wrap_##name;                                                 \
    mote_status __wrap_##name

DOOR(mt_program_create)
(mote_parts parts, bool is_child, const mt_program *parent, const mote_allocator *allocator,
 mt_program **out) {
    MOTE_TRY(need_programs());
    return __real_mt_program_create(parts, is_child, parent, allocator, out);
}

DOOR(mt_field_program_create)
(const mote_field *field, const mote_allocator *allocator, mt_program **out) {
    MOTE_TRY(need_programs());
    return __real_mt_field_program_create(field, allocator, out);
}

// These are called for every effect, and have nothing to do until there is a program.

DOOR(mt_link_programs)(const mt_linked *emitters, uint32_t count) {
    return has_programs ? __real_mt_link_programs(emitters, count) : MOTE_OK;
}

DOOR(mt_commons_load)(mt_pools *pools, mt_design *design) {
    return has_programs ? __real_mt_commons_load(pools, design) : MOTE_OK;
}

DOOR(mt_bind_commons)
(const mt_device *device, mote_shader shader, const mt_program *program, mt_program_stage stage) {
    return has_programs ? __real_mt_bind_commons(device, shader, program, stage) : MOTE_OK;
}

DOOR(mt_record_searches)(const mt_device *device, mote_compute_pass pass) {
    return has_programs ? __real_mt_record_searches(device, pass) : MOTE_OK;
}

// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
