#include "backdrop/common.h"

#include "backdrop/snapshot.h"

#include <string.h>

static mote_id keep(const mt_backdrop_common *common, mote_id id) {
    return mote_object_finish(id, mote_owner_take(common->owner, id));
}

mote_buffer mt_backdrop_buffer(const mt_backdrop_common *common, const char *name, uint64_t size) {
    // Even with no particles, a binding must hold one item.
    const uint64_t least = sizeof(mote_backdrop_particle);
    const mote_buffer buffer = mote_buffer_create(
        common->gpu, MOTE_BUFFER(.name = name, .size = size > least ? size : least));
    return (mote_buffer){keep(common, buffer.id)};
}

mote_target mt_backdrop_target(const mt_backdrop_common *common, const char *name,
                               mote_format format) {
    const mote_target target = mote_target_create(
        common->gpu, MOTE_TARGET(.name = name, .width = 1, .height = 1, .format = format));
    return (mote_target){keep(common, target.id)};
}

mote_shader mt_backdrop_shader(const mt_backdrop_common *common, const mote_part *source) {
    const mote_shader shader =
        mote_shader_create_from(common->gpu, MOTE_SHADER(.parts = {source, 1}));
    return (mote_shader){keep(common, shader.id)};
}

mote_status mt_bind_buffers(mote_shader shader, const mt_binding *bindings) {
    for (; bindings->name; bindings++) {
        MOTE_TRY(mote_shader_set_buffer(shader, bindings->name, bindings->buffer));
    }
    return MOTE_OK;
}

mote_status mt_backdrop_set_draws(const mt_backdrop_common *common,
                                  const mote_backdrop_snapshot *counts) {
    const uint32_t count = common->settings.count;
    const mote_range draws[] = {{4, count},
                                {4, counts->edge_count},
                                {3, counts->triangle_count},
                                {4, counts->link_count},
                                {4, mt_with_added(count, counts->added)}};
    return mote_buffer_write(common->buffers.draws, 0, draws, sizeof draws);
}

bool mt_is_same_input(const mote_backdrop_input *a, const mote_backdrop_input *b) {
    // As bytes, which is how it travels.
    return memcmp((const char *)a, (const char *)b, sizeof *a) == 0;
}
