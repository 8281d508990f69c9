// Plays instances, and changes them.
#include "effect/palette.h"
#include "effect/sources.h"
#include "effect/world.h"
#include "particles/emitter.h"

#include <mote/text.h>

#include <string.h>

#define FASTEST 1000

mote_status mt_instance_find(mote_instance handle, mt_instance **instance) {
    *instance = NULL;
    if (!handle.id) {
        return MOTE_OK;
    }
    const mt_world *world = mt_world_find((mote_world){handle.id});
    if (!world) {
        return mote_error_status();
    }
    *instance = mt_instance_at(&world->pools, handle.row);
    return MOTE_OK;
}

// For calls that give no status.
static mt_instance *playing(mote_instance handle) {
    mt_instance *instance = NULL;
    return mote_alive(handle.id) && mt_instance_find(handle, &instance) == MOTE_OK ? instance
                                                                                   : NULL;
}

mt_emitter *mt_emitter_named(mt_instance *instance, const char *name) {
    mote_names names = {.given = name ? name : ""};
    for (uint32_t i = 0; i < instance->design->count; i++) {
        if (!name || strcmp(instance->design->recipes[i]->name, name) == 0) {
            return &instance->emitters[i];
        }
    }
    for (uint32_t i = 0; i < instance->design->count; i++) {
        mote_names_add(&names, instance->design->recipes[i]->name);
    }
    mote_fail(MOTE_ERROR_NOT_FOUND, "The effect has no emitter '%s'. %s", names.given,
              mote_names_hint(&names));
    return NULL;
}

mote_status mt_set_part(mt_emitter *emitter, mt_part_kind kind, uint32_t index, const void *part) {
    mote_emitter_settings settings;
    mote_field field;
    switch (kind) {
    case MT_PART_SETTINGS:
        settings = *(const mote_emitter_settings *)part;
        settings.source = emitter->recipe->settings.source;
        return mt_set_settings(emitter, &settings);
    case MT_PART_TRIGGER:
        return mt_set_trigger(emitter, part);
    case MT_PART_FIELD:
        field = *(const mote_field *)part;
        field.source = emitter->recipe->fields[index].source;
        return mt_set_field(emitter, index, &field);
    case MT_PART_COLLIDER:
        return mt_set_collider(emitter, index, part, false);
    default:
        return mt_set_look(emitter, part);
    }
}

static mote_status set_look(mt_emitter *emitter, const mt_slot *slot, mote_value value) {
    const mt_instance *instance = mt_instance_of(emitter);
    mt_world *world = mt_world_find((mote_world){instance->pools->id});
    mote_look look = emitter->recipe->look;
    mt_image_file file = emitter->recipe->image;
    char path[MT_PATH_SIZE] = "";
    MOTE_TRY(mt_slot_set(slot, slot->kind == MT_PART_IMAGE ? (void *)path : &look, value));
    if (slot->kind == MT_PART_IMAGE) {
        look.image = (mote_texture){0};
        MOTE_TRY(mt_world_dress(world, instance->design,
                                mt_effect_find((mote_effect){slot->effect}), path, &look, &file));
    } else if (look.layer != emitter->recipe->look.layer && world->graphics) {
        MOTE_TRY(world->graphics->take_look(world, &look, &file));
    }
    MOTE_TRY(mt_make_own(emitter));
    emitter->recipe->image = file;
    return mt_set_look(emitter, &look);
}

static bool is_palette(const mt_slot *slot) {
    return slot->kind == MT_PART_EXPOSURE && slot->place.offset == offsetof(mt_exposure, palette);
}

