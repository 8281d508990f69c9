// Uploads a batch, and records its draws.
#include "sprites/batch.h"

#include <stdio.h>

enum {
    MIN_CHUNK_INSTANCES = 256,
    MAX_CHUNK_BYTES = 128 << 20
};

static const mote_buffer_attribute builtin_attributes[] = {
    {"axes", MOTE_VERTEX_FLOAT32, 4, offsetof(mt_placed, map.across)},
    {"origin", MOTE_VERTEX_FLOAT32, 2, offsetof(mt_placed, map.origin)},
    {"tint", MOTE_VERTEX_UNORM8, 4, offsetof(mt_placed, tint)},
    {"words", MOTE_VERTEX_UINT32, 3, offsetof(mt_placed, layer)},
};

// Matches view.wgsl.
typedef struct view_uniform {
    float columns[3][4];
    mote_vec2 resolution;
    float pixel_ratio, page_size;
    uint32_t is_smooth, padding[3];
} view_uniform;

// Gives the chunk a buffer for at least `count` instances.
static mote_status reserve_chunk(const mt_batch *batch, mt_stream *stream, size_t index,
                                 size_t count) {
    const mt_atlas *atlas = batch->atlas;
    MOTE_TRY(mote_reserve(&atlas->allocator, &stream->chunks, &stream->chunk_capacity, index + 1,
                          sizeof *stream->chunks));
    mt_chunk *chunk = &stream->chunks[index];
    if (count <= chunk->capacity) {
        return MOTE_OK;
    }
    const mt_quad_shader *custom = stream->shader.id ? mt_quad_shader_state(stream->shader) : NULL;
    if (stream->shader.id && !custom) {
        return mote_error_status();
    }
    const size_t most = MAX_CHUNK_BYTES / stream->stride;
    const size_t doubled = 2 * chunk->capacity + MIN_CHUNK_INSTANCES;
    const size_t roomy = doubled < most ? doubled : most;
    const size_t capacity = count > roomy ? count : roomy;
    if (!mote_alive(chunk->mesh.id)) {
        chunk->mesh = mote_mesh_create(
            atlas->gpu, MOTE_MESH(.name = "sprites", .topology = MOTE_TOPOLOGY_TRIANGLE_STRIP));
    }
    const mote_buffer buffer = mote_buffer_create(
        atlas->gpu, MOTE_BUFFER(.name = "sprites", .size = capacity * stream->stride));
    MOTE_TRY(mote_check(buffer.id));
    const mote_status status = mote_mesh_set_buffer(
        chunk->mesh, 0, buffer,
        MOTE_MESH_LAYOUT(.stride = (uint32_t)stream->stride, .per_instance = true,
                         .attributes = custom ? custom->attributes : builtin_attributes,
                         .attribute_count =
                             custom ? custom->attribute_count : MOTE_COUNT_OF(builtin_attributes)));
    mote_buffer_destroy(status == MOTE_OK ? chunk->buffer : buffer);
    MOTE_TRY(status);
    chunk->buffer = buffer;
    chunk->capacity = capacity;
    return MOTE_OK;
}

static mote_status upload(mt_batch *batch) {
    bool moved = false;
    MOTE_TRY(mt_batch_order(batch, &moved));
    for (size_t i = 0; i < batch->stream_count; i++) {
        mt_stream *stream = &batch->streams[i];
        const uint8_t *bytes = moved ? stream->sorted : stream->bytes;
        const size_t most = MAX_CHUNK_BYTES / stream->stride;
        for (size_t first = 0; first < stream->count; first += most) {
            const size_t count = stream->count - first < most ? stream->count - first : most;
            MOTE_TRY(reserve_chunk(batch, stream, first / most, count));
            MOTE_TRY(mote_buffer_write(stream->chunks[first / most].buffer, 0,
                                       bytes + first * stream->stride, count * stream->stride));
        }
    }
    batch->uploaded = true;
    return MOTE_OK;
}

static mote_status check_camera(const mote_camera_2d *camera) {
    if (camera && !(camera->zoom > 0 && isfinite(camera->zoom + camera->position.x +
                                                 camera->position.y + camera->rotation))) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The camera is at %g, %g with zoom %g and rotation %g; expected finite "
                         "numbers, and a zoom above 0.",
                         camera->position.x, camera->position.y, camera->zoom, camera->rotation);
    }
    return MOTE_OK;
}

