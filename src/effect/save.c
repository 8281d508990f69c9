// Writes a scene as an effect: the one that it came from, key by key, with the values that changed.
#include "effect/format.h"
#include "effect/sources.h"

#include <mote/scenes.h>

#include <stdio.h>
#include <string.h>

typedef struct saver {
    mote_tree tree;
    const mote_allocator *allocator;
    const mote_scene_type *type;
    const char *values;
    uint32_t seed;
    const mt_effect *effect;       // NULL for a scene that is written in C
    const mote_tree_value *source; // likewise
    const char *initial;           // the values that the source gives
    char *texts;                   // room for two parameters
} saver;

// The parameters of one map, and where their struct lies in the scene's values.
typedef struct group {
    mt_section section;
    size_t offset;
    uint32_t
        source; // the row of a source, or of another part, whose keys lie in the same map; or 0
} group;

// Writes an entry that is no parameter of the map's own. `context` is the caller's.
typedef mote_status other_writer(const saver *out, const mote_tree_value *entry,
                                 const void *context);

static bool has_changed(const saver *out, const group *in, const mote_param_place *place) {
    char *now = out->texts, *before = now + MT_PARAM_TEXT_SIZE;
    return mote_params_format_place(place, out->values + in->offset, now, MT_PARAM_TEXT_SIZE) !=
               MOTE_OK ||
           mote_params_format_place(place, out->initial + in->offset, before, MT_PARAM_TEXT_SIZE) !=
               MOTE_OK ||
           strcmp(now, before) != 0;
}

static bool find_param(const group *in, const mote_tree_value *entry, mote_param_place *place) {
    const mt_section *section = &in->section;
    char name[2 * sizeof place->name];
    snprintf(name, sizeof name, "%s%s", section->prefix ? section->prefix : "", entry->key);
    return section->table && mote_params_find(section->table, name, place) == MOTE_OK;
}

static mote_status write_path(const saver *out, const mote_tree_value *value) {
    char *path = mt_effect_path(out->effect, value, out->allocator);
    const mote_status status =
        path ? mote_tree_add_path(out->tree, value->key, path) : MOTE_ERROR_MEMORY;
    mote_release(out->allocator, path);
    return status;
}

static bool names_file(const mote_param *param, const mote_tree_value *value) {
    return (param->type == MOTE_PARAM_FILE && *value->text) ||
           mt_is_image_value(param, value->text);
}

static mote_status write_entry(const saver *out, const group *in, const mote_tree_value *entry,
                               const mote_param_place *place) {
    if (has_changed(out, in, place)) {
        return mt_write_param(out->tree, entry->key, place, out->values + in->offset, out->effect,
                              entry);
    }
    return names_file(place->param, entry) ? write_path(out, entry)
                                           : mote_tree_add_copy(out->tree, entry->key, entry);
}

// Whether it changed, and `map` has no key for it.
static bool is_new(const saver *out, const group *in, const mote_tree_value *map,
                   const mote_param_place *place) {
    if (!mt_section_key(&in->section, place->name) || !has_changed(out, in, place)) {
        return false;
    }
    mote_param_place given;
    for (const mote_tree_value *entry = map ? map->first : NULL; entry; entry = entry->next) {
        if (find_param(in, entry, &given) && given.offset == place->offset) {
            return false;
        }
    }
    return true;
}

static group group_at(const saver *out, uint32_t row) {
    const mt_part *part = &out->effect->parts[row];
    const bool field = part->kind == MT_PART_FIELD;
    // A program or a scene may have changed the names of the settings, but not their keys.
    return (group){{part->kind == MT_PART_SETTINGS ? mote_emitter_table()
                    : part->kind == MT_PART_LAYER  ? mt_layer_table()
                                                   : out->effect->rows[row].table,
                    part->kind == MT_PART_PROGRAM ? "" : NULL},
                   part->offset,
                   field || part->kind == MT_PART_SETTINGS
                       ? mt_effect_source_row(out->effect, part->emitter, part->index + field)
                       : 0};
}

static mote_status write_new(const saver *out, const group *in, const mote_tree_value *map) {
    for (mote_param_place place = {0}; mote_params_next(in->section.table, &place);) {
        if (is_new(out, in, map, &place)) {
            MOTE_TRY(mt_write_param(out->tree, mt_section_key(&in->section, place.name), &place,
                                    out->values + in->offset, NULL, NULL));
        }
    }
    return MOTE_OK;
}

