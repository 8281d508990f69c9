// The doors to the side modules of web/sides.cmake. The linker sends each call to its `__wrap_`.
// A module that has not come is asked for as a file is: the call fails, and the page repeats it.
#include "../wasm/host.h"
#include "particles/program/program.h"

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

__typeof__(mt_program_create) __real_mt_program_create, __wrap_mt_program_create;

mote_status __wrap_mt_program_create(mote_parts parts, bool is_child, const mt_program *parent,
                                     const mote_allocator *allocator, mt_program **out) {
    MOTE_TRY(web_need_side("programs"));
    return __real_mt_program_create(parts, is_child, parent, allocator, out);
}

// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
