// Copies the particles of an emitter on the CPU to the GPU, for drawing.
#include "particles/cpu/cpu.h"
#include "view.h"

#include <string.h>

#define UPLOAD_CHUNK 8192

// The planes of tags that drawing reads.
#define DRAWN_PLANES 2

typedef struct mt_staging {
    float bodies[UPLOAD_CHUNK][MT_BODY_SIZE / 4];
    float tags[UPLOAD_CHUNK][MT_TAG_SIZE / 4];
} mt_staging;

uint32_t mt_mirror_count(const mt_emitter *emitter) {
    const mt_cpu_store *store = emitter->storage;
    return (uint32_t)emitter->state.counts.alive + store->remain_count;
}

static mote_status make_room(mt_mirror *mirror, mote_renderer gpu, mote_owner owner,
                             const mt_emitter *emitter, uint32_t needed) {
    uint32_t most = 0;
    MOTE_TRY(mt_most_slots(gpu, emitter, &most));
    if (needed > most) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "The %s has %u particles; this device draws at most %u of one emitter.",
                         mote_object_label(emitter->id), needed, most);
    }
    const uint32_t room = mt_living(emitter)->room * (mt_drain_time(emitter) > 0 ? 2 : 1);
    const uint32_t count = needed > room ? mt_grown_room(needed, most) : room < most ? room : most;
    const mt_slots old = mirror->slots;
    MOTE_TRY(mt_make_slots(gpu, owner, emitter, count, &mirror->slots));
    mt_destroy_slots(&old);
    return MOTE_OK;
}

mote_status mt_mirror_create(mt_mirror *mirror, mote_renderer gpu, mote_owner owner,
                             const mt_emitter *emitter) {
    MOTE_TRY(make_room(mirror, gpu, owner, emitter, 0));
    mirror->staging = mote_allocate(mote_renderer_allocator(gpu), 1, sizeof(mt_staging));
    return mirror->staging ? MOTE_OK : MOTE_ERROR_MEMORY;
}

static mote_status upload_chunk(const mt_mirror *mirror, const mt_particle_block *from,
                                size_t slot) {
    mt_staging *staging = mirror->staging;
    for (size_t i = 0; i < from->count; i++) {
#pragma GCC unroll 8
        for (size_t word = 0; word < MT_BODY_SIZE / 4; word++) {
            staging->bodies[i][word] = from->columns[word][i];
        }
    }
    MOTE_TRY(mote_buffer_write(mirror->slots.bodies, slot * MT_BODY_SIZE, staging->bodies,
                               from->count * MT_BODY_SIZE));
    for (size_t plane = 0; plane < (from->spun ? DRAWN_PLANES : 1); plane++) {
        float *const *pair = from->columns + MT_BODY_SIZE / 4 + 2 * plane;
        for (size_t i = 0; i < from->count; i++) {
            memcpy(&staging->tags[i][0], pair[0] + i, 4);
            memcpy(&staging->tags[i][1], pair[1] + i, 4);
        }
        MOTE_TRY(mote_buffer_write(mirror->slots.tags,
                                   (plane * mirror->slots.count + slot) * MT_TAG_SIZE,
                                   staging->tags, from->count * MT_TAG_SIZE));
    }
    return MOTE_OK;
}

static mote_status upload(const mt_mirror *mirror, const mt_emitter *emitter,
                          const mt_columns *columns, size_t count, size_t slot) {
    for (size_t first = 0; first < count; first += UPLOAD_CHUNK) {
        const size_t chunk = count - first < UPLOAD_CHUNK ? count - first : UPLOAD_CHUNK;
        const mt_particle_block block = mt_block_at(emitter, columns, first, chunk);
        MOTE_TRY(upload_chunk(mirror, &block, slot + first));
    }
    const size_t trail = emitter->setup.settings.trail_points * sizeof(mote_vec3);
    return mote_buffer_write(mirror->slots.trails, slot * trail, columns->trails, count * trail);
}

mote_status mt_mirror_update(mt_mirror *mirror, mote_renderer gpu, mote_owner owner,
                             const mt_emitter *emitter) {
    if (mirror->version == emitter->version) {
        return MOTE_OK;
    }
    if (mt_mirror_count(emitter) > mirror->slots.count) {
        MOTE_TRY(make_room(mirror, gpu, owner, emitter, mt_mirror_count(emitter)));
    }
    const mt_cpu_store *store = emitter->storage;
    const size_t alive = emitter->state.counts.alive;
    MOTE_TRY(upload(mirror, emitter, &store->living, alive, 0));
    MOTE_TRY(upload(mirror, emitter, &store->remains, store->remain_count, alive));
    mirror->version = emitter->version;
    return MOTE_OK;
}
