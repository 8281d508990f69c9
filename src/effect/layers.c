// Reads an effect's layers. A file with no "layers" is one, whose keys are at the top.
#include "effect/format.h"
#include "effect/scene_type.h"
#include "effect/tracks.h"
#include "params/scan.h"

#include <string.h>

#define LAYER_KEYS "name|post|"

static const char *const kind_keys[] = {"emitters", "scene", "passes", "image",
                                        "video",    "text",  "solid"};
static const char *const other_keys[] = {LAYER_KEYS "emitters|camera",
                                         LAYER_KEYS "scene|params|camera",
                                         LAYER_KEYS "passes|params",
                                         "name|post",
                                         "name|post",
                                         "name|post",
                                         "name|post"};

static mote_status read_kind(const mt_effect *effect, const mote_tree_value *map,
                             mt_layer_kind *kind) {
    MOTE_TRY(mt_effect_expect(effect, map, MOTE_TREE_MAP));
    size_t found = 0;
    for (size_t i = 0; i < MOTE_COUNT_OF(kind_keys); i++) {
        if (mote_tree_find(map, kind_keys[i])) {
            *kind = (mt_layer_kind)i;
            found++;
        }
    }
    return found == 1
               ? MOTE_OK
               : mt_effect_refuse(effect, map,
                                  "A layer needs exactly one of \"scene\", \"emitters\", "
                                  "\"passes\", \"image\", \"video\", \"text\" and \"solid\".");
}

static mote_status read_name(mt_effect *effect, const mote_tree_value *map, mt_layer *layer) {
    const mote_tree_value *name = mote_tree_find(map, "name");
    MOTE_TRY(mt_effect_expect(effect, name, MOTE_TREE_TEXT));
    if (name &&
        (!*name->text || strlen(name->text) > MT_EMITTER_NAME_LENGTH || strpbrk(name->text, "=|") ||
         mt_is_word(name->text, strlen(name->text), "camera"))) {
        return mt_effect_refuse(effect, name,
                                "Expected a name of 1 to %d bytes, without '=' or '|', other than "
                                "\"camera\".",
                                MT_EMITTER_NAME_LENGTH);
    }
    layer->prefix = name ? mt_effect_print(effect, "%s.", name->text)
                         : mt_effect_print(effect, "layer%u.", map->index + 1);
    if (!layer->prefix) {
        return MOTE_ERROR_MEMORY;
    }
    for (const mt_layer *other = effect->layers; other < layer; other++) {
        if (strcmp(other->prefix, layer->prefix) == 0) {
            return mt_effect_refuse(effect, map, "Two layers are named '%.*s'.",
                                    (int)strlen(layer->prefix) - 1, layer->prefix);
        }
    }
    return MOTE_OK;
}

static bool are_equal(const mote_tree_value *a, const mote_tree_value *b) {
    if (!a || !b) {
        return a == b;
    }
    bool equal = a->type == b->type && a->count == b->count && a->number == b->number &&
                 strcmp(a->text, b->text) == 0;
    for (const mote_tree_value *own = a->first, *next = b->first; equal && own;
         own = own->next, next = next->next) {
        equal = are_equal(own, a->type == MOTE_TREE_MAP ? mote_tree_find(b, own->key) : next);
    }
    return equal;
}

// Whether it has emitters, and nothing that needs them in a picture of their own.
static bool can_share(const mt_effect *effect, const mt_layer *layer, const mote_tree_value *map) {
    const mote_tree_value *blend = mote_tree_find(map, "blend");
    bool shares = layer->kind == MT_LAYER_EMITTERS && !mote_tree_find(map, "post") &&
                  (!blend || mt_is_word(blend->text, strlen(blend->text), "normal")) &&
                  !mt_effect_names_track(effect, layer->prefix, "post_", false) &&
                  !mt_effect_names_track(effect, layer->prefix, "camera.", false);
    const mote_param_table *table = mt_layer_table();
    for (const mote_param *param = table->params + 1; param < table->params + table->count;
         param++) {
        shares = shares && (param == table->params + 1 || !mote_tree_find(map, param->name)) &&
                 !mt_effect_names_track(effect, layer->prefix, param->name, true);
    }
    return shares;
}

