// The JSON Schema of effects, from the parameter tables.
#include "effect/format.h"
#include "effect/sources.h"
#include "effect/tracks.h"

#include <mote/scenes.h>

#include <stdio.h>
#include <string.h>

typedef struct schema {
    mote_tree tree;
    const mote_allocator *allocator;
} schema;

// A list of the words in "a|b|c".
static void add_words(mote_tree tree, const char *key, const char *words) {
    mote_tree_open_list(tree, key);
    for (const char *at = words; at; at = strchr(at, '|') ? strchr(at, '|') + 1 : NULL) {
        char word[64];
        snprintf(word, sizeof word, "%.*s", (int)strcspn(at, "|"), at);
        mote_tree_add_text(tree, NULL, word);
    }
    mote_tree_close(tree);
}

// A map with one entry, such as {"type": "string"}.
static void add_pair(mote_tree tree, const char *key, const char *inner_key, const char *text) {
    mote_tree_open_map(tree, key);
    mote_tree_add_text(tree, inner_key, text);
    mote_tree_close(tree);
}

static void add_described(mote_tree tree, const char *key, const char *type, const char *help) {
    mote_tree_open_map(tree, key);
    mote_tree_add_text(tree, "description", help);
    mote_tree_add_text(tree, "type", type);
    mote_tree_close(tree);
}

static void add_reference(mote_tree tree, const char *key, const char *definition) {
    char target[192];
    snprintf(target, sizeof target, "#/$defs/%s", definition);
    add_pair(tree, key, "$ref", target);
}

static void add_list_of(mote_tree tree, const char *key, const char *definition, size_t most) {
    mote_tree_open_map(tree, key);
    mote_tree_add_text(tree, "type", "array");
    mote_tree_add_number(tree, "maxItems", most);
    add_reference(tree, "items", definition);
    mote_tree_close(tree);
}

static void add_range(mote_tree tree, const mote_param *param) {
    if (param->min != 0 || param->max != 0 || param->type == MOTE_PARAM_UINT) {
        mote_tree_add_number(tree, "minimum", param->min);
    }
    if (param->min != 0 || param->max != 0) {
        mote_tree_add_number(tree, "maximum", param->max);
    }
}

static void add_numeric(mote_tree tree, const mote_param *param) {
    const bool whole = param->type == MOTE_PARAM_INT || param->type == MOTE_PARAM_UINT;
    const char *number = whole ? "integer" : "number";
    const bool angle = mt_is_angle(param);
    if (angle) {
        mote_tree_add_text(tree, "pattern", "deg|rad|turn|°");
    }
    if (param->width > 1) {
        add_words(tree, "type",
                  whole   ? "integer|array"
                  : angle ? "number|array|string"
                          : "number|array");
        mote_tree_add_number(tree, "minItems", param->width - param->flat);
        mote_tree_add_number(tree, "maxItems", param->width);
        mote_tree_open_map(tree, "items");
        if (angle) {
            add_words(tree, "type", "number|string");
        } else {
            mote_tree_add_text(tree, "type", number);
        }
        add_range(tree, param);
        mote_tree_close(tree);
    } else if (param->choices) {
        add_words(tree, "type", "number|string");
        mote_tree_add_text(tree, "pattern", "^auto$");
    } else if (angle) {
        add_words(tree, "type", "number|string");
    } else {
        mote_tree_add_text(tree, "type", number);
    }
    add_range(tree, param);
}

static void add_constraints(mote_tree tree, const mote_param *param) {
    switch (param->type) {
    case MOTE_PARAM_BOOL:
        mote_tree_add_text(tree, "type", "boolean");
        break;
    case MOTE_PARAM_CHOICE:
        add_words(tree, "enum", param->choices);
        break;
    case MOTE_PARAM_TEXT:
    case MOTE_PARAM_FILE:
        mote_tree_add_text(tree, "type", "string");
        break;
    case MOTE_PARAM_COLOR:
        mote_tree_add_text(tree, "$ref", "#/$defs/color");
        break;
    case MOTE_PARAM_COLORS:
    case MOTE_PARAM_LIST:
        add_words(tree, "type", param->type == MOTE_PARAM_COLORS ? "array|string" : "array");
        mote_tree_add_number(tree, "maxItems", param->capacity);
        add_reference(tree, "items", param->type == MOTE_PARAM_COLORS ? "color" : "numbers");
        break;
    default:
        add_numeric(tree, param);
    }
}