// Into the open map: the entries of `map`, which may be NULL, and then the new values.
static mote_status write_entries(const saver *out, const group *in, const mote_tree_value *map,
                                 other_writer *write_other, const void *context) {
    const group source = in->source ? group_at(out, in->source) : (group){0};
    mote_param_place place;
    for (const mote_tree_value *entry = map ? map->first : NULL; entry; entry = entry->next) {
        MOTE_TRY(find_param(in, entry, &place)        ? write_entry(out, in, entry, &place)
                 : find_param(&source, entry, &place) ? write_entry(out, &source, entry, &place)
                                                      : write_other(out, entry, context));
    }
    MOTE_TRY(write_new(out, in, map));
    return write_new(out, &source, map);
}

static mote_status write_wgsl(const saver *out, const mote_tree_value *value) {
    if (value->type != MOTE_TREE_LIST) {
        return mt_names_wgsl_file(value) ? write_path(out, value)
                                         : mote_tree_add_copy(out->tree, value->key, value);
    }
    mote_tree_open_list(out->tree, value->key);
    for (const mote_tree_value *item = value->first; item; item = item->next) {
        MOTE_TRY(write_wgsl(out, item));
    }
    return mote_tree_close(out->tree);
}

static mote_status copy_entry(const saver *out, const mote_tree_value *entry, const void *context) {
    (void)context;
    return strcmp(entry->key, "wgsl") == 0 ? write_wgsl(out, entry)
                                           : mote_tree_add_copy(out->tree, entry->key, entry);
}

static mote_status write_map(const saver *out, const char *key, const group *in,
                             const mote_tree_value *map) {
    mote_tree_open_map(out->tree, key);
    MOTE_TRY(write_entries(out, in, map, copy_entry, NULL));
    return mote_tree_close(out->tree);
}

// A map that `parent` lacks is added once one of its values has changed.
static mote_status add_map(const saver *out, const mote_tree_value *parent, const char *key,
                           const group *in) {
    for (mote_param_place place = {0};
         !mote_tree_find(parent, key) && mote_params_next(in->section.table, &place);) {
        if (is_new(out, in, NULL, &place)) {
            return write_map(out, key, in, NULL);
        }
    }
    return MOTE_OK;
}

// Fields or colliders from `row` on; with row 0, passes.
static mote_status write_maps(const saver *out, const mote_tree_value *list, uint32_t row) {
    mote_tree_open_list(out->tree, list->key);
    for (const mote_tree_value *item = list->first; item; item = item->next) {
        const group in = row ? group_at(out, row + item->index) : (group){0};
        MOTE_TRY(write_map(out, NULL, &in, item));
    }
    return mote_tree_close(out->tree);
}

static other_writer write_emitter_part;

static mote_status write_emitter(const saver *out, const mote_tree_value *map,
                                 const mt_effect_emitter *emitter) {
    const group own = group_at(out, emitter->rows[MT_PART_SETTINGS]);
    const group trigger = group_at(out, emitter->rows[MT_PART_TRIGGER]);
    const group look = group_at(out, emitter->rows[MT_PART_LOOK]);
    mote_tree_open_map(out->tree, NULL);
    MOTE_TRY(write_entries(out, &own, map, write_emitter_part, emitter));
    MOTE_TRY(emitter->generation ? add_map(out, map, "trigger", &trigger) : MOTE_OK);
    MOTE_TRY(add_map(out, map, "look", &look));
    const group program = group_at(out, emitter->program_row);
    MOTE_TRY(emitter->program ? add_map(out, map, "params", &program) : MOTE_OK);
    return mote_tree_close(out->tree);
}

// The children of that emitter, or the roots from emitter `first` on.
static mote_status write_emitters(const saver *out, const mote_tree_value *list, uint32_t parent,
                                  uint32_t first) {
    const mt_effect_emitter *emitter = out->effect->emitters + first;
    mote_tree_open_list(out->tree, list->key);
    for (const mote_tree_value *item = list->first; item; item = item->next) {
        while (emitter->parent != parent) {
            emitter++;
        }
        MOTE_TRY(write_emitter(out, item, emitter++));
    }
    return mote_tree_close(out->tree);
}

static mote_status write_emitter_part(const saver *out, const mote_tree_value *entry,
                                      const void *context) {
    const mt_effect_emitter *emitter = context;
    const char *key = entry->key;
    if (strcmp(key, "trigger") == 0 || strcmp(key, "look") == 0) {
        const group in = group_at(out, emitter->rows[*key == 'l' ? MT_PART_LOOK : MT_PART_TRIGGER]);
        return write_map(out, key, &in, entry);
    }
    if (strcmp(key, "params") == 0) {
        const group in = group_at(out, emitter->program_row);
        return write_map(out, key, &in, entry);
    }
    if (strcmp(key, "fields") == 0 || strcmp(key, "colliders") == 0) {
        return write_maps(out, entry,
                          emitter->rows[*key == 'f' ? MT_PART_FIELD : MT_PART_COLLIDER]);
    }
    return strcmp(key, "children") == 0
               ? write_emitters(out, entry, (uint32_t)(emitter - out->effect->emitters), 0)
               : copy_entry(out, entry, NULL);
}