static mote_status read_slot(const mt_instance *instance, mote_effect_slot given, mt_slot *slot) {
    MOTE_TRY(mt_slot_read(given, slot));
    if (slot->effect != instance->design->source) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "That slot is of the %s, which the instance does not play.",
                         mote_object_label(slot->effect));
    }
    if (slot->track) {
        return mt_refuse_tracked(slot->track);
    }
    if ((!mt_is_of_emitter(slot->kind) && !is_palette(slot)) || !slot->live) {
        return mote_fail(MOTE_ERROR_STATE, "An instance cannot have its own '%s': %s.",
                         slot->place.param->name,
                         !mt_is_of_emitter(slot->kind) ? "only a scene uses that"
                                                       : "that cannot change while running");
    }
    if (slot->kind == MT_PART_PROGRAM && slot->place.param->type == MOTE_PARAM_FILE) {
        return mote_fail(MOTE_ERROR_STATE,
                         "An instance cannot have its own '%s': all share a program's textures.",
                         slot->place.param->name);
    }
    return MOTE_OK;
}

static mote_status set(mt_instance *instance, mote_effect_slot given, mote_value value) {
    mt_slot slot;
    MOTE_TRY(read_slot(instance, given, &slot));
    if (is_palette(&slot)) {
        mt_exposure exposure = {0};
        MOTE_TRY(mt_slot_set(&slot, &exposure, value));
        return mt_recolor_instance(instance, &exposure.palette);
    }
    mt_emitter *emitter = &instance->emitters[slot.emitter];
    if (slot.kind == MT_PART_SOURCE) {
        return mt_set_source_slot(emitter, &slot, value);
    }
    if (slot.kind == MT_PART_PROGRAM) {
        return mt_set_uniform(emitter, slot.index, value);
    }
    const mt_recipe *recipe = emitter->recipe;
    union {
        mote_emitter_settings settings;
        mote_trigger trigger;
        mote_field field;
        mote_collider collider;
    } part;
    if (slot.kind == MT_PART_SETTINGS) {
        part.settings = recipe->settings;
    } else if (slot.kind == MT_PART_TRIGGER) {
        part.trigger = recipe->trigger;
    } else if (slot.kind == MT_PART_FIELD) {
        part.field = recipe->fields[slot.index];
    } else if (slot.kind == MT_PART_COLLIDER) {
        part.collider = recipe->colliders[slot.index];
    } else {
        return set_look(emitter, &slot, value);
    }
    MOTE_TRY(mt_slot_set(&slot, &part, value));
    return mt_set_part(emitter, slot.kind, slot.index, &part);
}

static mote_status check_tint(mote_color tint) {
    if (!(tint.r >= 0 && tint.g >= 0 && tint.b >= 0 && tint.a >= 0 &&
          tint.r + tint.g + tint.b + tint.a < 1e9f)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The tint is %g, %g, %g, %g; expected finite numbers from 0.", tint.r,
                         tint.g, tint.b, tint.a);
    }
    return MOTE_OK;
}

static mote_status check_speed(float speed) {
    return speed >= 0 && speed <= FASTEST
               ? MOTE_OK
               : mote_fail(MOTE_ERROR_ARGUMENT, "The speed is %g; expected 0 to %d.", speed,
                           FASTEST);
}

// Whether it does more than move and scale evenly.
static bool turns(const mote_transform *transform) {
    const mote_vec3 x = transform->x, y = transform->y, z = transform->z;
    return x.y != 0 || x.z != 0 || y.x != 0 || y.z != 0 || z.x != 0 || z.y != 0 || x.x != y.y ||
           y.y != z.z || x.x < 0;
}

static bool reports(const mote_play_desc *desc) {
    return desc->report_collisions || desc->report_deaths || desc->report_raised;
}