static mote_status add_property(mote_tree tree, const char *key, const void *defaults,
                                const mote_param_place *place) {
    const mote_param *param = place->param;
    char help[256];
    snprintf(help, sizeof help, param->unit ? "%s (%s)" : "%s", param->help ? param->help : key,
             param->unit);
    mote_tree_open_map(tree, key);
    mote_tree_add_text(tree, "description", help);
    add_constraints(tree, param);
    MOTE_TRY(mt_write_param(tree, "default", place, defaults, NULL, NULL));
    return mote_tree_close(tree);
}

// A ready scene repeats the parameters of emitters many times over, so it points to theirs.
static bool add_shared(mote_tree tree, const char *key, const mote_param *param) {
    const mote_param_table *tables[] = {mote_emitter_table(), mote_trigger_table(),
                                        mt_file_look_table(), mote_collider_table(),
                                        mt_any_camera_table()};
    const size_t count = MOTE_COUNT_OF(tables);
    for (size_t i = 0; i < count + MOTE_FIELD_CUSTOM; i++) {
        const mote_param_table *table =
            i < count ? tables[i] : mote_field_table((mote_field_type)(i - count));
        for (mote_param_place place = {0}; mote_params_next(table, &place);) {
            if (place.param == param) {
                char target[160];
                snprintf(target, sizeof target, "%.*s/properties/%s",
                         (int)strcspn(table->noun, " "), table->noun, place.name);
                add_reference(tree, key, target);
                return true;
            }
        }
    }
    return false;
}

static mote_status add_properties(const schema *out, const mote_param_table *table, bool share) {
    void *defaults = mote_allocate(out->allocator, 1, table->values_size);
    mote_status status =
        defaults ? mote_params_init(table, defaults, table->values_size) : MOTE_ERROR_MEMORY;
    mote_param_place place;
    for (size_t i = 0; status == MOTE_OK && mote_params_at(table, i, &place); i++) {
        const char *key = mt_section_key(&(mt_section){table}, place.name);
        if (key && !(share && add_shared(out->tree, key, place.param))) {
            status = add_property(out->tree, key, defaults, &place);
        }
    }
    mote_release(out->allocator, defaults);
    return status;
}

// Leaves its properties open, for the keys that are not parameters.
static mote_status open_object(const schema *out, const char *key, const char *required,
                               const mote_param_table *table, bool share) {
    mote_tree_open_map(out->tree, key);
    mote_tree_add_text(out->tree, "type", "object");
    mote_tree_add_bool(out->tree, "additionalProperties", false);
    if (required) {
        add_words(out->tree, "required", required);
    }
    mote_tree_open_map(out->tree, "properties");
    return table ? add_properties(out, table, share) : MOTE_OK;
}

static mote_status close_twice(mote_tree tree) {
    mote_tree_close(tree);
    return mote_tree_close(tree);
}

static mote_status add_object(const schema *out, const char *key, const mote_param_table *table,
                              bool share) {
    MOTE_TRY(open_object(out, key, NULL, table, share));
    return close_twice(out->tree);
}