// The keys of a track on a file are paths.
static mote_status write_paths(const saver *out, const mote_param *param,
                               const mote_tree_value *value) {
    if (value->type == MOTE_TREE_LIST || value->type == MOTE_TREE_MAP) {
        (value->type == MOTE_TREE_LIST ? mote_tree_open_list : mote_tree_open_map)(out->tree,
                                                                                   value->key);
        for (const mote_tree_value *item = value->first; item; item = item->next) {
            MOTE_TRY(write_paths(out, param, item));
        }
        return mote_tree_close(out->tree);
    }
    const bool is_value = value->index == 1 || strcmp(value->parent->key, "range") == 0;
    return is_value && value->parent->type == MOTE_TREE_LIST && names_file(param, value)
               ? write_path(out, value)
               : mote_tree_add_copy(out->tree, value->key, value);
}

static mote_status write_tracks(const saver *out, const mote_tree_value *map) {
    mote_tree_open_map(out->tree, map->key);
    for (const mote_tree_value *track = map->first; track; track = track->next) {
        mote_param_place place;
        MOTE_TRY(mote_params_find(&out->effect->table, track->key, &place));
        MOTE_TRY(write_paths(out, place.param, track));
    }
    return mote_tree_close(out->tree);
}

// The maps of parameters at the top, or in a layer. Those that it lacks have no table.
typedef struct map_groups {
    group own, camera, params, post;
    uint32_t first_emitter;
} map_groups;

static other_writer write_map_part;

static mote_status write_map_entries(const saver *out, const map_groups *groups,
                                     const mote_tree_value *map) {
    MOTE_TRY(write_entries(out, &groups->own, map, write_map_part, groups));
    if ((!map || !map->parent) && out->seed && !mote_tree_find(map, "seed")) {
        mote_tree_add_number(out->tree, "seed", out->seed);
    }
    MOTE_TRY(add_map(out, map, "camera", &groups->camera));
    MOTE_TRY(add_map(out, map, "params", &groups->params));
    MOTE_TRY(add_map(out, map, "post", &groups->post));
    return mote_tree_close(out->tree);
}

// Those of a layer's scene or passes. Their table may have post effects too.
static void add_nested_groups(const saver *out, const mt_layer *layer, map_groups *groups) {
    groups->params = group_at(out, layer->content_row);
    if (!groups->post.section.table) {
        groups->post = groups->params;
        groups->post.section.prefix = "post_";
    }
}

static mote_status write_layer(const saver *out, const mote_tree_value *map) {
    const mt_layer *layer = &out->effect->layers[map->index];
    map_groups groups = {group_at(out, layer->row), .first_emitter = layer->first_emitter};
    if (layer->post_row) {
        groups.post = group_at(out, layer->post_row);
    }
    if (layer->type) {
        add_nested_groups(out, layer, &groups);
    } else if (layer->camera_row != out->effect->camera_row) {
        groups.camera = group_at(out, layer->camera_row);
    }
    groups.own.source = layer->kind >= MT_LAYER_IMAGE ? layer->content_row : 0;
    mote_tree_open_map(out->tree, NULL);
    return write_map_entries(out, &groups, map);
}

static mote_status write_layers(const saver *out, const mote_tree_value *list) {
    mote_tree_open_list(out->tree, list->key);
    for (const mote_tree_value *item = list->first; item; item = item->next) {
        MOTE_TRY(write_layer(out, item));
    }
    return mote_tree_close(out->tree);
}

static mote_status write_map_part(const saver *out, const mote_tree_value *entry,
                                  const void *context) {
    const map_groups *groups = context;
    const char *key = entry->key;
    const bool camera = strcmp(key, "camera") == 0, post = strcmp(key, "post") == 0;
    if (camera || post || strcmp(key, "params") == 0) {
        return write_map(out, key,
                         camera ? &groups->camera
                         : post ? &groups->post
                                : &groups->params,
                         entry);
    }
    if (strcmp(key, "emitters") == 0) {
        return write_emitters(out, entry, MT_NO_PARENT, groups->first_emitter);
    }
    if (strcmp(key, "passes") == 0) {
        return write_maps(out, entry, 0);
    }
    if (strcmp(key, "layers") == 0 || strcmp(key, "tracks") == 0) {
        return (*key == 'l' ? write_layers : write_tracks)(out, entry);
    }
    const group whole = {{out->type->params}};
    mote_param_place place;
    if (strcmp(key, "palette") == 0 && find_param(&whole, entry, &place)) {
        return write_entry(out, &whole, entry, &place);
    }
    if (strcmp(key, "seed") == 0) {
        return mote_tree_add_number(out->tree, key, out->seed);
    }
    const bool schema_file =
        strcmp(key, "$schema") == 0 && *entry->text && !strchr(entry->text, ':');
    return schema_file ? write_path(out, entry) : copy_entry(out, entry, NULL);
}

