// Changes an emitter of one instance, which then has recipes of its own.
#include "pools.h"

#include "particles/commons/commons.h"

#include <string.h>

#define MOST_WAITING 4096
#define MOST_LISTED (1 << 24)

size_t mt_own_size_in_memory(const mt_recipe *recipe) {
    return sizeof(mt_own) + recipe->collider_count * sizeof(mote_collider) +
           mt_recipe_arrays_size(recipe) + recipe->field_count * sizeof(mote_vec3);
}

static void take_pose(mt_own *own) {
    const mt_recipe *recipe = &own->recipe;
    own->position = recipe->settings.position;
    own->unsettled = false;
    mt_recipe_raise_solver(&own->recipe);
    for (uint32_t i = 0; i < recipe->field_count; i++) {
        own->pose.centers[i] = recipe->fields[i].center;
    }
    memcpy(own->pose.colliders, recipe->colliders, recipe->collider_count * sizeof(mote_collider));
}

static mote_status copy_recipe(mt_emitter *self) {
    const mt_recipe *shared = self->recipe;
    mt_own *own = mt_recycler_take(&mt_pools_of(self)->memory, mt_own_size_in_memory(shared));
    if (!own) {
        return MOTE_ERROR_MEMORY;
    }
    own->pose.colliders = (mote_collider *)(own + 1);
    char *arrays = (char *)(own->pose.colliders + shared->collider_count);
    own->pose.centers = (mote_vec3 *)(arrays + mt_recipe_arrays_size(shared));
    mt_recipe_copy(&own->recipe, arrays, shared);
    own->recipe.own = true;
    take_pose(own);
    self->recipe = &own->recipe;
    mt_census_begin(self);
    return MOTE_OK;
}

void mt_release_own(mt_emitter *self) {
    mt_own *own = mt_own_of(self);
    if (!own) {
        return;
    }
    mt_recycler *memory = &mt_pools_of(self)->memory;
    const mt_waiting *waiting = &own->waiting;
    self->recipe = mt_instance_of(self)->design->recipes[own->recipe.index];
    mt_recycler_give(memory, waiting->calls, waiting->capacity * sizeof *waiting->calls);
    mt_recycler_give(memory, waiting->listed, waiting->listed_capacity * sizeof *waiting->listed);
    mt_recycler_give(memory, own, mt_own_size_in_memory(self->recipe));
}

mote_status mt_make_own(mt_emitter *self) {
    if (self->recipe->own) {
        return MOTE_OK;
    }
    mt_emitter *root = mt_root_of(self);
    for (mt_emitter *member = root; member < mt_end_of(root); member++) {
        if (copy_recipe(member) != MOTE_OK) {
            while (member > root) {
                mt_release_own(--member);
            }
            return MOTE_ERROR_MEMORY;
        }
    }
    mt_own_of(root)->reach = mt_pools_of(self)->single ? 0 : mt_family_reach(root);
    mt_instance_of(self)->changed = mt_pools_of(self)->changed = true;
    return MOTE_OK;
}

void mt_rewind(mt_emitter *root) {
    mt_pools *pools = mt_pools_of(root);
    for (mt_emitter *self = root; self < mt_end_of(root); self++) {
        mt_own *own = mt_own_of(self);
        self->time = self->carry = 0;
        self->trail_since = self->empty_at = 0;
        self->steps = self->next_id = self->trail_head = 0;
        self->in_use = false;
        self->stage = MT_UNOPENED;
        if (own) {
            own->velocity = (mote_vec3){0};
            own->travelled = own->unplanned = 0;
            own->state.counts = (mote_emitter_counts){0};
            own->waiting.done = 0;
            own->census = (mt_census){.serial = own->census.serial + 1};
        }
        pools->simulator->clear(self);
    }
    if (mt_has_commons(mt_instance_of(root))) {
        mt_commons_rewind(root);
    }
    mt_instance_of(root)->pending = pools->pending = true;
    pools->version++;
}

void mt_take_poses(const mt_emitter *root) {
    for (const mt_emitter *self = root; self < mt_end_of(root); self++) {
        take_pose(mt_own_of(self));
    }
}

mote_status mt_reset(mt_emitter *root) {
    mt_rewind(root);
    mt_take_poses(root);
    for (mt_emitter *self = root; self < mt_end_of(root); self++) {
        mt_own *own = mt_own_of(self);
        own->waiting.count = own->waiting.listed_count = 0;
    }
    return mt_own_of(root)->watched ? mt_open(root) : MOTE_OK;
}