static bool has_param(const mote_param_table *table, const char *name) {
    for (mote_param_place place = {0}; mote_params_next(table, &place);) {
        if (strcmp(place.name, name) == 0) {
            return true;
        }
    }
    return false;
}

static const mote_param_table *content_table(const mt_effect *effect, const mt_layer *layer) {
    return layer->content_row ? effect->rows[layer->content_row].table : NULL;
}

// A scene that has post effects already keeps those.
static mote_status add_post(mt_effect *effect, const mt_layer *layer, const mote_tree_value *map,
                            uint32_t *row) {
    const mote_tree_value *post = mote_tree_find(map, "post");
    if (has_param(content_table(effect, layer), "post_bloom")) {
        return mt_effect_read_map(effect, post,
                                  &(mt_section){content_table(effect, layer), "post_"},
                                  effect->values + effect->parts[layer->content_row].offset);
    }
    return mt_effect_add_post(effect, layer->prefix, post, row);
}

static mote_status read_content_values(mt_effect *effect, const mt_layer *layer,
                                       const mote_tree_value *map) {
    const mote_param_table *table = content_table(effect, layer);
    void *values = mt_effect_newest_part(effect);
    if (table->defaults) {
        memcpy(values, table->defaults, table->values_size);
    }
    mote_param_place place;
    if (layer > effect->layers && layer->kind == MT_LAYER_SCENE && has_param(table, "background") &&
        mote_params_find(table, "background", &place) == MOTE_OK &&
        place.param->type == MOTE_PARAM_COLOR) {
        *(mote_color *)((char *)values + place.offset) = (mote_color){0};
    }
    MOTE_TRY(
        mt_effect_read_map(effect, mote_tree_find(map, "params"), &(mt_section){table}, values));
    return mt_effect_read_map(effect, mote_tree_find(map, "camera"),
                              &(mt_section){table, "camera."}, values);
}

static mote_status add_content(mt_effect *effect, mt_layer *layer, const mote_tree_value *map) {
    if (layer->kind == MT_LAYER_EMITTERS) {
        return mt_effect_read_emitters(effect, mote_tree_find(map, "emitters"));
    }
    const bool nested = layer->kind == MT_LAYER_SCENE || layer->kind == MT_LAYER_PASSES;
    MOTE_TRY(mt_effect_find_layer_type(effect, layer, map));
    if (nested && !layer->type) {
        effect->unread = true;
        return MOTE_OK;
    }
    const mote_param_table *table = nested ? layer->type->params : mt_content_table(layer->kind);
    layer->content_row = (uint32_t)effect->table.count;
    MOTE_TRY(mt_effect_add_part(effect, (mt_part){MT_PART_CONTENT},
                                (mote_param){layer->prefix, .table = table}));
    return nested ? read_content_values(effect, layer, map) : MOTE_OK;
}

// A setting that one of a scene's parameters hides goes by "layer_scale".
static mote_status make_way(mt_effect *effect, const mt_layer *layer) {
    const mote_param_table *own = mt_layer_table();
    mote_param_table *table = mt_effect_allocate(effect, 1, sizeof *table);
    mote_param *params = mt_effect_allocate(effect, own->count, sizeof *params);
    if (!table || !params) {
        return MOTE_ERROR_MEMORY;
    }
    for (size_t i = 0; i < own->count; i++) {
        params[i] = own->params[i];
        if (has_param(content_table(effect, layer), params[i].name) &&
            !(params[i].name = mt_effect_print(effect, "layer_%s", params[i].name))) {
            return MOTE_ERROR_MEMORY;
        }
    }
    *table =
        (mote_param_table){own->noun, own->values_size, params, layer->shares ? 1 : own->count};
    effect->rows[layer->row].table = table;
    return MOTE_OK;
}