static mote_status add_value_definitions(const schema *out) {
    const mote_tree tree = out->tree;
    mote_tree_open_map(tree, "color");
    add_words(tree, "type", "string|array");
    mote_tree_add_number(tree, "minItems", 3);
    mote_tree_add_number(tree, "maxItems", 4);
    add_pair(tree, "items", "type", "number");
    mote_tree_close(tree);

    mote_tree_open_map(tree, "numbers");
    add_words(tree, "type", "number|string|array");
    add_reference(tree, "items", "numbers");
    mote_tree_close(tree);

    mote_tree_open_map(tree, "wgsl");
    mote_tree_add_text(tree, "description", "A library entry, a file, code, or a list of those");
    add_words(tree, "type", "string|object|array");
    add_reference(tree, "items", "wgsl");
    add_words(tree, "required", "code");
    mote_tree_add_bool(tree, "additionalProperties", false);
    mote_tree_open_map(tree, "properties");
    mote_tree_open_map(tree, "code");
    add_words(tree, "type", "string|array");
    add_pair(tree, "items", "type", "string");
    mote_tree_close(tree);
    return close_twice(tree);
}

// {"if": {"required": [KEY], "properties": {KEY: {"const": WORD}}}, with the map left open.
static void open_case(mote_tree tree, const char *key, const char *word) {
    mote_tree_open_map(tree, NULL);
    mote_tree_open_map(tree, "if");
    add_words(tree, "required", key);
    mote_tree_open_map(tree, "properties");
    add_pair(tree, key, "const", word);
    close_twice(tree);
}

// The keys that go with a source.
static void add_source_keys(mote_tree tree) {
    add_reference(tree, "source", "source");
    mote_tree_open_map(tree, "sample");
    mote_tree_add_text(tree, "description", "What of an image or a mesh particles are spread over");
    add_words(tree, "enum", "alpha|brightness|surface|vertices|volume");
    mote_tree_close(tree);
    const mote_param_table *text = mt_file_source_table(MT_SOURCE_TEXT);
    for (const mote_param *param = text->params + 1; param < text->params + text->count; param++) {
        mote_tree_open_map(tree, param->name);
        mote_tree_add_text(tree, "description", param->help);
        add_constraints(tree, param);
        mote_tree_close(tree);
    }
}

static mote_status add_source_definition(mote_tree tree) {
    static const char *const keys[][2] = {{"positions", "array"}, {"triangles", "array"},
                                          {"colors", "array"},    {"normals", "array"},
                                          {"points", "array"},    {"smooth", "boolean"},
                                          {"closed", "boolean"},  {"steps", "integer"}};
    mote_tree_open_map(tree, "source");
    mote_tree_add_text(tree, "description",
                       "An image's file, text, a mesh, or a path or its points");
    add_words(tree, "type", "string|object|array");
    mote_tree_add_bool(tree, "additionalProperties", false);
    mote_tree_open_map(tree, "properties");
    for (size_t i = 0; i < MOTE_COUNT_OF(keys); i++) {
        add_pair(tree, keys[i][0], "type", keys[i][1]);
    }
    return close_twice(tree);
}

static const char *type_name(mote_field_type type, char name[16]) {
    const char *noun = mote_field_table(type)->noun;
    snprintf(name, 16, "%.*s", (int)strcspn(noun, " "), noun);
    return name;
}

static mote_status add_field_definitions(const schema *out) {
    const mote_tree tree = out->tree;
    char name[16];
    for (mote_field_type type = 0; type <= MOTE_FIELD_CUSTOM; type++) {
        const bool custom = type == MOTE_FIELD_CUSTOM;
        MOTE_TRY(open_object(out, type_name(type, name), custom ? "name|wgsl" : NULL,
                             mote_field_table(type), false));
        add_pair(tree, "type", "const", name);
        if (custom) {
            add_reference(tree, "wgsl", "wgsl");
        }
        if (mt_field_source_kinds(type)) {
            add_source_keys(tree);
        }
        if (mt_field_source_kinds(type) >> MT_SOURCE_TEXT & 1) {
            add_described(tree, "text", "string",
                          "In place of a source: text, which is the parameter EMITTER.text");
        }
        close_twice(tree);
    }
    mote_tree_open_map(tree, "field");
    mote_tree_add_text(tree, "type", "object");
    add_words(tree, "required", "type");
    mote_tree_open_map(tree, "properties");
    mote_tree_open_map(tree, "type");
    add_words(tree, "enum", MOTE_FIELD_TYPES);
    close_twice(tree);
    mote_tree_open_list(tree, "allOf");
    for (mote_field_type type = 0; type <= MOTE_FIELD_CUSTOM; type++) {
        open_case(tree, "type", type_name(type, name));
        add_reference(tree, "then", name);
        mote_tree_close(tree);
    }
    return close_twice(tree);
}