bool mt_has_waiting(const mt_emitter *root) {
    bool any = false;
    for (const mt_emitter *self = root; root->recipe->own && self < mt_end_of(root); self++) {
        any = any || mt_own_of(self)->waiting.count > 0;
    }
    return any;
}

static bool is_running(const mt_emitter *self) {
    return mt_root_of(self)->stage == MT_RUNNING;
}

void mt_note_change(const mt_emitter *self) {
    mt_emitter *root = mt_root_of(self);
    root->stage = root->stage == MT_OPENED ? MT_OUTDATED : root->stage;
}

// `pushes` says that something now moves among its particles.
static void follow_change(const mt_emitter *self, unsigned what, bool pushes) {
    mt_recipe_update(self->recipe, what);
    mt_note_change(self);
    mt_bounds_follow_change(mt_root_of(self), pushes);
}

// These three mend a part that was written, and say whether it pushes. With `jumps`, it is at once
// where it was put.

static bool accept_settings(mt_own *own, bool jumps) {
    mote_emitter_settings *settings = &own->recipe.settings;
    const mt_held_source *held = own->recipe.source;
    mt_emitter_settings_mend(settings);
    if (settings->shape >= MOTE_EMIT_IMAGE) {
        settings->shape = held ? (mote_emitter_shape)(MOTE_EMIT_IMAGE + (int)held->source->kind)
                               : MOTE_EMIT_POINT;
    }
    own->position = jumps ? settings->position : own->position;
    return own->recipe.generation == 0 && settings->inherit_velocity != 0 &&
           !vec3_equals(own->position, settings->position);
}

static bool accept_fields(mt_own *own, bool jumps) {
    bool pushes = false;
    for (uint32_t i = 0; i < own->recipe.field_count; i++) {
        mote_field *field = &own->recipe.fields[i];
        mote_vec3 *center = &own->pose.centers[i];
        mt_field_mend(field);
        *center = jumps ? field->center : *center;
        const bool travels =
            field->type == MOTE_FIELD_RADIAL && !vec3_equals(*center, field->center);
        own->unsettled |= travels;
        pushes |= travels || mt_force_pull(&own->recipe.around.forces[i]).rate > 0;
    }
    return pushes;
}

static bool accept_colliders(mt_own *own, bool jumps) {
    for (uint32_t i = 0; i < own->recipe.collider_count; i++) {
        mt_collider_mend(&own->recipe.colliders[i]);
        if (jumps) {
            own->pose.colliders[i] = own->recipe.colliders[i];
        }
    }
    own->unsettled = true;
    return own->recipe.collider_count > 0;
}

void mt_end_change(mt_emitter *self, unsigned what) {
    mt_own *own = mt_own_of(self);
    const mt_emitter *root = mt_root_of(self);
    // An animation's things travel through the prewarm too, from where it opens.
    const bool jumps = !is_running(self) && !root->recipe->animated;
    bool pushes = what & MT_CHANGED_SETTINGS && accept_settings(own, jumps);
    pushes |= what & MT_CHANGED_FIELDS && accept_fields(own, jumps);
    pushes |= what & MT_CHANGED_COLLIDERS && accept_colliders(own, jumps && !mt_has_waiting(root));
    follow_change(self, what, pushes);
}

// Replaces a part of its recipe.
static mote_status replace(mt_emitter *self, void *part, const void *given, size_t size,
                           bool pushes) {
    if (memcmp(part, given, size) == 0) {
        return MOTE_OK;
    }
    memcpy(part, given, size);
    mt_recipe_raise_solver(self->recipe);
    follow_change(self, MT_CHANGED_ALL, pushes);
    return MOTE_OK;
}

// Call `replace` next, with its handle. What it pointed to stays until the next sweep.
static void point_to_source(mt_emitter *self, mt_held_source **place, mt_held_source *held) {
    if (*place != held) {
        if (held) {
            held->used = true;
        }
        mt_sweep_sources(mt_pools_of(self));
        *place = held;
    }
}

static mote_status replace_settings(mt_emitter *self, const mote_emitter_settings *settings,
                                    bool teleport) {
    mt_held_source *source = self->recipe->source;
    MOTE_TRY(mt_hold_shape(mt_pools_of(self), settings, self->recipe->settings.source, &source));
    MOTE_TRY(mt_make_own(self));
    point_to_source(self, &self->recipe->source, source);
    mote_emitter_settings *old = &self->recipe->settings;
    const bool flings = !teleport && settings->inherit_velocity != 0 &&
                        !vec3_equals(settings->position, old->position);
    if (teleport) {
        mt_own_of(self)->position = settings->position;
    }
    return replace(self, old, settings, sizeof *old, flings);
}

