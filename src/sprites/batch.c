// A batch's contents: streams of instances, and the runs that say how they are drawn.
#include "sprites/batch.h"

extern const mote_part mt_wgsl_sprites_batch;

void mt_stream_free(const mt_atlas *atlas, mt_stream *stream) {
    for (size_t i = 0; i < stream->chunk_capacity; i++) {
        mote_mesh_destroy(stream->chunks[i].mesh);
        mote_buffer_destroy(stream->chunks[i].buffer);
    }
    mote_release(&atlas->allocator, stream->chunks);
    mote_release(&atlas->allocator, stream->bytes);
    mote_release(&atlas->allocator, stream->sorted);
}

static void clear(mt_batch *batch) {
    while (batch->tenant_count > 0) {
        mt_atlas_let_go(batch->atlas, batch->tenants[--batch->tenant_count]);
    }
    size_t kept = 0;
    for (size_t i = 0; i < batch->stream_count; i++) {
        mt_stream *stream = &batch->streams[i];
        stream->count = 0;
        if (stream->shader.id && !mote_alive(stream->shader.id)) {
            mt_stream_free(batch->atlas, stream);
        } else {
            batch->streams[kept++] = *stream;
        }
    }
    batch->stream_count = kept;
    batch->run_count = 0;
    batch->routine = (mt_routine){0};
    batch->filling++;
    batch->uploaded = false;
}

static void destroy(void *state) {
    mt_batch *batch = state;
    const mote_allocator *allocator = &batch->atlas->allocator;
    clear(batch);
    for (size_t i = 0; i < batch->stream_count; i++) {
        mt_stream_free(batch->atlas, &batch->streams[i]);
    }
    mote_release(allocator, batch->streams);
    mote_release(allocator, batch->runs);
    mote_release(allocator, batch->draws);
    mote_release(allocator, batch->spare);
    mote_release(allocator, batch->tenants);
}

const mote_kind mt_batch_kind = {"batch", destroy};

static mote_status make_shader(mt_atlas *atlas) {
    if (!atlas->shader.id) {
        const mote_shader shader = mote_shader_create_from(
            atlas->gpu, MOTE_SHADER(.name = "sprites", .parts = {&mt_wgsl_sprites_batch, 1}));
        MOTE_TRY(mote_owner_take(atlas->owner, shader.id));
        atlas->shader = shader;
    }
    return MOTE_OK;
}

mote_batch mote_batch_create(mote_atlas atlas, const mote_batch_desc *desc) {
    mt_atlas *home = mt_atlas_state(atlas);
    mote_batch_desc given = {0};
    if (!home || mote_desc_read(&given, sizeof given, desc, "mote_batch_desc") != MOTE_OK ||
        make_shader(home) != MOTE_OK) {
        return (mote_batch){mote_object_finish(0, mote_error_status())};
    }
    mote_batch batch;
    mt_batch *state = mote_object_create(
        MOTE_OBJECT(.kind = &mt_batch_kind, .state_size = sizeof *state, .name = given.name,
                    .parent = atlas.id, .allocator = &home->allocator),
        &batch.id);
    if (state) {
        state->id = batch.id;
        state->atlas = home;
        state->filling = 1;
    }
    return batch;
}

void mote_batch_destroy(mote_batch batch) {
    mote_object_destroy(batch.id, &mt_batch_kind);
}

mote_status mote_batch_clear(mote_batch batch) {
    mt_batch *state = mt_batch_state(batch);
    if (!state) {
        return mote_error_status();
    }
    clear(state);
    return MOTE_OK;
}

mote_status mt_batch_hold(mt_batch *batch, uint32_t tenant) {
    for (size_t i = batch->tenant_count; i > 0; i--) {
        if (batch->tenants[i - 1] == tenant) {
            return MOTE_OK;
        }
    }
    MOTE_TRY(mote_reserve(&batch->atlas->allocator, &batch->tenants, &batch->tenant_capacity,
                          batch->tenant_count + 1, sizeof tenant));
    batch->tenants[batch->tenant_count++] = tenant;
    mt_atlas_hold(batch->atlas, tenant);
    return MOTE_OK;
}

