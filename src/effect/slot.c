// Finds a parameter's part once, and then sets and checks that part alone.
#include "effect/sources.h"
#include "effect/tracks.h"
#include "params/param_value.h"
#include "params/place.h"

#include <string.h>

typedef union any_part {
    mote_emitter_settings settings;
    mote_trigger trigger;
    mote_look look;
    char image[MT_PATH_SIZE];
    mote_field field;
    mote_collider collider;
} any_part;

mote_status mt_part_check(mt_part_kind kind, const void *part) {
    any_part read;
    switch (kind) {
    case MT_PART_CAMERA:
        return mt_camera_check(part);
    case MT_PART_SETTINGS:
        return mt_emitter_settings_read(&read.settings, part);
    case MT_PART_FIELD:
        return mt_field_read(&read.field, part);
    case MT_PART_COLLIDER:
        return mt_collider_read(&read.collider, part);
    default:
        return MOTE_OK;
    }
}

static mote_status find(const mt_effect *effect, const char *name, mote_param_place *place) {
    if (!mt_effect_has_emitters(effect)) {
        mote_fail(MOTE_ERROR_UNSUPPORTED,
                  "The %s is not one of emitters, so it has no slots of its own. Make a scene of "
                  "it, and call mote_scene_find_slot.",
                  mote_object_label(effect->id));
        return MOTE_ERROR_UNSUPPORTED;
    }
    return mote_params_find(&effect->table, name, place);
}

mote_effect_slot mote_effect_find(mote_effect handle, const char *name) {
    const mt_effect *effect = mt_effect_find(handle);
    mote_param_place place;
    if (!effect || find(effect, name, &place) != MOTE_OK) {
        return (mote_effect_slot){mote_object_finish(0, mote_error_status())};
    }
    mote_effect_slot slot = {handle.id};
    memcpy(slot.rows, place.rows, sizeof slot.rows);
    return slot;
}

mote_status mt_slot_read(mote_effect_slot slot, mt_slot *out) {
    const mt_effect *effect = mt_effect_find((mote_effect){slot.id});
    if (!effect ||
        !mt_params_follow(effect->parts ? &effect->table : NULL, slot.rows, &out->place)) {
        return mote_error_status();
    }
    const mt_part part = mt_effect_part_at(effect, out->place.offset);
    out->effect = slot.id;
    out->kind = part.kind;
    out->emitter = part.emitter;
    out->index = part.kind == MT_PART_PROGRAM
                     ? (uint32_t)(out->place.param -
                                  effect->emitters[part.emitter].program->uniforms.table.params)
                     : part.index;
    out->live = out->place.param->live;
    out->track = mt_track_at(effect->tracks, out->place.offset);
    out->place.offset -= part.offset;
    return mt_param_describe(&out->place, &out->size);
}

mote_status mt_slot_set(const mt_slot *slot, void *part, mote_value value) {
    void *field = (char *)part + slot->place.offset;
    any_part old;
    memcpy(&old, field, slot->size);
    MOTE_TRY(mt_param_set(&slot->place, field, value));
    const mote_status status = mt_part_check(slot->kind, part);
    if (status != MOTE_OK) {
        memcpy(field, &old, slot->size);
    }
    return status;
}