mote_status mt_set_settings(mt_emitter *self, const mote_emitter_settings *given) {
    const mote_emitter_settings *old = &self->recipe->settings;
    mote_emitter_settings settings;
    MOTE_TRY(mt_emitter_settings_read(&settings, given));
    MOTE_TRY(mote_params_check_live(mote_emitter_table(), old, &settings));
    return replace_settings(self, &settings,
                            !is_running(self) && !vec3_equals(settings.position, old->position));
}

mote_status mt_set_position(mt_emitter *self, mote_vec3 position, bool teleport) {
    mote_emitter_settings settings = self->recipe->settings;
    MOTE_TRY(mote_params_set(mote_emitter_table(), &settings, "position",
                             MOTE_FLOATS(position.x, position.y, position.z)));
    return replace_settings(self, &settings, teleport);
}

mote_status mt_set_shape_source(mt_emitter *self, mote_source source) {
    const mt_source *found = mt_source_find(source);
    if (!found) {
        return mote_error_status();
    }
    mote_emitter_settings settings = self->recipe->settings;
    settings.source = source;
    settings.shape = (mote_emitter_shape)(MOTE_EMIT_IMAGE + (int)found->kind);
    return replace_settings(self, &settings, false);
}

mote_status mt_set_trigger(mt_emitter *self, const mote_trigger *given) {
    mote_trigger trigger;
    MOTE_TRY(mote_params_read(mote_trigger_table(), &trigger, given));
    MOTE_TRY(mt_make_own(self));
    return replace(self, &self->recipe->trigger, &trigger, sizeof trigger, false);
}

mote_status mt_set_look(mt_emitter *self, const mote_look *given) {
    mote_look look;
    MOTE_TRY(mote_params_read(mote_look_table(), &look, given));
    MOTE_TRY(mote_params_check_live(mote_look_table(), &self->recipe->look, &look));
    MOTE_TRY(mt_make_own(self));
    return replace(self, &self->recipe->look, &look, sizeof look, false);
}

mote_status mt_set_uniform(mt_emitter *self, uint32_t row, mote_value value) {
    MOTE_TRY(mt_make_own(self));
    MOTE_TRY(mt_program_set_value(self->recipe->program, self->recipe->values, row, value));
    mt_note_change(self);
    return MOTE_OK;
}

mote_status mt_set_param(mt_emitter *self, const mote_program_param *param) {
    uint32_t row = 0;
    bool is_texture = false;
    MOTE_TRY(mt_program_accept(self->recipe->program, param, &row, &is_texture));
    MOTE_TRY(is_texture ? MOTE_OK : mt_set_uniform(self, row, param->value));
    mt_note_change(self);
    return MOTE_OK;
}

static mote_status check_index(const mt_emitter *self, const char *what, size_t index,
                               uint32_t count) {
    if (index >= count) {
        return mote_fail(MOTE_ERROR_NOT_FOUND,
                         "The emitter '%s' has no %s %zu: it has %u, counted from 0.",
                         self->recipe->name ? self->recipe->name : "", what, index, count);
    }
    return MOTE_OK;
}

mote_status mt_set_field(mt_emitter *self, size_t index, const mote_field *given) {
    MOTE_TRY(check_index(self, "field", index, self->recipe->field_count));
    mote_field field;
    MOTE_TRY(mt_field_read(&field, given));
    const mote_field *old = &self->recipe->fields[index];
    if (field.type != old->type || field.sample != old->sample ||
        field.sample_all != old->sample_all) {
        return mote_fail(MOTE_ERROR_STATE,
                         "Field %zu of the emitter is '%s'. Its type and functions cannot change, "
                         "as they would to those of '%s'.",
                         index, old->name, field.name);
    }
    MOTE_TRY(mote_params_check_live(mote_field_table(field.type), old, &field));
    const bool travels = field.type == MOTE_FIELD_RADIAL && !vec3_equals(field.center, old->center);
    mt_held_source *source = self->recipe->field_sources[index];
    MOTE_TRY(mt_hold_field(mt_pools_of(self), &field, old->source, &source));
    MOTE_TRY(mt_make_own(self));
    mt_own *own = mt_own_of(self);
    point_to_source(self, &own->recipe.field_sources[index], source);
    own->unsettled |= travels;
    if (!is_running(self)) {
        own->pose.centers[index] = field.center;
    }
    const bool draws = mt_force_pull(&own->recipe.around.forces[index]).rate > 0;
    return replace(self, &own->recipe.fields[index], &field, sizeof field, travels || draws);
}