static void add_scene_names(mote_tree tree) {
    mote_tree_open_map(tree, "scene");
    mote_tree_open_list(tree, "enum");
    for (size_t i = 0; mote_scene_at(i); i++) {
        mote_tree_add_text(tree, NULL, mote_scene_at(i)->name);
    }
    close_twice(tree);
}

// What a layer shares with the top of a file.
static void add_contents(mote_tree tree) {
    add_scene_names(tree);
    add_list_of(tree, "passes", "pass", MOTE_SKETCH_MAX_PASSES);
    add_pair(tree, "params", "type", "object");
    add_list_of(tree, "emitters", "emitter", MOTE_PARTICLE_SYSTEM_MAX_EMITTERS);
    add_reference(tree, "camera", "camera");
    add_reference(tree, "post", "post");
}

static mote_status add_shot_definitions(const schema *out) {
    const mote_tree tree = out->tree;
    MOTE_TRY(open_object(out, "layer", NULL, mt_layer_table(), false));
    add_pair(tree, "name", "type", "string");
    add_contents(tree);
    mote_param_table image = *mt_content_table(MT_LAYER_IMAGE);
    image.count = 1; // a video has the rest too
    MOTE_TRY(add_properties(out, &image, false));
    MOTE_TRY(add_properties(out, mt_content_table(MT_LAYER_VIDEO), false));
    MOTE_TRY(add_properties(out, mt_content_table(MT_LAYER_TEXT), false));
    MOTE_TRY(add_properties(out, mt_content_table(MT_LAYER_SOLID), false));
    close_twice(tree);

    mote_tree_open_map(tree, "track");
    mote_tree_add_text(tree, "description",
                       "Keys, each [time, value] or [time, value, easing]; or what of the sound it "
                       "follows");
    add_words(tree, "type", "array|object");
    mote_tree_open_map(tree, "items");
    mote_tree_add_text(tree, "type", "array");
    mote_tree_add_number(tree, "minItems", 2);
    mote_tree_add_number(tree, "maxItems", 3);
    mote_tree_close(tree);
    add_words(tree, "required", "audio");
    mote_tree_add_bool(tree, "additionalProperties", false);
    mote_tree_open_map(tree, "properties");
    MOTE_TRY(add_properties(out, mt_hearing_table(), false));
    add_described(tree, "range", "array", "Its value in silence, and that at full scale");
    return close_twice(tree);
}

static mote_status add_definitions(const schema *out) {
    const mote_tree tree = out->tree;
    mote_tree_open_map(tree, "$defs");
    MOTE_TRY(add_value_definitions(out));
    MOTE_TRY(add_source_definition(tree));
    MOTE_TRY(add_object(out, "post", mote_post_table(), false));
    MOTE_TRY(open_object(out, "camera", NULL, mt_any_camera_table(), false));
    add_reference(tree, "target", "camera/properties/look_at");
    close_twice(tree);
    MOTE_TRY(add_object(out, "look", mt_file_look_table(), false));
    MOTE_TRY(add_object(out, "trigger", mote_trigger_table(), false));
    MOTE_TRY(add_object(out, "collider", mote_collider_table(), false));
    MOTE_TRY(add_field_definitions(out));
    MOTE_TRY(add_shot_definitions(out));

    MOTE_TRY(open_object(out, "emitter", NULL, mote_emitter_table(), false));
    add_pair(tree, "name", "type", "string");
    add_source_keys(tree);
    add_reference(tree, "wgsl", "wgsl");
    add_pair(tree, "params", "type", "object");
    add_reference(tree, "trigger", "trigger");
    add_reference(tree, "look", "look");
    add_list_of(tree, "fields", "field", MOTE_EMITTER_MAX_FIELDS);
    add_list_of(tree, "colliders", "collider", MOTE_EMITTER_MAX_COLLIDERS);
    add_list_of(tree, "children", "emitter", MOTE_EMITTER_MAX_CHILDREN);
    close_twice(tree);

    MOTE_TRY(open_object(out, "pass", "wgsl", mt_pass_table(), false));
    add_pair(tree, "name", "type", "string");
    add_reference(tree, "wgsl", "wgsl");
    add_pair(tree, "attributes", "type", "object");
    add_pair(tree, "instance_attributes", "type", "object");
    close_twice(tree);
    return mote_tree_close(tree);
}