static mote_status write_top(const saver *out) {
    const mt_effect *effect = out->effect;
    const bool has_parts = effect && effect->parts;
    // The last row of an effect's table has keys of its own, at the top.
    mote_param_table table = *out->type->params;
    table.count -= has_parts;
    map_groups top = {.params = {{&table}}, .post = {{&table, "post_"}}};
    if (has_parts && effect->camera_row && !effect->ready) {
        top = (map_groups){group_at(out, 0), group_at(out, effect->camera_row),
                           .post = group_at(out, effect->post_row)};
    }
    top.own.source = has_parts ? effect->exposure_row : 0;
    mote_tree_open_map(out->tree, NULL);
    if (!out->source) {
        mote_tree_add_number(out->tree, "mote", MOTE_EFFECT_VERSION);
        mote_tree_add_text(out->tree, "scene", out->type->name);
    }
    return write_map_entries(out, &top, out->source);
}

// A ready scene may have been given post effects, which add to its parameters.
static bool is_ready_scene(const mote_scene_type *type) {
    const mote_scene_type *ready = mote_scene_find(type->name);
    return ready && (ready == type || (type->help == ready->help && type->params));
}

static mote_status write_from(saver *out, const mote_param_table *starting) {
    const size_t size = starting->values_size;
    char *memory = mote_allocate(out->allocator, 1, size + 2 * (size_t)MT_PARAM_TEXT_SIZE);
    if (!memory) {
        return MOTE_ERROR_MEMORY;
    }
    out->initial = memory;
    out->texts = memory + size;
    mote_status status = mote_params_init(starting, memory, size);
    status = status == MOTE_OK ? write_top(out) : status;
    mote_release(out->allocator, memory);
    return status;
}

static mote_status write_scene(saver *out) {
    if (!out->effect && !is_ready_scene(out->type)) {
        return mote_fail(MOTE_ERROR_UNSUPPORTED,
                         "The scene '%s' cannot be saved: it is not one of mote/scenes.h, and was "
                         "not made from an effect.",
                         out->type->name);
    }
    if (!out->effect || out->effect->source.id) {
        out->source = out->effect ? mote_tree_root(out->effect->source) : NULL;
        return write_from(out, out->type->params);
    }
    // An effect from C is its outline, with each value that is not its table's default.
    mote_param_table plain = out->effect->table;
    plain.defaults = NULL;
    const mote_tree outline = mt_effect_outline(out->effect);
    out->source = mote_tree_root(outline);
    const mote_status status = out->source ? write_from(out, &plain) : mote_error_status();
    mote_tree_destroy(outline);
    return status;
}

// A copy of an effect's type may have been changed in any way, so it does not count.
static const mt_effect *effect_of(const mote_scene_type *type) {
    const mt_effect *effect =
        mote_alive(type->effect) ? mt_effect_find((mote_effect){type->effect}) : NULL;
    return effect && type == &effect->type ? effect : NULL;
}

static mote_tree to_tree(const mote_scene_type *type, const void *values, uint32_t seed,
                         const mote_allocator *allocator) {
    saver out = {mote_tree_create(allocator), allocator, type, values, seed, effect_of(type)};
    return (mote_tree){mote_object_finish(out.tree.id, write_scene(&out))};
}

mote_tree mote_scene_to_tree(mote_scene handle) {
    const mote_scene_context *scene = mote_scene_get_context(handle);
    return scene ? to_tree(scene->type, scene->values, scene->seed,
                           mote_renderer_allocator(scene->gpu))
                 : (mote_tree){mote_object_finish(0, mote_error_status())};
}

mote_tree mote_effect_to_tree(mote_effect handle) {
    const mt_effect *effect = mt_effect_find(handle);
    return effect ? to_tree(mote_effect_scene_type(handle), effect->values, effect->seed,
                            &effect->allocator)
                  : (mote_tree){mote_object_finish(0, mote_error_status())};
}

const char *mote_scene_get_path(mote_scene handle) {
    const mote_scene_context *scene = mote_scene_get_context(handle);
    const mt_effect *effect = scene ? effect_of(scene->type) : NULL;
    return effect && *effect->path ? effect->path : NULL;
}
