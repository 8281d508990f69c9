// Gives any effect its scene type. Only a program that calls one of these links every scene.
#include "effect/scene_type.h"

#include "effect/format.h"
#include "effect/shot/shot.h"
#include "effect/sketch/sketch.h"

#include <mote/scenes.h>

// That type with post effects, and with the effect's values as its defaults.
static mote_status take_type(mt_effect *effect, const mote_scene_type *given,
                             const mote_tree_value *root) {
    const mote_post_wrapper wrapper = mote_post_wrapper_create(given, &effect->allocator);
    const mote_scene_type *type = mote_post_wrapper_scene_type(wrapper);
    if (!type) {
        return mote_error_status();
    }
    effect->post_wrapper = wrapper.id;
    effect->table = *type->params;
    effect->values = mote_allocate(&effect->allocator, 1, effect->table.values_size);
    if (!effect->values) {
        return MOTE_ERROR_MEMORY;
    }
    MOTE_TRY(mote_params_init(&effect->table, effect->values, effect->table.values_size));
    effect->table.defaults = effect->values;
    effect->type = *type;
    effect->type.help = effect->description;
    effect->type.params = &effect->table;
    effect->type.effect = effect->id;
    return mt_effect_read_params(effect, root);
}

// That of a map's "scene" or "passes". `beneath` is NULL, or set if a pass reads the layers there.
static mote_status find_type(mt_effect *effect, const mote_tree_value *map, mote_id *sketch,
                             bool *beneath, const mote_scene_type **type) {
    const mote_tree_value *name = mote_tree_find(map, "scene");
    const mote_tree_value *passes = mote_tree_find(map, "passes");
    MOTE_TRY(name ? mt_effect_expect(effect, name, MOTE_TREE_TEXT)
                  : mt_effect_read_passes(effect, passes, sketch));
    if (passes && beneath) {
        *beneath = mt_sketch_make_layer((mote_sketch){*sketch});
    }
    *type = name ? mote_scene_find(name->text) : mote_sketch_scene_type((mote_sketch){*sketch});
    return *type ? MOTE_OK : mt_effect_locate(effect, name ? name : passes, mote_error_status());
}

mote_status mt_effect_find_layer_type(mt_effect *effect, mt_layer *layer,
                                      const mote_tree_value *map) {
    if (layer->kind >= MT_LAYER_IMAGE) {
        layer->calls = layer->kind == MT_LAYER_TEXT    ? &mt_title_calls
                       : layer->kind == MT_LAYER_SOLID ? &mt_solid_calls
                                                       : &mt_footage_calls;
        return MOTE_OK;
    }
    layer->calls = &mt_nested_calls;
    return find_type(effect, map, &layer->sketch, *layer->prefix ? &layer->reads_beneath : NULL,
                     &layer->type);
}

mote_status mt_effect_make_scene_type(mt_effect *effect, const mote_tree_value *root) {
    if (effect->parts) {
        mt_effect_make_shot_type(effect);
        return MOTE_OK;
    }
    const mote_scene_type *type = NULL;
    MOTE_TRY(find_type(effect, root, &effect->sketch, NULL, &type));
    return take_type(effect, type, root);
}

const mote_scene_type *mote_effect_scene_type(mote_effect handle) {
    const mt_effect *effect = mt_effect_find(handle);
    return effect ? &effect->type : NULL;
}

// A scene owns an effect through one of these, its child.
static void destroy_holder(void *state) {
    mote_effect_destroy(*(mote_effect *)state);
}

static const mote_kind holder_kind = {"effect", destroy_holder};

static mote_status create_scene(mote_renderer gpu, mote_effect_desc *source,
                                const mote_scene_desc *given, mote_scene *scene) {
    mote_scene_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_scene_desc"));
    const mote_allocator *allocator = mote_renderer_allocator(gpu);
    if (!allocator) {
        return mote_error_status();
    }
    source->files = desc.files;
    source->allocator = *allocator;
    const mote_effect effect = mote_effect_create(source);
    MOTE_TRY(mote_check(effect.id));
    desc.seed = desc.seed ? desc.seed : mote_effect_get_seed(effect);
    *scene = mote_scene_create(gpu, mote_effect_scene_type(effect), &desc);
    mote_id id = 0;
    mote_effect *held =
        mote_object_create(MOTE_OBJECT(.kind = &holder_kind, .state_size = sizeof *held,
                                       .parent = scene->id, .allocator = allocator),
                           &id);
    if (!held) {
        mote_scene_destroy(*scene);
        mote_effect_destroy(effect);
        return mote_check(id);
    }
    *held = effect;
    return MOTE_OK;
}

mote_scene mote_scene_create_from_tree(mote_renderer gpu, mote_tree tree, const char *path,
                                       const mote_scene_desc *desc) {
    mote_effect_desc source = *MOTE_EFFECT(.tree = tree, .path = path);
    mote_scene scene = {0};
    const mote_status status = create_scene(gpu, &source, desc, &scene);
    return (mote_scene){mote_object_finish(scene.id, status)};
}
