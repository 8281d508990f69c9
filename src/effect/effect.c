// Makes an effect, and reads the top level of its tree.
#include "effect/format.h"
#include "effect/ready.h"
#include "effect/scene_type.h"
#include "effect/tracks.h"

#include <math.h>

#define COMMON_KEYS                                                                                \
    "mote|$schema|description|seed|post|duration|loop|tracks|shutter|shutter_samples|"             \
    "audio|audio_start|audio_trim|palette|"

#define LONGEST 86400 // seconds

__attribute__((weak)) mote_status mt_effect_find_layer_type(mt_effect *effect, mt_layer *layer,
                                                            const mote_tree_value *map) {
    (void)effect;
    (void)layer;
    (void)map;
    return MOTE_OK;
}

__attribute__((weak)) mote_status mt_effect_make_scene_type(mt_effect *effect,
                                                            const mote_tree_value *root) {
    (void)effect;
    (void)root;
    return MOTE_OK;
}

static mote_status read_whole(const mt_effect *effect, const mote_tree_value *value,
                              uint32_t lowest, uint32_t *whole) {
    MOTE_TRY(mt_effect_expect(effect, value, MOTE_TREE_NUMBER));
    const double number = value ? value->number : lowest;
    if (number < lowest || number > UINT32_MAX || number != floor(number)) {
        return mt_effect_refuse(effect, value, "This is %.10g; expected a whole number from %u.",
                                number, lowest);
    }
    *whole = (uint32_t)number;
    return MOTE_OK;
}

// Before anything else, since a newer format may have keys that this one lacks.
static mote_status check_version(const mt_effect *effect, const mote_tree_value *root) {
    const mote_tree_value *given = mote_tree_find(root, "mote");
    if (!given) {
        return mt_effect_refuse(effect, root,
                                "This is not an effect: expected an object with \"mote\": %d.",
                                MOTE_EFFECT_VERSION);
    }
    uint32_t version = 0;
    MOTE_TRY(read_whole(effect, given, 1, &version));
    if (version > MOTE_EFFECT_VERSION) {
        mote_fail(
            MOTE_ERROR_UNSUPPORTED,
            "This effect is in version %u of the format, which is newer than the %d that Mote "
            "%s reads. Use a newer Mote.",
            version, MOTE_EFFECT_VERSION, mote_version());
        return mt_effect_locate(effect, root, MOTE_ERROR_UNSUPPORTED);
    }
    return MOTE_OK;
}

static mote_status check_keys(mt_effect *effect, const mote_tree_value *root) {
    const bool scene = mote_tree_find(root, "scene"), passes = mote_tree_find(root, "passes");
    const bool emitters = mote_tree_find(root, "emitters"), layers = mote_tree_find(root, "layers");
    const bool one = scene + passes + emitters + layers == 1;
    const char *keys =
        !one ? COMMON_KEYS "scene|passes|emitters|layers|params|simulation|background|camera"
        : emitters || layers ? COMMON_KEYS "emitters|layers|simulation|background|camera"
                             : COMMON_KEYS "scene|passes|params";
    MOTE_TRY(mt_effect_read_map(effect, root, &(mt_section){.others = keys}, NULL));
    return one ? MOTE_OK
               : mt_effect_refuse(effect, root,
                                  "Expected exactly one of \"scene\", \"emitters\", \"passes\" and "
                                  "\"layers\".");
}

static mote_status read_length(mt_effect *effect, const mote_tree_value *root) {
    const mote_tree_value *duration = mote_tree_find(root, "duration");
    const mote_tree_value *loop = mote_tree_find(root, "loop");
    MOTE_TRY(mt_effect_expect(effect, duration, MOTE_TREE_NUMBER));
    MOTE_TRY(mt_effect_expect(effect, loop, MOTE_TREE_BOOL));
    effect->duration = duration ? duration->number : 0;
    effect->loops = loop && loop->number != 0;
    if (effect->duration != 0 && !(effect->duration >= 0.01 && effect->duration <= LONGEST)) {
        return mt_effect_refuse(effect, duration, "This is %g; expected 0.01 to %d seconds.",
                                effect->duration, LONGEST);
    }
    return effect->loops && effect->duration == 0
               ? mt_effect_refuse(effect, loop, "A loop needs a \"duration\", in seconds.")
               : MOTE_OK;
}

static bool has_timeline(const mote_tree_value *root) {
    const mote_param_table *table = mt_exposure_table(false);
    bool any = mote_tree_find(root, "duration") || mote_tree_find(root, "tracks");
    for (size_t i = 0; i < table->count; i++) {
        any = any || mote_tree_find(root, table->params[i].name);
    }
    return any;
}

static mote_status read_emitters(mt_effect *effect, const mote_tree_value *root) {
    MOTE_TRY(mt_effect_read_stage(effect, root));
    MOTE_TRY(mt_effect_add_only_layer(effect, MT_LAYER_EMITTERS));
    return mt_effect_read_emitters(effect, mote_tree_find(root, "emitters"));
}

