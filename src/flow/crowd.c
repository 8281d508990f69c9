#include "flow/crowd.h"

#include <math.h>

extern const mote_part mt_wgsl_flow_order;

enum {
    CROWD_DENSITY = 32, // particles in a pixel
    // More segments spread the work more evenly over steps, but each lies over the whole canvas,
    // and in a thin one a run outgrows its window.
    SEGMENT_DENSITY = 20,
    LEAST_SEGMENTS = 9, // sorting one takes 16 bytes for each of its particles
    TILE_BITS = 12      // as in order.wgsl
};

// Span in order.wgsl.
typedef struct span {
    uint32_t first_particle, first_pair, count;
} span;

mote_status mt_flow_crowd_make(mt_flow_crowd *crowd, mote_renderer gpu, mote_owner owner) {
    crowd->gpu = gpu;
    crowd->owner = owner;
    crowd->sorter = mote_sorter_create(gpu);
    MOTE_TRY(mote_owner_take(owner, crowd->sorter.id));
    crowd->order = mote_shader_create_from(
        gpu, MOTE_SHADER(.name = "flow", .parts = MOTE_PARTS(mt_wgsl_flow_order)));
    return mote_owner_take(owner, crowd->order.id);
}

mote_status mt_flow_crowd_compile(const mt_flow_crowd *crowd, const mt_flow_store *store) {
    MOTE_TRY(mote_shader_set_buffer(crowd->order, "particles", store->chunks[0]));
    MOTE_TRY(mote_compile_dispatch(crowd->order, NULL));
    return mote_sorter_compile(crowd->sorter);
}

static mote_status replace(const mt_flow_crowd *crowd, const char *name, uint32_t length,
                           mote_buffer *buffer) {
    mote_buffer_destroy(*buffer);
    *buffer =
        mote_buffer_create(crowd->gpu, MOTE_BUFFER(.name = "flow's sort", .size = length * 4ULL));
    MOTE_TRY(mote_owner_take(crowd->owner, buffer->id));
    return mote_shader_set_buffer(crowd->order, name, *buffer);
}

mote_status mt_flow_crowd_fit(mt_flow_crowd *crowd, const mt_flow_store *store, double pixels,
                              float radius) {
    crowd->segments = 0;
    const double density = store->count / pixels;
    // A window takes only dots that light one pixel; mote/splat.h says which do.
    const double least = fmax(CROWD_DENSITY, 2.0 * ceilf(radius) * ceilf(radius));
    if (!crowd->order.id || density < least) {
        return MOTE_OK;
    }
    const double wanted =
        fmin(fmax(floor(density / SEGMENT_DENSITY), LEAST_SEGMENTS), MT_FLOW_SORT_PERIOD);
    const double runs = ceil(store->count / wanted / MT_FLOW_RUN);
    const double most_keys = 2.0 * store->chunk_length; // in one binding
    const uint32_t length = (uint32_t)fmin(runs * MT_FLOW_RUN, most_keys);
    if (length > crowd->capacity) {
        crowd->capacity = 0;
        MOTE_TRY(replace(crowd, "keys", length, &crowd->keys));
        MOTE_TRY(replace(crowd, "values", length, &crowd->values));
        crowd->capacity = length;
    }
    crowd->segment_length = length;
    crowd->segments = (store->count - 1) / length + 1;
    return MOTE_OK;
}

// Runs `entry` of order.wgsl over particles that may lie in several chunks.
static mote_status convert(const mt_flow_crowd *crowd, const mt_flow_store *store,
                           mote_compute_pass pass, const char *entry, uint32_t first,
                           uint32_t count) {
    for (uint32_t done = 0; done < count;) {
        const mt_flow_piece piece = mt_flow_store_piece(store, first + done, count - done);
        const span part = {piece.first, done, piece.count};
        MOTE_TRY(mote_shader_set_buffer(crowd->order, "particles", piece.buffer));
        MOTE_TRY(mote_shader_set(crowd->order, "span", mote_bytes(&part, sizeof part)));
        MOTE_TRY(
            mote_dispatch(pass, crowd->order, MOTE_DISPATCH(.entry = entry, .items = piece.count)));
        done += piece.count;
    }
    return MOTE_OK;
}

static mote_status sort_segment(const mt_flow_crowd *crowd, const mt_flow_store *store,
                                mote_compute_pass pass, uint32_t segment) {
    const uint32_t first = segment * crowd->segment_length;
    const uint32_t left = store->count - first;
    const uint32_t count = left < crowd->segment_length ? left : crowd->segment_length;
    MOTE_TRY(convert(crowd, store, pass, "split", first, count));
    MOTE_TRY(mote_sort(crowd->sorter, pass,
                       MOTE_SORT(.keys = crowd->keys, .values = crowd->values, .count = count,
                                 .key_bits = TILE_BITS)));
    return convert(crowd, store, pass, "join", first, count);
}

mote_status mt_flow_crowd_sort(const mt_flow_crowd *crowd, const mt_flow_store *store,
                               mote_compute_pass pass, uint32_t step) {
    for (uint32_t segment = 0; segment < crowd->segments; segment++) {
        const uint32_t turn = segment * MT_FLOW_SORT_PERIOD / crowd->segments;
        if (step == 0 || step % MT_FLOW_SORT_PERIOD == turn) {
            MOTE_TRY(mote_compute_pass_stage(pass, "sort"));
            MOTE_TRY(sort_segment(crowd, store, pass, segment));
            MOTE_TRY(mote_compute_pass_stage(pass, NULL));
        }
    }
    return MOTE_OK;
}