// The keys that lie in the layer's own map: its settings, and those of its plain content.
static mote_status read_own_keys(mt_effect *effect, const mt_layer *layer,
                                 const mote_tree_value *map) {
    const bool plain = layer->kind >= MT_LAYER_IMAGE;
    const mote_param groups[] = {
        {"", MOTE_PARAM_GROUP, effect->parts[layer->row].offset, .table = mt_layer_table()},
        {"", MOTE_PARAM_GROUP, effect->parts[layer->content_row].offset,
         .table = content_table(effect, layer)}};
    const mote_param_table both = {"layer", effect->table.values_size, groups, 1 + plain};
    memcpy(effect->values, &both.values_size, sizeof(size_t));
    MOTE_TRY(mt_effect_read_map(
        effect, map, &(mt_section){&both, .others = other_keys[layer->kind]}, effect->values));
    const mote_tree_value *file = mote_tree_find(map, kind_keys[layer->kind]);
    return plain && layer->kind < MT_LAYER_TEXT && !*file->text
               ? mt_effect_refuse(effect, file, "This is empty; expected a file.")
               : MOTE_OK;
}

static mote_status read_layer(mt_effect *effect, mt_layer *layer, const mote_tree_value *map) {
    const mote_tree_value *camera = mote_tree_find(map, "camera");
    layer->row = (uint32_t)effect->table.count;
    MOTE_TRY(mt_effect_add_part(effect, (mt_part){MT_PART_LAYER},
                                (mote_param){layer->prefix, .table = mt_layer_table()}));
    layer->camera_row = layer->joined ? layer[-1].camera_row : effect->camera_row;
    if (camera && layer->kind == MT_LAYER_EMITTERS && !layer->joined) {
        MOTE_TRY(mt_effect_add_camera(effect, layer->prefix, camera, &layer->camera_row));
    }
    MOTE_TRY(add_content(effect, layer, map));
    MOTE_TRY(read_own_keys(effect, layer, map));
    MOTE_TRY(make_way(effect, layer));
    layer->posted =
        mote_tree_find(map, "post") || mt_effect_names_track(effect, layer->prefix, "post_", false);
    return layer->shares ? MOTE_OK : add_post(effect, layer, map, &layer->post_row);
}

static mote_status make_layers(mt_effect *effect, size_t count) {
    effect->layers = mt_effect_allocate(effect, count, sizeof(mt_layer));
    return effect->layers ? MOTE_OK : MOTE_ERROR_MEMORY;
}

mote_status mt_effect_read_layers(mt_effect *effect, const mote_tree_value *root) {
    const mote_tree_value *list = mote_tree_find(root, "layers");
    MOTE_TRY(mt_effect_read_stage(effect, root));
    MOTE_TRY(mt_effect_expect_list(effect, list, MT_MAX_LAYERS));
    MOTE_TRY(make_layers(effect, list->count));
    const mote_tree_value *below = NULL;
    for (const mote_tree_value *map = list->first; map; below = map, map = map->next) {
        mt_layer *layer = &effect->layers[map->index];
        MOTE_TRY(read_kind(effect, map, &layer->kind));
        MOTE_TRY(read_name(effect, map, layer));
        if (below && can_share(effect, layer - 1, below) && can_share(effect, layer, map) &&
            are_equal(mote_tree_find(below, "camera"), mote_tree_find(map, "camera"))) {
            layer->joined = layer->shares = layer[-1].shares = true;
        }
    }
    for (const mote_tree_value *map = list->first; map; map = map->next) {
        MOTE_TRY(read_layer(effect, mt_effect_begin_layer(effect), map));
    }
    return MOTE_OK;
}

mote_status mt_effect_add_only_layer(mt_effect *effect, mt_layer_kind kind) {
    MOTE_TRY(make_layers(effect, 1));
    *effect->layers = (mt_layer){kind, "", .camera_row = effect->camera_row};
    mt_effect_begin_layer(effect);
    return MOTE_OK;
}

mote_status mt_effect_read_only_layer(mt_effect *effect, const mote_tree_value *root) {
    static const mote_param_table no_stage = {"stage", sizeof(mt_stage)};
    mt_layer_kind kind = MT_LAYER_SCENE;
    MOTE_TRY(read_kind(effect, root, &kind));
    MOTE_TRY(mt_effect_add_stage(effect, &no_stage));
    MOTE_TRY(mt_effect_add_only_layer(effect, kind));
    MOTE_TRY(add_content(effect, effect->layers, root));
    return add_post(effect, effect->layers, root, &effect->post_row);
}