static mote_status add_root_properties(const schema *out) {
    const mote_tree tree = out->tree;
    mote_tree_open_map(tree, "properties");
    add_pair(tree, "$schema", "type", "string");
    mote_tree_open_map(tree, "mote");
    mote_tree_add_number(tree, "const", MOTE_EFFECT_VERSION);
    mote_tree_close(tree);
    add_pair(tree, "description", "type", "string");
    mote_tree_open_map(tree, "seed");
    add_constraints(tree, &(mote_param){.type = MOTE_PARAM_UINT, .max = UINT32_MAX});
    mote_tree_close(tree);
    add_contents(tree);
    add_list_of(tree, "layers", "layer", MT_MAX_LAYERS);
    MOTE_TRY(add_properties(out, mt_stage_table(), false));
    add_described(tree, "duration", "number", "Its length (s)");
    add_described(tree, "loop", "boolean", "Its end leads into its start");
    MOTE_TRY(add_properties(out, mt_exposure_table(true), false));
    mote_tree_open_map(tree, "tracks");
    mote_tree_add_text(tree, "description", "How parameters change through time, by name");
    mote_tree_add_text(tree, "type", "object");
    add_reference(tree, "additionalProperties", "track");
    mote_tree_close(tree);
    return mote_tree_close(tree);
}

// An effect has one of four keys, and none of those that go with the others.
static mote_status add_kinds(mote_tree tree) {
    static const char *const kinds[][2] = {{"scene", "simulation|background|camera"},
                                           {"passes", "simulation|background|camera"},
                                           {"emitters", "params"},
                                           {"layers", "params"}};
    mote_tree_open_list(tree, "oneOf");
    for (size_t i = 0; i < MOTE_COUNT_OF(kinds); i++) {
        mote_tree_open_map(tree, NULL);
        add_words(tree, "required", kinds[i][0]);
        mote_tree_open_map(tree, "propertyNames");
        mote_tree_open_map(tree, "not");
        add_words(tree, "enum", kinds[i][1]);
        mote_tree_close(tree);
        close_twice(tree);
    }
    return mote_tree_close(tree);
}

static mote_status add_root(const schema *out) {
    const mote_tree tree = out->tree;
    mote_tree_open_map(tree, NULL);
    mote_tree_add_text(tree, "$schema", "https://json-schema.org/draft/2020-12/schema");
    mote_tree_add_text(tree, "title", "Mote effect");
    mote_tree_add_text(tree, "type", "object");
    add_words(tree, "required", "mote");
    mote_tree_add_bool(tree, "additionalProperties", false);
    MOTE_TRY(add_root_properties(out));
    MOTE_TRY(add_kinds(tree));
    MOTE_TRY(add_definitions(out));
    mote_tree_open_list(tree, "allOf");
    for (size_t i = 0; mote_scene_at(i); i++) {
        open_case(tree, "scene", mote_scene_at(i)->name);
        mote_tree_open_map(tree, "then");
        mote_tree_open_map(tree, "properties");
        MOTE_TRY(add_object(out, "params", mote_scene_at(i)->params, true));
        mote_tree_close(tree);
        close_twice(tree);
    }
    return close_twice(tree);
}

mote_tree mote_effect_schema(const mote_allocator *allocator) {
    const schema out = {mote_tree_create(allocator), allocator};
    return (mote_tree){mote_object_finish(out.tree.id, add_root(&out))};
}