static view_uniform make_view(const mt_atlas *atlas, const mote_target_info *target,
                              const mote_camera_2d *camera) {
    const mote_vec2 size = {fmaxf(target->width, 1) / target->pixel_ratio,
                            fmaxf(target->height, 1) / target->pixel_ratio};
    const mt_affine to_clip = mt_affine_onto((mote_rect){-1, 1, 2 / size.x, -2 / size.y});
    const mt_affine map = mt_affine_chain(to_clip, mt_camera_map(camera, size));
    return (view_uniform){
        .columns = {{map.across.x, map.across.y},
                    {map.down.x, map.down.y},
                    {map.origin.x, map.origin.y, 1}},
        .resolution = size,
        .pixel_ratio = target->pixel_ratio,
        .page_size = (float)atlas->page_size,
        .is_smooth = atlas->filter == MOTE_FILTER_LINEAR,
    };
}

// Picks the shader and the entry points for a run, and sets what its pipeline depends on.
static mote_status choose_pipeline(const mt_batch *batch, const mt_run *run,
                                   const mote_target_info *target, mote_shader *shader,
                                   mote_draw_desc *draw) {
    const mt_stream *stream = &batch->streams[run->stream];
    *draw = (mote_draw_desc){.struct_size = sizeof *draw,
                             .mesh = stream->chunks[0].mesh,
                             .blend = (mote_blend)run->blend,
                             .depth_test = MOTE_COMPARE_ALWAYS,
                             .no_depth_write = true};
    if (stream->shader.id) {
        const mt_quad_shader *custom = mt_quad_shader_state(stream->shader);
        if (!custom) {
            return mote_error_status();
        }
        *shader = custom->shader;
        draw->vertex_entry = custom->vertex_entry;
    } else {
        *shader = batch->atlas->shader;
        draw->vertex_entry = run->mixed ? "mixed_vertex" : "sprite_vertex";
        draw->fragment_entry = run->mixed ? "mixed_fragment" : "sprite_fragment";
        MOTE_TRY(mote_shader_set_sampler(*shader, "spriteSampler",
                                         MOTE_SAMPLER(.filter = batch->atlas->filter)));
    }
    const mote_format_info *format = mote_format_describe(target->format);
    MOTE_TRY(mote_shader_set(*shader, "engine_is_srgb", MOTE_UINTS(format && format->srgb)));
    return mote_shader_set_texture(*shader, "textureArray", batch->atlas->texture);
}

static mote_status draw_run(const mt_batch *batch, const mt_run *run, mote_render_pass pass,
                            const mote_target_info *target, const view_uniform *view) {
    mote_shader shader = {0};
    mote_draw_desc draw;
    MOTE_TRY(choose_pipeline(batch, run, target, &shader, &draw));
    MOTE_TRY(mote_shader_set(shader, "engineUniform", mote_bytes(view, sizeof *view)));
    const mt_stream *stream = &batch->streams[run->stream];
    const uint32_t most = (uint32_t)(MAX_CHUNK_BYTES / stream->stride);
    mote_range range = {.vertices = 4};
    draw.range = &range;
    for (uint32_t done = 0; done < run->count; done += range.instances) {
        range.first_instance = (run->first + done) % most;
        const uint32_t room = most - range.first_instance;
        range.instances = run->count - done < room ? run->count - done : room;
        draw.mesh = stream->chunks[(run->first + done) / most].mesh;
        MOTE_TRY(mote_draw(pass, shader, &draw));
    }
    return MOTE_OK;
}

static mote_status draw_layers(mt_batch *batch, mote_render_pass pass, const mote_camera_2d *camera,
                               int32_t first, int32_t last) {
    const mote_target_info *target = mote_render_pass_get_info(pass);
    if (!target) {
        return mote_error_status();
    }
    MOTE_TRY(check_camera(camera));
    if (!batch->uploaded) {
        MOTE_TRY(upload(batch));
    }
    const view_uniform view = make_view(batch->atlas, target, camera);
    size_t next = 0;
    while (next < batch->draw_count && batch->draws[next].layer < first) {
        next++;
    }
    while (next < batch->draw_count && batch->draws[next].layer <= last) {
        mt_run run = batch->draws[next++];
        while (next < batch->draw_count && batch->draws[next].layer <= last &&
               mt_run_join(&run, &batch->draws[next])) {
            next++;
        }
        mote_object_remember(batch->id, draw_run(batch, &run, pass, target, &view));
    }
    return MOTE_OK;
}

