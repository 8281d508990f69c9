// Checks and logs a list of commands, and applies its copies and clears.
#include "gpu/recording/recording.h"

#include <math.h>
#include <string.h>

typedef struct player {
    mt_recorder *recorder;
    bool in_pass;
    const mt_recorded *pipeline;
    const char *shader;
} player;

static mote_status need(const void *found) {
    return found ? MOTE_OK : MOTE_ERROR_DEVICE;
}

static uint8_t to_byte(float value) {
    return value <= 0 ? 0 : value >= 1 ? 255 : (uint8_t)lroundf(value * 255);
}

static mote_status clear_view(const mt_recorder *recorder, mt_object object,
                              const mt_attachment *color, bool clear) {
    if (recorder->base.entries[object].kind == MT_SURFACE) {
        const mt_recorded *surface = recorder->base.entries[object].handle;
        return surface->held ? MOTE_OK : mote_fail(MOTE_ERROR_DEVICE, "The surface has no image.");
    }
    const mt_recorded *view = mt_recorded_object(recorder, object, MT_VIEW);
    const mt_recorded *texture =
        view ? mt_recorded_object(recorder, view->view.texture, MT_TEXTURE) : NULL;
    MOTE_TRY(need(texture));
    const mt_texture_desc *desc = &texture->texture;
    const mote_format_info *format = mote_format_describe(desc->format);
    if (!clear || format->bytes != format->channels || !format->blendable || format->srgb ||
        desc->format == MOTE_FORMAT_RGB10A2) {
        return MOTE_OK;
    }
    const bool swapped = desc->format == MOTE_FORMAT_BGRA8;
    const uint8_t texel[] = {to_byte(color->clear[swapped ? 2 : 0]), to_byte(color->clear[1]),
                             to_byte(color->clear[swapped ? 0 : 2]), to_byte(color->clear[3])};
    const uint32_t level = view->view.level;
    const size_t size = (size_t)mt_level_size(desc->width, level) *
                        mt_level_size(desc->height, level) * format->bytes;
    const uint32_t layer = color->slice == MT_NO_SLICE ? view->view.layer : color->slice;
    uint8_t *bytes = texture->bytes + mt_texture_bytes(desc, level) + layer * size;
    memcpy(bytes, texel, format->bytes);
    for (size_t done = format->bytes; done < size; done *= 2) {
        memcpy(bytes + done, bytes, done < size - done ? done : size - done);
    }
    return MOTE_OK;
}

static mote_status begin_render(mt_recorder *recorder, const mt_begin_render *begin) {
    for (uint32_t i = 0; i < begin->color_count; i++) {
        const mt_attachment *color = &begin->colors[i];
        MOTE_TRY(clear_view(recorder, color->resolve ? color->resolve : color->view, color,
                            begin->color_load == MT_LOAD_CLEAR));
    }
    const mote_event event = {.kind = MOTE_EVENT_RENDER_PASS,
                              .counts = {begin->width, begin->height, begin->color_count}};
    return mt_recording_log(recorder, begin->label.name, event);
}

static mote_status run(const player *play, const mt_command *command) {
    const mt_operation operation = command->operation;
    if (!play->pipeline) {
        return mote_fail(MOTE_ERROR_DEVICE, "A draw or dispatch has no pipeline.");
    }
    mote_event event = {.kind = operation < MT_DISPATCH ? MOTE_EVENT_DRAW : MOTE_EVENT_DISPATCH};
    if (operation == MT_DRAW || operation == MT_DRAW_INDEXED || operation == MT_DISPATCH) {
        memcpy(event.counts, command + 1, (operation == MT_DISPATCH ? 3 : 2) * sizeof(uint32_t));
    } else {
        MOTE_TRY(need(
            mt_recorded_span(play->recorder, (const void *)(command + 1), MT_BUFFER_INDIRECT)));
    }
    char name[MT_NAME_SIZE];
    mt_recording_name(name, play->shader, play->pipeline->entry);
    return mt_recording_log(play->recorder, name, event);
}

static mote_status play_in_pass(player *play, const mt_command *command) {
    const mt_binding *binding = (const void *)(command + 1);
    switch (command->operation) {
    case MT_END_PASS:
        *play = (player){.recorder = play->recorder};
        return MOTE_OK;
    case MT_SET_PIPELINE:
        play->pipeline = mt_recorded_object(play->recorder, binding->object, MT_PIPELINE);
        play->shader = ((const mt_named_pipeline *)binding)->shader;
        return need(play->pipeline);
    case MT_SET_GROUP:
        return need(mt_recorded_object(play->recorder, binding->object, MT_GROUP));
    case MT_SET_VERTICES:
    case MT_SET_INDICES:
        return need(mt_recorded_span(play->recorder, &(mt_span){.buffer = binding->object},
                                     command->operation == MT_SET_INDICES ? MT_BUFFER_INDEX
                                                                          : MT_BUFFER_VERTEX));
    case MT_SET_AREA:
        return MOTE_OK;
    default:
        return run(play, command);
    }
}