static mote_status read_play(mote_play_desc *desc, const mote_play_desc *given,
                             mote_transform *transform) {
    MOTE_TRY(mote_desc_read(desc, sizeof *desc, given, "mote_play_desc"));
    const mote_color tint = desc->tint;
    if (tint.r == 0 && tint.g == 0 && tint.b == 0 && tint.a == 0) {
        desc->tint = (mote_color){1, 1, 1, 1};
    }
    desc->speed = desc->speed == 0 ? 1 : desc->speed;
    const float scale = desc->scale == 0 ? 1 : desc->scale;
    *transform = desc->transform ? *desc->transform
                                 : mote_transform_of(desc->position, desc->rotation,
                                                     (mote_vec3){scale, scale, scale});
    if (desc->override_count > 0 && !desc->overrides) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "A play has %zu overrides, but 'overrides' is NULL.",
                         desc->override_count);
    }
    if (desc->report_from && !reports(desc)) {
        return mote_fail(
            MOTE_ERROR_ARGUMENT,
            "'report_from' needs 'report_collisions', 'report_deaths' or 'report_raised' too.");
    }
    MOTE_TRY(check_tint(desc->tint));
    MOTE_TRY(check_speed(desc->speed));
    return mt_transform_check(transform);
}

mote_status mt_ask_for_events(mt_instance *instance, const mote_play_desc *desc) {
    mt_pools *pools = instance->pools;
    if (!pools->events.items) {
        pools->events.items = mote_allocate(&pools->memory.allocator, pools->events.capacity,
                                            sizeof(mote_particle_event));
    }
    const mt_emitter *only =
        desc->report_from ? mt_emitter_named(instance, desc->report_from) : NULL;
    if (!pools->events.items || (desc->report_from && !only)) {
        return mote_error_status();
    }
    instance->reports_collisions = desc->report_collisions;
    instance->reports_deaths = desc->report_deaths;
    instance->reports_raised = desc->report_raised;
    for (uint32_t i = 0; i < instance->design->count; i++) {
        instance->emitters[i].reports = !only || only == &instance->emitters[i];
    }
    return MOTE_OK;
}

static mote_status set_up(mt_instance *instance, const mote_play_desc *desc) {
    instance->tint = desc->tint;
    instance->speed = desc->speed;
    instance->layer = desc->layer;
    instance->kept = desc->keep;
    for (size_t i = 0; i < desc->override_count; i++) {
        MOTE_TRY(set(instance, desc->overrides[i].slot, desc->overrides[i].value));
    }
    MOTE_TRY(reports(desc) ? mt_ask_for_events(instance, desc) : MOTE_OK);
    return mt_instance_admit(instance);
}

static mote_status play(mote_world handle, mote_effect source, const mote_play_desc *given,
                        uint64_t *row) {
    mt_world *world = mt_world_find(handle);
    const mt_effect *effect = world ? mt_effect_find(source) : NULL;
    if (!effect) {
        return mote_error_status();
    }
    mote_play_desc desc = {0};
    mote_transform transform;
    MOTE_TRY(read_play(&desc, given, &transform));
    const mote_transform frame = transform_join(&transform, &world->pools.basis);
    mt_design *design = mt_world_load(world, effect);
    mt_instance *instance = design ? mt_instance_create(&world->pools, design, &frame,
                                                        desc.seed ? desc.seed : effect->seed)
                                   : NULL;
    if (!instance) {
        return mote_error_status();
    }
    instance->turned = turns(&transform);
    *row = instance->row;
    const mote_status status = set_up(instance, &desc);
    if (status != MOTE_OK) {
        mt_instance_remove(instance);
    }
    return status;
}

mote_instance mote_world_play(mote_world world, mote_effect effect, const mote_play_desc *desc) {
    uint64_t row = 0;
    const mote_status status = play(world, effect, desc, &row);
    return status == MOTE_OK ? (mote_instance){world.id, row}
                             : (mote_instance){mote_object_finish(0, status)};
}

static mote_status send(mote_instance handle, const mote_transform *transform, bool jumps) {
    mt_instance *instance;
    MOTE_TRY(mt_instance_find(handle, &instance));
    if (!instance) {
        return MOTE_OK;
    }
    MOTE_TRY(mt_transform_check(transform));
    instance->target = transform_join(transform, &instance->pools->basis);
    instance->turned |= turns(transform);
    if (!instance->opened) {
        instance->frame = instance->target;
    }
    instance->moved = !transform_equals(&instance->frame, &instance->target);
    instance->jumped =
        instance->moved && (instance->jumped || jumps || instance->paused || instance->speed == 0);
    if (instance->moved || !instance->opened) {
        mt_bounds_follow(instance, 0, 0);
    }
    return MOTE_OK;
}