mote_status mt_batch_find_stream(mt_batch *batch, mote_quad_shader shader, uint32_t *index) {
    const mt_quad_shader *custom = shader.id ? mt_quad_shader_state(shader) : NULL;
    if (shader.id && !custom) {
        return mote_error_status();
    }
    for (*index = 0; *index < batch->stream_count; ++*index) {
        if (batch->streams[*index].shader.id == shader.id) {
            return MOTE_OK;
        }
    }
    if (custom && custom->gpu.id != batch->atlas->gpu.id) {
        return mote_fail(MOTE_ERROR_HANDLE, "The %s belongs to another renderer than the %s.",
                         mote_object_label(shader.id), mote_object_label(batch->id));
    }
    batch->routine = (mt_routine){0}; // the streams may move
    MOTE_TRY(mote_reserve(&batch->atlas->allocator, &batch->streams, &batch->stream_capacity,
                          batch->stream_count + 1, sizeof *batch->streams));
    batch->streams[batch->stream_count++] =
        (mt_stream){.shader = shader, .stride = custom ? custom->stride : sizeof(mt_instance)};
    return MOTE_OK;
}

static mote_status make_room(mt_batch *batch, const mt_style *style, size_t count,
                             uint32_t *index) {
    if ((uint32_t)style->blend >= MOTE_BLEND_CUSTOM) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The blend mode is %d; expected a preset, such as MOTE_BLEND_ALPHA.",
                         (int)style->blend);
    }
    if (style->layer < INT32_MIN || style->layer > INT32_MAX) {
        return mote_fail(MOTE_ERROR_LIMIT, "The layers add up to %.0f, past the range of int32_t.",
                         (double)style->layer);
    }
    MOTE_TRY(mt_batch_find_stream(batch, style->shader, index));
    mt_stream *stream = &batch->streams[*index];
    if (count > UINT32_MAX - stream->count || count + stream->count > SIZE_MAX / stream->stride) {
        return mote_fail(MOTE_ERROR_LIMIT, "%zu more quads are more than the %s can count.", count,
                         mote_object_label(batch->id));
    }
    const mote_allocator *allocator = &batch->atlas->allocator;
    MOTE_TRY(mote_reserve(allocator, &batch->runs, &batch->run_capacity, batch->run_count + 1,
                          sizeof *batch->runs));
    return mote_reserve(allocator, &stream->bytes, &stream->capacity,
                        (stream->count + count) * stream->stride, 1);
}

static bool continues(const mt_run *run, const mt_style *style, uint32_t stream) {
    return run->layer == style->layer && run->stream == stream && run->blend == style->blend;
}

static mt_routine routine_after(mt_run *run, mt_stream *stream) {
    if (stream->shader.id) {
        return (mt_routine){0};
    }
    mt_instance *first = (mt_instance *)stream->bytes;
    const size_t room = stream->capacity / sizeof *first;
    return (mt_routine){first + stream->count, first + (room < UINT32_MAX ? room : UINT32_MAX), run,
                        stream};
}

static void *extend(mt_batch *batch, mt_run *run, const mt_style *style, size_t count) {
    mt_stream *stream = &batch->streams[run->stream];
    run->count += (uint32_t)count;
    run->mixed |= style->mixed;
    batch->uploaded = false;
    stream->count += count;
    batch->routine = routine_after(run, stream);
    return stream->bytes + (stream->count - count) * stream->stride;
}

void *mt_batch_append(mt_batch *batch, const mt_style *style, size_t count) {
    if (count == 1 && !style->shader.id && mt_batch_has_room(batch, style->layer, style->blend)) {
        batch->routine.run->mixed |= style->mixed;
        return mt_batch_take_room(batch);
    }
    batch->routine = (mt_routine){0}; // making room may move things, and then fail
    uint32_t index = 0;
    if (make_room(batch, style, count, &index) != MOTE_OK) {
        return NULL;
    }
    const mt_stream *stream = &batch->streams[index];
    if (batch->run_count == 0 || !continues(&batch->runs[batch->run_count - 1], style, index)) {
        batch->runs[batch->run_count++] = (mt_run){.layer = (int32_t)style->layer,
                                                   .stream = index,
                                                   .first = (uint32_t)stream->count,
                                                   .blend = (uint8_t)style->blend};
    }
    return extend(batch, &batch->runs[batch->run_count - 1], style, count);
}

void mt_batch_retract(mt_batch *batch, size_t count) {
    mt_run *run = &batch->runs[batch->run_count - 1];
    batch->streams[run->stream].count -= count;
    run->count -= (uint32_t)count;
    batch->run_count -= run->count == 0;
    batch->routine = (mt_routine){0};
}
