// Copies recipes, and works out what follows from their settings.
#include "field_kinds.h"
#include "pools.h"

#include <string.h>

size_t mt_recipe_arrays_size(const mt_recipe *recipe) {
    return recipe->field_count * (sizeof(mote_field) + sizeof(mt_force)) +
           recipe->collider_count * (sizeof(mote_collider) + sizeof(mt_solid)) +
           mt_values_size(recipe);
}

void mt_recipe_copy(mt_recipe *to, void *arrays, const mt_recipe *from) {
    *to = *from;
    to->fields = arrays;
    to->colliders = (mote_collider *)(to->fields + to->field_count);
    to->around.forces = (mt_force *)(to->colliders + to->collider_count);
    to->around.solids = (mt_solid *)(to->around.forces + to->field_count);
    memcpy(to->fields, from->fields, to->field_count * sizeof(mote_field));
    memcpy(to->colliders, from->colliders, to->collider_count * sizeof(mote_collider));
    to->values = to->around.solids + to->collider_count;
    if (to->program) {
        memcpy(to->values, from->values, mt_values_size(to));
    }
    mt_recipe_update(to, MT_CHANGED_ALL);
    mt_recipe_raise_solver(to);
}

mote_transform mt_turned_frame(mote_vec3 turn, float scale, mote_vec3 position) {
    const double sx = mote_sin(turn.x), sy = mote_sin(turn.y), sz = mote_sin(turn.z);
    const double cx = mote_cos(turn.x), cy = mote_cos(turn.y), cz = mote_cos(turn.z);
    const mote_vec3 x = {cy * cz, cy * sz, -sy};
    const mote_vec3 y = {sx * sy * cz - cx * sz, sx * sy * sz + cx * cz, sx * cy};
    const mote_vec3 z = {cx * sy * cz + sx * sz, cx * sy * sz - sx * cz, cx * cy};
    return (mote_transform){vec3_scale(x, scale), vec3_scale(y, scale), vec3_scale(z, scale),
                            position};
}

mote_transform mt_emitter_frame(const mote_emitter_settings *settings) {
    return mt_turned_frame(settings->orientation, settings->scale, settings->position);
}

static void flatten(mt_births *births, float spread) {
    const mote_vec3 aim = {births->direction.x, births->direction.y, 0};
    births->direction = vec3_length(aim) > 0 ? vec3_unit(aim) : (mote_vec3){0, 1, 0};
    births->extent.z = 0;
    births->cap = fminf(spread / (float)MOTE_PI, 1);
}

static mt_births births_of(const mt_recipe *recipe) {
    const mote_emitter_settings *settings = &recipe->settings;
    const double half_sine =
        mote_sin(settings->spread < MOTE_PI ? settings->spread / 2 : MOTE_PI / 2);
    const bool local = recipe->generation == 0 && settings->space == MOTE_SPACE_LOCAL;
    mt_births births = {
        .frame = local ? MT_NO_TRANSFORM : mt_emitter_frame(settings),
        .inherit_velocity = settings->inherit_velocity,
        .extent = settings->extent,
        .radius = settings->radius,
        .direction = vec3_unit(settings->direction),
        .cap = (float)(2 * half_sine * half_sine),
        .speed = settings->speed,
        .life = settings->life,
        .height = settings->height,
        .shape = settings->shape,
        .hollow = settings->hollow,
        .outward = settings->outward,
        .planar = settings->planar,
        .color_count = settings->colors.count ? settings->colors.count : 1,
        .distinct_colors = settings->distinct_colors,
        .inherit_color = recipe->trigger.inherit_color,
        .forms = mt_forms_of(settings),
        .colors = {{1, 1, 1, 1}},
    };
    memcpy(births.colors, settings->colors.items, settings->colors.count * sizeof(mote_color));
    if (settings->shape >= MOTE_EMIT_IMAGE) {
        births.source = recipe->source;
        births.source_line = recipe->source->line;
        births.extent = mt_source_size(recipe->source->source, settings->extent, settings->depth);
    }
    if (settings->planar) {
        flatten(&births, settings->spread);
    }
    return births;
}

void mt_recipe_take_forms(mt_recipe *recipe, mt_forms forms) {
    recipe->first_forms = forms;
    recipe->had_heights = forms.size_y.max > 0;
    mt_recipe_update(recipe, MT_CHANGED_FIELDS);
}

void mt_recipe_raise_solver(mt_recipe *recipe) {
    if (mt_cuts_trails_short(recipe) && recipe->solver == MT_NO_SOLVER) {
        recipe->solver = MT_PLAIN_SOLVER;
    }
    for (uint32_t i = 0; i < recipe->collider_count; i++) {
        const mote_collider *collider = &recipe->colliders[i];
        const bool plain =
            collider->shape != MOTE_COLLIDER_CAPSULE && vec3_length(collider->orientation) == 0;
        recipe->solver =
            plain && recipe->solver <= MT_PLAIN_SOLVER ? MT_PLAIN_SOLVER : MT_FULL_SOLVER;
    }
}

static void update_surroundings(mt_recipe *recipe) {
    mote_vec3 centers[MOTE_EMITTER_MAX_FIELDS];
    recipe->follows = false;
    recipe->crowd_types = 0;
    recipe->sweeps = recipe->collider_count > 0;
    recipe->varies = recipe->collider_count || recipe->child_count ||
                     recipe->settings.trail_points ||
                     mt_has_stage(recipe->program, MT_UPDATE_STAGE);
    for (uint32_t i = 0; i < recipe->field_count; i++) {
        const mote_field *field = &recipe->fields[i];
        centers[i] = field->center;
        recipe->crowd_types |= (uint32_t)mt_field_is(field->type, MT_FIELD_CROWD) << field->type;
        recipe->sweeps |= field->type == MOTE_FIELD_RADIAL;
        recipe->follows |= mt_field_is_timed(field) || mt_field_is(field->type, MT_FIELD_POINTED) ||
                           mt_field_laps(field, recipe->period);
        recipe->varies |= !mt_field_is(field->type, MT_FIELD_EVEN) ||
                          field->volume != MOTE_VOLUME_NONE || mt_field_is_timed(field);
    }
    const mt_pose still = {centers, recipe->colliders};
    mt_surroundings_plan(recipe, &still, &still, 0, &recipe->around);
}

void mt_recipe_update(mt_recipe *recipe, unsigned what) {
    if (what & (MT_CHANGED_SETTINGS | MT_CHANGED_TRIGGER)) {
        recipe->births = births_of(recipe);
        recipe->births_end = mt_births_end(&recipe->settings);
    }
    if (what & (MT_CHANGED_SETTINGS | MT_CHANGED_FIELDS | MT_CHANGED_COLLIDERS)) {
        update_surroundings(recipe);
    }
    recipe->births_place = recipe->around_place = recipe->look_place = recipe->values_place =
        (mt_table_place){0};
}