mote_status mote_instance_move(mote_instance instance, mote_transform transform) {
    return send(instance, &transform, false);
}

mote_status mote_instance_teleport(mote_instance instance, mote_transform transform) {
    return send(instance, &transform, true);
}

mote_status mote_instance_set_tint(mote_instance handle, mote_color tint) {
    mt_instance *instance;
    MOTE_TRY(mt_instance_find(handle, &instance));
    if (instance) {
        MOTE_TRY(check_tint(tint));
        instance->tint = tint;
    }
    return MOTE_OK;
}

mote_status mote_instance_set_speed(mote_instance handle, float speed) {
    mt_instance *instance;
    MOTE_TRY(mt_instance_find(handle, &instance));
    if (instance) {
        MOTE_TRY(check_speed(speed));
        instance->speed = speed;
    }
    return MOTE_OK;
}

mote_status mote_instance_set_paused(mote_instance handle, bool paused) {
    mt_instance *instance;
    MOTE_TRY(mt_instance_find(handle, &instance));
    if (instance) {
        instance->paused = paused;
    }
    return MOTE_OK;
}

mote_status mote_instance_set(mote_instance handle, mote_effect_slot slot, mote_value value) {
    mt_instance *instance;
    MOTE_TRY(mt_instance_find(handle, &instance));
    return instance ? set(instance, slot, value) : MOTE_OK;
}

mote_status mote_instance_set_source(mote_instance handle, const char *name, mote_source source) {
    mt_instance *instance;
    MOTE_TRY(mt_instance_find(handle, &instance));
    return instance ? mt_set_named_source(instance, name, source) : MOTE_OK;
}

mote_status mote_instance_emit(mote_instance handle, const char *name, const mote_emit_desc *desc) {
    mt_instance *instance;
    MOTE_TRY(mt_instance_find(handle, &instance));
    if (!instance) {
        return MOTE_OK;
    }
    mt_emitter *emitter = mt_emitter_named(instance, name);
    return emitter ? mt_emit(emitter, desc) : mote_error_status();
}

mote_status mote_instance_stop(mote_instance handle) {
    mt_instance *instance;
    MOTE_TRY(mt_instance_find(handle, &instance));
    if (instance) {
        // Its opening bursts, and the trail to where it was last sent, are still to come.
        instance->stopping = true;
        instance->stopped |= instance->opened && (!instance->moved || instance->jumped);
    }
    return MOTE_OK;
}

mote_status mote_instance_kill(mote_instance handle) {
    mt_instance *instance;
    MOTE_TRY(mt_instance_find(handle, &instance));
    if (instance) {
        mt_instance_remove(instance);
    }
    return MOTE_OK;
}

bool mote_instance_is_done(mote_instance handle) {
    return !playing(handle);
}

mote_bounds mote_instance_bounds(mote_instance handle) {
    const mt_instance *instance = playing(handle);
    return instance ? mt_bounds_of(instance) : (mote_bounds){0};
}

mote_world_counts mote_instance_count(mote_instance handle) {
    mt_instance *instance = playing(handle);
    if (!instance) {
        return (mote_world_counts){0};
    }
    mt_pools_count(instance->pools, instance);
    return (mote_world_counts){1, .alive = instance->alive, .dropped = instance->dropped};
}

mote_status mote_instance_read_wait(mote_instance handle, const char *name,
                                    mote_particle *particles, size_t capacity, size_t *count) {
    mt_instance *instance;
    MOTE_TRY(mt_instance_find(handle, &instance));
    if (instance) {
        return mt_read_particles(mt_emitter_named(instance, name), particles, capacity, count);
    }
    if (count) {
        *count = 0;
    }
    return MOTE_OK;
}
