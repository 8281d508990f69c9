// The buffers that hold an emitter's particles.
#include "gpu.h"

#define WORDS_IN_TILE (MT_TILE / 32)

mote_status mt_make_buffer(mote_renderer gpu, mote_owner owner, const char *name, uint64_t size,
                           mote_buffer *buffer) {
    *buffer = mote_buffer_create(gpu, MOTE_BUFFER(.name = name, .size = size));
    return mote_owner_take(owner, buffer->id);
}

mote_status mt_make_shader(mote_renderer gpu, mote_owner owner, const char *name, mote_parts parts,
                           mote_shader *shader) {
    *shader = mote_shader_create_from(gpu, MOTE_SHADER(.name = name, .parts = parts));
    return mote_owner_take(owner, shader->id);
}

static uint64_t trail_size(const mt_emitter *emitter) {
    return emitter->setup.settings.trail_points * sizeof(mote_vec3);
}

mote_status mt_most_slots(mote_renderer gpu, const mt_emitter *emitter, uint32_t *most) {
    const mote_device_info *device = mote_renderer_get_info(gpu);
    if (!device) {
        return mote_error_status();
    }
    const mote_emitter_settings *settings = &emitter->setup.settings;
    const double binding =
        fmin((double)device->max_storage_binding_size, (double)device->max_buffer_size);
    *most = (uint32_t)fmin(binding / fmax((double)trail_size(emitter), MT_BODY_SIZE), 0x1p29);
    if (settings->capacity > *most) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "The emitter's 'capacity' is %u; with %u trail points, this device holds "
                         "at most %u in one emitter.",
                         settings->capacity, settings->trail_points, *most);
    }
    return MOTE_OK;
}

void mt_destroy_slots(const mt_slots *slots) {
    mote_buffer_destroy(slots->bodies);
    mote_buffer_destroy(slots->tags);
    mote_buffer_destroy(slots->trails);
    mote_buffer_destroy(slots->ledger);
}

static mote_status make_buffers(mote_renderer gpu, mote_owner owner, const mt_emitter *emitter,
                                mt_slots *slots) {
    const uint64_t count = slots->count, trail = trail_size(emitter);
    const uint64_t entries = 3 + (2ULL + WORDS_IN_TILE) * mt_tiles(slots->count);
    MOTE_TRY(mt_make_buffer(gpu, owner, "particles", count * MT_BODY_SIZE, &slots->bodies));
    MOTE_TRY(mt_make_buffer(gpu, owner, "particle tags",
                            count * MT_TAG_SIZE * mt_tag_planes(emitter), &slots->tags));
    MOTE_TRY(mt_make_buffer(gpu, owner, "trails", trail ? count * trail : 4, &slots->trails));
    return mt_make_buffer(gpu, owner, "particle ledger", entries * sizeof(mt_ledger_entry),
                          &slots->ledger);
}

mote_status mt_make_slots(mote_renderer gpu, mote_owner owner, const mt_emitter *emitter,
                          uint32_t count, mt_slots *slots) {
    mt_slots made = {count};
    const mote_status status = make_buffers(gpu, owner, emitter, &made);
    if (status == MOTE_OK) {
        *slots = made;
    } else {
        mt_destroy_slots(&made);
    }
    return status;
}

mote_status mt_copy_slots(const mt_emitter *emitter, const mt_slots *to, const mt_slots *from) {
    const uint64_t count = from->count, entry = sizeof(mt_ledger_entry);
    MOTE_TRY(mote_buffer_copy(to->bodies, 0, from->bodies, 0, count * MT_BODY_SIZE));
    MOTE_TRY(mote_buffer_copy(to->trails, 0, from->trails, 0, count * trail_size(emitter)));
    for (uint64_t plane = 0; plane < mt_tag_planes(emitter); plane++) {
        MOTE_TRY(mote_buffer_copy(to->tags, plane * to->count * MT_TAG_SIZE, from->tags,
                                  plane * count * MT_TAG_SIZE, count * MT_TAG_SIZE));
    }
    const uint64_t old_size = mt_tiles(from->count) * entry, new_size = mt_tiles(to->count) * entry;
    const uint64_t old_counts = mt_ledger_totals_at(from) + entry;
    const uint64_t new_counts = mt_ledger_totals_at(to) + entry;
    MOTE_TRY(mote_buffer_copy(to->ledger, 0, from->ledger, 0, 2 * entry));
    MOTE_TRY(mote_buffer_copy(to->ledger, new_counts, from->ledger, old_counts, old_size));
    return mote_buffer_copy(to->ledger, new_counts + new_size, from->ledger, old_counts + old_size,
                            old_size * WORDS_IN_TILE);
}