static mote_status log_copy(mt_recorder *recorder, mt_object to, uint64_t offset, uint64_t size) {
    const mt_recorded *destination = recorder->base.entries[to].handle;
    const mote_event event = {.kind = MOTE_EVENT_COPY, .offset = offset, .size = size};
    return mt_recording_log(recorder, destination->name, event);
}

// With no source, it clears.
static mote_status copy_buffer(mt_recorder *recorder, const mt_span *to, const mt_span *from) {
    uint8_t *bytes = mt_recorded_span(recorder, to, MT_BUFFER_DESTINATION);
    const uint8_t *source = from ? mt_recorded_span(recorder, from, MT_BUFFER_SOURCE) : NULL;
    if (!bytes || (from && !source)) {
        return MOTE_ERROR_DEVICE;
    }
    if (source) {
        memmove(bytes, source, to->size);
    } else {
        memset(bytes, 0, to->size);
    }
    return log_copy(recorder, to->buffer, to->offset, to->size);
}

static mote_status row_size(const mt_recorder *recorder, const mt_texels *texels, uint64_t *size) {
    const mt_recorded *texture = mt_recorded_object(recorder, texels->texture, MT_TEXTURE);
    MOTE_TRY(need(texture));
    *size = (uint64_t)texels->width * mote_format_describe(texture->texture.format)->bytes;
    return MOTE_OK;
}

static mote_status copy_rows(mt_recorder *recorder, const mt_copy_rows *copy, bool to_texture) {
    uint64_t length;
    MOTE_TRY(row_size(recorder, &copy->texels, &length));
    const uint64_t rows = (uint64_t)copy->texels.height * copy->texels.layers;
    const mt_span span = {copy->offset, (rows - 1) * copy->pitch + length, copy->buffer};
    uint8_t *bytes =
        mt_recorded_span(recorder, &span, to_texture ? MT_BUFFER_SOURCE : MT_BUFFER_DESTINATION);
    MOTE_TRY(need(bytes));
    MOTE_TRY(mt_recorded_copy_texels(recorder, &copy->texels, bytes, copy->pitch, to_texture));
    return log_copy(recorder, to_texture ? copy->texels.texture : copy->buffer, 0, rows * length);
}

static mote_status copy_texture(mt_recorder *recorder, const mt_copy_texture *copy) {
    uint64_t length;
    MOTE_TRY(row_size(recorder, &copy->from, &length));
    const uint64_t rows = (uint64_t)copy->from.height * copy->from.layers;
    uint8_t *bytes = mote_allocate(NULL, rows, length);
    mote_status status = bytes
                             ? mt_recorded_copy_texels(recorder, &copy->from, bytes, length, false)
                             : MOTE_ERROR_MEMORY;
    if (status == MOTE_OK) {
        status = mt_recorded_copy_texels(recorder, &copy->to, bytes, length, true);
    }
    mote_release(NULL, bytes);
    MOTE_TRY(status);
    return log_copy(recorder, copy->to.texture, 0, rows * length);
}

static mote_status play_command(player *play, const mt_command *command) {
    const mt_operation operation = command->operation;
    const void *body = command + 1;
    if (play->in_pass != (operation >= MT_END_PASS && operation <= MT_DISPATCH_INDIRECT)) {
        return mote_fail(MOTE_ERROR_DEVICE, "Command %d is on the wrong side of a pass.",
                         operation);
    }
    if (play->in_pass) {
        return play_in_pass(play, command);
    }
    const mt_copy_buffer *copy = body;
    play->in_pass = operation < MT_END_PASS;
    switch (operation) {
    case MT_BEGIN_RENDER:
        return begin_render(play->recorder, body);
    case MT_BEGIN_COMPUTE:
        return mt_recording_log(play->recorder, ((const mt_pass_label *)body)->name,
                                (mote_event){.kind = MOTE_EVENT_COMPUTE_PASS});
    case MT_CLEAR_BUFFER:
        return copy_buffer(play->recorder, body, NULL);
    case MT_COPY_BUFFER:
        return copy_buffer(play->recorder, &(mt_span){copy->to_offset, copy->size, copy->to},
                           &(mt_span){copy->from_offset, copy->size, copy->from});
    case MT_COPY_TEXTURE:
        return copy_texture(play->recorder, body);
    case MT_RESOLVE_QUERIES:
        return mote_fail(MOTE_ERROR_DEVICE, "The recording device has no timestamps.");
    default:
        return copy_rows(play->recorder, body, operation == MT_BUFFER_TO_TEXTURE);
    }
}

mote_status mt_recording_submit(mt_device *device, const mt_command *commands, size_t size) {
    player play = {.recorder = (mt_recorder *)device};
    for (const mt_command *command = commands;
         (size_t)((const char *)command - (const char *)commands) < size;
         command = mt_next_command(command)) {
        MOTE_TRY(play_command(&play, command));
    }
    if (play.in_pass) {
        return mote_fail(MOTE_ERROR_DEVICE, "A pass was not ended.");
    }
    return mt_recording_log(play.recorder, "", (mote_event){.kind = MOTE_EVENT_SUBMIT});
}
