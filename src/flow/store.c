#include "flow/flow.h"

#include <string.h>

enum {
    RANGE_STRIDE = 256, // of uniform offsets
    LARGEST_CHUNK = 2047 << 20
};

static uint32_t chunk_size(const mt_flow_store *store, uint32_t index) {
    const uint32_t left = store->count - index * store->chunk_length;
    return left < store->chunk_length ? left : store->chunk_length;
}

static mote_status make_chunk(mt_flow_store *store, mote_renderer gpu, mote_owner owner,
                              uint32_t index) {
    const uint32_t range[2] = {index * store->chunk_length, chunk_size(store, index)};
    const uint64_t pairs = (range[1] + 1) / 2;
    store->chunks[index] = mote_buffer_create(
        gpu, MOTE_BUFFER(.name = "particles", .size = pairs * 2 * MT_FLOW_PARTICLE_BYTES));
    const mote_status status = mote_owner_take(owner, store->chunks[index].id);
    if (status == MOTE_ERROR_MEMORY) {
        return mote_fail(status,
                         "The flow field's 'count' is %u, which needs %.0f MB; the device had "
                         "room for %u particles. %s",
                         store->count, store->count / 1e6 * MT_FLOW_PARTICLE_BYTES, range[0],
                         mote_error());
    }
    MOTE_TRY(status);
    return mote_buffer_write(store->ranges, index * RANGE_STRIDE, range, sizeof range);
}

mote_status mt_flow_store_make(mt_flow_store *store, mote_renderer gpu, mote_owner owner,
                               uint32_t count) {
    const mote_device_info *device = mote_renderer_get_info(gpu);
    if (!device) {
        return mote_error_status();
    }
    uint64_t bytes = device->max_storage_binding_size;
    bytes = bytes < device->max_buffer_size ? bytes : device->max_buffer_size;
    bytes = bytes < LARGEST_CHUNK ? bytes : LARGEST_CHUNK;
    store->count = count;
    store->chunk_length = (uint32_t)(bytes / MT_FLOW_PARTICLE_BYTES) & ~1U;
    const uint64_t most = (uint64_t)store->chunk_length * MT_FLOW_MAX_CHUNKS;
    if (count > most) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "The flow field's 'count' is %u; on this device the limit is %llu.", count,
                         (unsigned long long)most);
    }
    if (count == 0) {
        return MOTE_OK;
    }
    store->chunk_count = (count - 1) / store->chunk_length + 1;
    store->ranges = mote_buffer_create(
        gpu, MOTE_BUFFER(.name = "ranges", .size = store->chunk_count * RANGE_STRIDE));
    MOTE_TRY(mote_owner_take(owner, store->ranges.id));
    for (uint32_t i = 0; i < store->chunk_count; i++) {
        MOTE_TRY(make_chunk(store, gpu, owner, i));
    }
    return MOTE_OK;
}

mote_status mt_flow_store_bind(const mt_flow_store *store, uint32_t index, mote_shader shader,
                               const char *name, uint32_t *count) {
    *count = chunk_size(store, index);
    MOTE_TRY(mote_shader_set_buffer(shader, name, store->chunks[index]));
    return mote_shader_set_buffer_range(shader, "chunk", store->ranges, index * RANGE_STRIDE, 16);
}

mt_flow_piece mt_flow_store_piece(const mt_flow_store *store, uint32_t first, uint32_t count) {
    const uint32_t chunk = first / store->chunk_length;
    const uint32_t start = first % store->chunk_length;
    const uint32_t there = chunk_size(store, chunk) - start;
    return (mt_flow_piece){store->chunks[chunk], start, there < count ? there : count};
}

// As unpack_particle in particle.wgsl.
static mote_flow_particle unpack(const uint32_t words[2]) {
    const float unit = 1.0f / (1 << 21);
    const uint32_t heading = (words[0] & 1023) << 2 | (words[1] >> 8 & 3);
    return (mote_flow_particle){
        .position = {(words[0] >> 10) * unit - 1, (words[1] >> 10) * unit - 1},
        .heading = heading * (2 * MOTE_PI / 4096),
        .age = (words[1] & 255) * MOTE_FLOW_STEP};
}

mote_status mt_flow_store_read(const mt_flow_store *store, uint32_t first, uint32_t count,
                               mote_flow_particle *particles) {
    if ((uint64_t)first + count > store->count || (count > 0 && !particles)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "Cannot read %u particles from index %u%s; the flow field has %u.", count,
                         first, particles ? "" : " into NULL", store->count);
    }
    // They arrive packed in the front of the caller's array, and are unpacked from the back.
    unsigned char *packed = (unsigned char *)particles;
    for (uint32_t done = 0; done < count;) {
        const mt_flow_piece piece = mt_flow_store_piece(store, first + done, count - done);
        MOTE_TRY(mote_buffer_read_wait(piece.buffer, (uint64_t)piece.first * MT_FLOW_PARTICLE_BYTES,
                                       packed + (size_t)done * MT_FLOW_PARTICLE_BYTES,
                                       (size_t)piece.count * MT_FLOW_PARTICLE_BYTES));
        done += piece.count;
    }
    for (size_t i = count; i-- > 0;) {
        uint32_t words[2];
        memcpy(words, packed + i * MT_FLOW_PARTICLE_BYTES, sizeof words);
        particles[i] = unpack(words);
    }
    return MOTE_OK;
}