mote_status mt_set_collider(mt_emitter *self, size_t index, const mote_collider *given,
                            bool teleport) {
    MOTE_TRY(check_index(self, "collider", index, self->recipe->collider_count));
    mote_collider collider;
    MOTE_TRY(mt_collider_read(&collider, given));
    MOTE_TRY(mt_make_own(self));
    mt_own *own = mt_own_of(self);
    own->unsettled = true;
    if (teleport || (!is_running(self) && !mt_has_waiting(mt_root_of(self)))) {
        own->pose.colliders[index] = collider;
    }
    return replace(self, &own->recipe.colliders[index], &collider, sizeof collider, true);
}

static mote_status read_emit(mote_emit_desc *desc, const mote_emit_desc *given) {
    MOTE_TRY(mote_desc_read(desc, sizeof *desc, given, "mote_emit_desc"));
    desc->each = desc->each ? desc->each : 1;
    if ((desc->births && desc->count > MOST_LISTED) || desc->count > UINT32_MAX / desc->each) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "A call to emit has %zu births of %u each; the limits are %d in a list, "
                         "and %u particles.",
                         desc->count, desc->each, MOST_LISTED, UINT32_MAX);
    }
    for (size_t i = 0; desc->births && i < desc->count; i++) {
        const mote_birth *birth = &desc->births[i];
        const mote_color color = birth->color;
        if (!isfinite(vec3_dot(birth->position, birth->position) +
                      vec3_dot(birth->velocity, birth->velocity) + birth->size + color.r + color.g +
                      color.b + color.a) ||
            birth->size < 0) {
            return mote_fail(MOTE_ERROR_ARGUMENT,
                             "Birth %zu of the list has a number that is not finite, or a size "
                             "below 0.",
                             i);
        }
    }
    return MOTE_OK;
}

static void add_list(mt_emitter *self, const mote_emit_desc *desc, mt_waiting_call *call) {
    mt_waiting *waiting = &mt_own_of(self)->waiting;
    mt_listed_birth *list = waiting->listed + waiting->listed_count;
    for (size_t i = 0; i < desc->count; i++) {
        const mote_birth *birth = &desc->births[i];
        const mote_color c = birth->color;
        const bool colored = c.r != 0 || c.g != 0 || c.b != 0 || c.a != 0;
        const uint32_t color = color_pack(c);
        list[i] = (mt_listed_birth){birth->position, birth->size, birth->velocity,
                                    color ? color : colored};
        self->sized |= birth->size > 0;
    }
    call->first_listed = waiting->listed_count;
    call->group = desc->each;
    waiting->listed_count += desc->count;
    if (!desc->scatter) {
        call->births.shape = MOTE_EMIT_POINT;
        call->births.source = NULL;
        call->births.speed = (mote_interval){0};
    }
    mt_bounds_add_births(mt_instance_of(self), list, desc->count);
}

mote_status mt_emit(mt_emitter *self, const mote_emit_desc *given) {
    mote_emit_desc desc = {0};
    MOTE_TRY(read_emit(&desc, given));
    MOTE_TRY(mt_make_own(self));
    mt_instance *instance = mt_instance_of(self);
    mt_pools *pools = instance->pools;
    mt_own *own = mt_own_of(self);
    mt_waiting *waiting = &own->waiting;
    const bool at_once = pools->single && !pools->renderer;
    if (waiting->count == MOST_WAITING && !at_once) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "The emitter has %d calls to emit waiting, which is the limit: record a "
                         "step, even of 0 seconds, or give the births as one list.",
                         MOST_WAITING);
    }
    MOTE_TRY(waiting->count == MOST_WAITING ? mt_family_step(mt_root_of(self), 0, 0) : MOTE_OK);
    MOTE_TRY(mt_recycler_reserve(&pools->memory, &waiting->calls, &waiting->capacity,
                                 waiting->count + 1, sizeof *waiting->calls));
    MOTE_TRY(mt_recycler_reserve(&pools->memory, &waiting->listed, &waiting->listed_capacity,
                                 waiting->listed_count + (desc.births ? desc.count : 0),
                                 sizeof *waiting->listed));
    mt_waiting_call *call = &waiting->calls[waiting->count++];
    *call = (mt_waiting_call){own->recipe.births, (uint32_t)desc.count * desc.each, 1, SIZE_MAX};
    if (!mt_is_local(self)) {
        call->births.frame = transform_join(&instance->target, &call->births.frame);
        call->births.velocity = vec3_scale(own->velocity, call->births.inherit_velocity);
    }
    if (desc.births && desc.count) {
        add_list(self, &desc, call);
    }
    instance->pending = pools->pending = true;
    return at_once ? mt_open(mt_root_of(self)) : MOTE_OK;
}