// The effect's own, or else its scene's, or a uniform of that name.
static mote_status read_palette(mt_effect *effect, const mote_tree_value *root) {
    const mote_tree_value *palette = mote_tree_find(root, "palette");
    mote_param_place place;
    if (!palette || effect->unread) {
        return MOTE_OK;
    }
    MOTE_TRY(
        mt_effect_locate(effect, palette, mote_params_find(&effect->table, "palette", &place)));
    return mt_effect_read_value(effect, palette, &effect->table, effect->values, place.name);
}

mote_status mt_effect_read_params(mt_effect *effect, const mote_tree_value *root) {
    MOTE_TRY(mt_effect_read_map(effect, mote_tree_find(root, "params"),
                                &(mt_section){&effect->table}, effect->values));
    MOTE_TRY(mt_effect_read_map(effect, mote_tree_find(root, "post"),
                                &(mt_section){&effect->table, "post_"}, effect->values));
    return effect->parts ? MOTE_OK : read_palette(effect, root);
}

static mote_status read_ready_tree(mt_effect *effect, const mote_tree_value *ready) {
    if (!ready) {
        return mote_error_status();
    }
    const mote_tree_value *description = mote_tree_find(ready, "description");
    if (description && !*effect->description) {
        effect->description = mt_effect_print(effect, "%s", description->text);
    }
    MOTE_TRY(effect->description ? MOTE_OK : MOTE_ERROR_MEMORY);
    MOTE_TRY(
        (mote_tree_find(ready, "layers") ? mt_effect_read_layers : read_emitters)(effect, ready));
    return mt_effect_close(effect);
}

// Its emitters, with the values that `root` changes.
static mote_status read_ready(mt_effect *effect, const mt_ready_effect *ready,
                              const mote_tree_value *root) {
    effect->ready = true;
    effect->name = ready->name;
    const mote_tree tree = mt_ready_effect_tree(ready, &effect->allocator);
    const mote_status status = read_ready_tree(effect, mote_tree_root(tree));
    mote_tree_destroy(tree);
    MOTE_TRY(status);
    MOTE_TRY(mt_effect_read_params(effect, root));
    for (const mt_part *part = effect->parts; part < effect->parts + effect->table.count; part++) {
        MOTE_TRY(mt_effect_locate(effect, mote_tree_find(root, "params"),
                                  mt_part_check(part->kind, effect->values + part->offset)));
    }
    return MOTE_OK;
}

static mote_status read_root(mt_effect *effect, const mote_tree_value *root) {
    const mote_tree_value *description = mote_tree_find(root, "description");
    const mote_tree_value *scene = mote_tree_find(root, "scene");
    MOTE_TRY(check_version(effect, root));
    MOTE_TRY(check_keys(effect, root));
    MOTE_TRY(read_whole(effect, mote_tree_find(root, "seed"), 0, &effect->seed));
    MOTE_TRY(mt_effect_expect(effect, description, MOTE_TREE_TEXT));
    MOTE_TRY(mt_effect_expect(effect, scene, MOTE_TREE_TEXT));
    effect->description = description ? description->text : "";
    MOTE_TRY(read_length(effect, root));
    const mt_ready_effect *ready = scene ? mt_ready_effect_find(scene->text) : NULL;
    const bool emitters = mote_tree_find(root, "emitters"), layers = mote_tree_find(root, "layers");
    if (ready) {
        MOTE_TRY(read_ready(effect, ready, root));
    } else if (emitters || layers || has_timeline(root)) {
        MOTE_TRY((emitters ? read_emitters
                  : layers ? mt_effect_read_layers
                           : mt_effect_read_only_layer)(effect, root));
        MOTE_TRY(mt_effect_close(effect));
    }
    if (effect->parts) {
        MOTE_TRY(mt_effect_read_keys(effect, root, effect->exposure_row));
        MOTE_TRY(read_palette(effect, root));
        MOTE_TRY(mt_effect_read_tracks(effect, mote_tree_find(root, "tracks")));
        MOTE_TRY(mt_effect_locate(effect, mote_tree_find(root, "loop"),
                                  mt_effect_check_loop(effect, effect->values)));
    }
    return mt_effect_make_scene_type(effect, root);
}

static mote_status create_effect(const mote_effect_desc *given, mote_id *id) {
    mote_effect_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_effect_desc"));
    const bool from_c = desc.emitters || desc.emitter_count || desc.camera || desc.seed;
    if (from_c == (desc.tree.id != 0)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "An effect needs either a `tree`, or `emitters` with any `camera` and "
                         "`seed`; it was given %s.",
                         from_c ? "both" : "neither");
    }
    const mote_tree_value *root = from_c ? NULL : mote_tree_root(desc.tree);
    mt_effect *effect = from_c || root ? mt_effect_begin(&desc, id) : NULL;
    if (!effect) {
        return mote_error_status();
    }
    if (from_c) {
        MOTE_TRY(mt_effect_copy_emitters(effect, &desc));
        return mt_effect_make_scene_type(effect, NULL);
    }
    effect->source = mote_tree_create(&effect->allocator);
    MOTE_TRY(mote_tree_add_copy(effect->source, NULL, root));
    return read_root(effect, mote_tree_root(effect->source));
}

mote_effect mote_effect_create(const mote_effect_desc *desc) {
    mote_id id = 0;
    const mote_status status = create_effect(desc, &id);
    return (mote_effect){mote_object_finish(id, status)};
}
