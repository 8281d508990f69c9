// Keeps the pools' sources in one texture, a line to a texel. Each starts a row.
#include "gpu.h"

#define ROW 2048 // lines

static uint32_t rows_of(const mt_source *source) {
    return (source->line_count + ROW - 1) / ROW;
}

// With no rows it is one texel, which is never read.
static mote_status resize(mt_device *device, uint32_t rows) {
    mt_sent_sources *sent = &device->sources;
    const mote_texture made = mote_texture_create(
        device->gpu, MOTE_TEXTURE(.name = "particle sources", .width = rows ? ROW : 1,
                                  .height = rows ? rows : 1, .format = MOTE_FORMAT_RGBA32_UINT));
    MOTE_TRY(mote_owner_take(device->owner, made.id));
    const mote_status status =
        sent->rows ? mote_texture_copy(made, NULL, sent->texture,
                                       MOTE_REGION(.width = ROW, .height = sent->rows))
                   : MOTE_OK;
    mote_texture_destroy(status == MOTE_OK ? sent->texture : made);
    MOTE_TRY(status);
    sent->texture = made;
    sent->rows = rows;
    return MOTE_OK;
}

static mote_status send(mt_device *device, const mt_source *source, uint32_t row, uint32_t most) {
    const mt_sent_sources *sent = &device->sources;
    const uint32_t end = sent->heap.end, spare = sent->rows ? end + end / 2 : end;
    MOTE_TRY(end > sent->rows ? resize(device, spare < most ? spare : most) : MOTE_OK);
    const uint32_t whole = source->line_count / ROW, rest = source->line_count % ROW;
    if (whole) {
        MOTE_TRY(mote_texture_write(sent->texture,
                                    MOTE_REGION(.y = row, .width = ROW, .height = whole),
                                    source->lines, (size_t)whole * ROW * sizeof(mt_line)));
    }
    return rest ? mote_texture_write(sent->texture,
                                     MOTE_REGION(.y = row + whole, .width = rest, .height = 1),
                                     source->lines + (size_t)whole * ROW, rest * sizeof(mt_line))
                : MOTE_OK;
}

mote_status mt_place_source(mt_pools *pools, mt_held_source *held) {
    mt_device *device = pools->device;
    const mote_device_info *info = mote_renderer_get_info(device->gpu);
    if (!info) {
        return mote_error_status();
    }
    const uint32_t most = info->max_texture_size;
    const uint32_t row = mt_heap_take(&device->sources.heap, rows_of(held->source), most);
    if (row == UINT32_MAX) {
        return mt_source_refuse(held->source, MOTE_ERROR_LIMIT,
                                "does not fit: this device holds %u MiB of a world's sources.",
                                most / (uint32_t)((1 << 20) / (ROW * sizeof(mt_line))));
    }
    held->line = row * ROW;
    const mote_status status = send(device, held->source, row, most);
    if (status != MOTE_OK) {
        mt_drop_source(pools, held);
    }
    return status;
}

void mt_drop_source(mt_pools *pools, const mt_held_source *held) {
    mt_device *device = pools->device;
    mt_heap_give(&device->sources.heap, &device->allocator, held->line / ROW,
                 rows_of(held->source));
}

mote_status mt_bind_sources(mt_device *device, mote_shader shader) {
    const mote_reflection *reflection = mote_shader_reflection(shader);
    for (uint32_t i = 0; reflection && i < reflection->binding_count; i++) {
        if (strcmp(reflection->bindings[i]->name, "emitter_sources") == 0) {
            MOTE_TRY(device->sources.texture.id ? MOTE_OK : resize(device, 0));
            return mote_shader_set_texture(shader, "emitter_sources", device->sources.texture);
        }
    }
    return MOTE_OK;
}