mote_status mote_batch_draw_layers(mote_batch batch, mote_render_pass pass,
                                   const mote_camera_2d *camera, int32_t first, int32_t last) {
    mt_batch *state = mt_batch_state(batch);
    if (!state) {
        return mote_error_status();
    }
    mote_object_remember(batch.id, draw_layers(state, pass, camera, first, last));
    return mote_object_recall(batch.id);
}

mote_status mote_batch_draw(mote_batch batch, mote_render_pass pass, const mote_camera_2d *camera) {
    return mote_batch_draw_layers(batch, pass, camera, INT32_MIN, INT32_MAX);
}

static mote_status begin(mt_batch *batch, const mote_render_pass_desc *pass,
                         const mote_camera_2d *camera) {
    if (batch->begun) {
        return mote_fail(MOTE_ERROR_STATE, "The %s has begun already; expected mote_batch_end.",
                         mote_object_label(batch->id));
    }
    batch->pass = (mote_render_pass_desc){.struct_size = sizeof batch->pass};
    MOTE_TRY(mote_desc_read(&batch->pass, sizeof batch->pass, pass, "mote_render_pass_desc"));
    MOTE_TRY(check_camera(camera));
    snprintf(batch->pass_name, sizeof batch->pass_name, "%s",
             batch->pass.name ? batch->pass.name : "sprites");
    batch->pass.name = batch->pass_name;
    batch->has_camera = camera != NULL;
    batch->camera = camera ? *camera : (mote_camera_2d){0};
    batch->begun = true;
    return MOTE_OK;
}

mote_status mote_batch_begin(mote_batch batch, const mote_render_pass_desc *pass,
                             const mote_camera_2d *camera) {
    mt_batch *state = mt_batch_state(batch);
    return state ? mote_object_remember(batch.id, begin(state, pass, camera)) : mote_error_status();
}

static mote_status finish(mt_batch *batch) {
    if (!batch->begun) {
        return mote_fail(MOTE_ERROR_STATE, "The %s has not begun; expected mote_batch_begin first.",
                         mote_object_label(batch->id));
    }
    batch->begun = false;
    mote_object_remember(batch->id, upload(batch));
    const mote_render_pass pass = mote_render_pass_begin(batch->atlas->gpu, &batch->pass);
    mote_object_remember(
        batch->id,
        draw_layers(batch, pass, batch->has_camera ? &batch->camera : NULL, INT32_MIN, INT32_MAX));
    return mote_render_pass_finish(pass, mote_object_recall(batch->id));
}

mote_status mote_batch_end(mote_batch batch) {
    mt_batch *state = mt_batch_state(batch);
    if (!state) {
        return mote_error_status();
    }
    mote_object_remember(batch.id, finish(state));
    mote_batch_clear(batch);
    return mote_object_recall(batch.id);
}

mote_status mote_batch_compile(mote_batch batch, const mote_render_pass_desc *pass,
                               mote_blend blend, mote_quad_shader shader) {
    mt_batch *state = mt_batch_state(batch);
    const mote_target_info *target =
        state ? mote_target_get_info(pass ? pass->target : (mote_target){0}) : NULL;
    if (!target) {
        return mote_error_status();
    }
    mt_run run = {.blend = (uint8_t)blend};
    MOTE_TRY(mt_batch_find_stream(state, shader, &run.stream));
    MOTE_TRY(reserve_chunk(state, &state->streams[run.stream], 0, 1));
    for (int mixed = 0; mixed < 2; mixed++) {
        mote_shader chosen = {0};
        mote_draw_desc draw;
        run.mixed = mixed;
        MOTE_TRY(choose_pipeline(state, &run, target, &chosen, &draw));
        MOTE_TRY(mote_compile_draw(chosen, pass, &draw));
    }
    return MOTE_OK;
}
