// An effect's camera: one that orbits a point, or one that is given by its position and target.
#include "effect/format.h"
#include "effect/tracks.h"

#include <math.h>
#include <string.h>

// As with an emitter's settings (document.c), no word is ever added.
#define SHORT_NAMES                                                                                \
    "projection|look_at|yaw|pitch|distance|field_of_view|view_height|near_plane|far_plane|turn_"   \
    "speed"

static const mote_param own_params[] = {
    {"", MOTE_PARAM_GROUP, offsetof(mt_camera, orbit), .group = mote_orbit_camera_table},
    {"turn_speed", MOTE_PARAM_FLOAT, offsetof(mt_camera, turn_speed), "0", -100, 100, "radians/s",
     "How fast it circles", true},
    {"position", MOTE_PARAM_FLOAT, offsetof(mt_camera, position), "0,0,10", -1e6, 1e6,
     .help = "Where it is, in place of yaw, pitch and distance", .live = true, .width = 3},
};

const mote_param_table *mt_camera_table(void) {
    static const mote_param_table table = {"camera", sizeof(mt_camera), own_params, 2};
    return &table;
}

const mote_param_table *mt_any_camera_table(void) {
    static const mote_param_table table = {"camera", sizeof(mt_camera), own_params, 3};
    return &table;
}

static bool is_of_orbit(const char *name) {
    return strcmp(name, "yaw") == 0 || strcmp(name, "pitch") == 0 || strcmp(name, "distance") == 0;
}

// With `targets`, "look_at" is named "target". NULL if memory runs out.
static const mote_param_table *make_table(mt_effect *effect, bool aimed, bool targets) {
    if (!aimed && !targets) {
        return mt_camera_table();
    }
    mote_param_table *table = mt_effect_allocate(effect, 1, sizeof *table);
    mote_param *params =
        mt_effect_allocate(effect, mote_orbit_camera_table()->count + 2, sizeof *params);
    if (!table || !params) {
        return NULL;
    }
    *table = (mote_param_table){"camera", sizeof(mt_camera), params};
    for (mote_param_place place = {0}; mote_params_next(mt_any_camera_table(), &place);) {
        if (!(aimed ? is_of_orbit(place.name) : place.param == &own_params[2])) {
            mote_param *param = &params[table->count++];
            *param = *place.param;
            param->offset = place.offset;
            param->name = targets && strcmp(place.name, "look_at") == 0 ? "target" : param->name;
        }
    }
    return table;
}

static mote_status read_map(mt_effect *effect, const mote_tree_value *map, mt_camera *camera) {
    camera->aimed = mote_tree_find(map, "position");
    for (const mote_tree_value *at = camera->aimed ? map->first : NULL; at; at = at->next) {
        if (is_of_orbit(at->key)) {
            return mt_effect_refuse(effect, at,
                                    "A camera with a \"position\" has no yaw, pitch or distance.");
        }
    }
    const mote_param_table *table =
        make_table(effect, camera->aimed, mote_tree_find(map, "target"));
    MOTE_TRY(table ? mt_effect_read_map(effect, map, &(mt_section){table}, camera)
                   : MOTE_ERROR_MEMORY);
    return mt_effect_locate(effect, map, mt_part_check(MT_PART_CAMERA, camera));
}

mote_status mt_effect_add_camera(mt_effect *effect, const char *prefix, const mote_tree_value *map,
                                 uint32_t *row) {
    const char *name = mt_effect_print(effect, "%scamera.", prefix);
    *row = (uint32_t)effect->table.count;
    MOTE_TRY(mt_effect_add_part(
        effect, (mt_part){MT_PART_CAMERA},
        (mote_param){name, .choices = SHORT_NAMES, .table = mt_any_camera_table()}));
    mt_camera *camera = mt_effect_newest_part(effect);
    MOTE_TRY(read_map(effect, map, camera));
    // Its tracks may be all that says which kind it is.
    camera->aimed |= mt_effect_names_track(effect, name, "position", true);
    const bool looks =
        mote_tree_find(map, "look_at") || mt_effect_names_track(effect, name, "look_at", true);
    const bool targets = mote_tree_find(map, "target") || (camera->aimed && !looks) ||
                         mt_effect_names_track(effect, name, "target", true);
    effect->rows[*row].table = make_table(effect, camera->aimed, targets);
    return effect->rows[*row].table ? MOTE_OK : MOTE_ERROR_MEMORY;
}

mote_orbit_camera mt_camera_orbit(const mt_camera *camera) {
    mote_orbit_camera orbit = camera->orbit;
    if (camera->aimed) {
        const mote_vec3 back = vec3_subtract(camera->position, orbit.look_at);
        orbit.distance = (float)fmin(fmax(vec3_length(back), 0.001), 1e6);
        orbit.yaw = atan2f(back.x, back.z);
        orbit.pitch = atan2f(back.y, hypotf(back.x, back.z));
    }
    return orbit;
}

mote_status mt_camera_check(const mt_camera *camera) {
    if (camera->aimed && vec3_equals(camera->position, camera->orbit.look_at)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The camera's 'position' is at its target, so it looks nowhere.");
    }
    mote_camera_matrices matrices;
    return mote_orbit_camera_get_matrices(&camera->orbit, 1, 1, &matrices);
}
