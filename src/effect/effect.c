// Makes an effect from a tree, and gives out its scene type.
#include "effect/effect.h"

#include <mote/scenes.h>

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define COMMON_KEYS "mote|$schema|description|seed|post|"

static void destroy_effect(void *state) {
    mt_effect *effect = state;
    mote_post_wrapper_destroy(effect->post);
    mote_sketch_destroy(effect->sketch);
    mote_tree_destroy(effect->source);
    for (size_t i = 0; i < effect->block_count; i++) {
        mote_release(&effect->allocator, effect->blocks[i]);
    }
    mote_release(&effect->allocator, effect->blocks);
    mote_release(&effect->allocator, effect->rows);
    mote_release(&effect->allocator, effect->values);
}

static const mote_kind effect_kind = {"effect", destroy_effect};

void *mt_effect_allocate(mt_effect *effect, size_t count, size_t item_size) {
    if (mote_reserve(&effect->allocator, &effect->blocks, &effect->block_capacity,
                     effect->block_count + 1, sizeof(void *)) != MOTE_OK) {
        return NULL;
    }
    void *block = mote_allocate(&effect->allocator, count ? count : 1, item_size);
    effect->blocks[effect->block_count++] = block;
    return block;
}

const char *mt_effect_print(mt_effect *effect, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = mt_effect_allocate(effect, size, 1);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, size, format, arguments);
        va_end(arguments);
    }
    return text;
}

// The inner type's functions expect to find it in their context.
static mote_scene_context unwrap(const mote_scene_context *scene) {
    mote_scene_context inner = *scene;
    inner.type = ((const mt_effect *)scene->type->user)->inner;
    return inner;
}

static mote_status create(const mote_scene_context *scene) {
    const mote_scene_context inner = unwrap(scene);
    return inner.type->create ? inner.type->create(&inner) : MOTE_OK;
}

static mote_status changed(const mote_scene_context *scene) {
    const mote_scene_context inner = unwrap(scene);
    return inner.type->changed ? inner.type->changed(&inner) : MOTE_OK;
}

static mote_status compile(const mote_scene_context *scene, mote_target target) {
    const mote_scene_context inner = unwrap(scene);
    return inner.type->compile ? inner.type->compile(&inner, target) : MOTE_OK;
}

static mote_status update(const mote_scene_context *scene, const mote_scene_frame *frame) {
    const mote_scene_context inner = unwrap(scene);
    return inner.type->update(&inner, frame);
}

static mote_status draw(const mote_scene_context *scene, const mote_scene_frame *frame) {
    const mote_scene_context inner = unwrap(scene);
    return inner.type->draw(&inner, frame);
}

static mote_status dropped_wait(const mote_scene_context *scene, mote_dropped *dropped) {
    const mote_scene_context inner = unwrap(scene);
    return inner.type->dropped_wait ? inner.type->dropped_wait(&inner, dropped) : MOTE_OK;
}

const mt_effect *mt_effect_of(const mote_scene_type *type) {
    return type->draw == draw ? type->user : NULL;
}

static void make_type(mt_effect *effect) {
    effect->table = *effect->inner->params;
    effect->table.defaults = effect->values;
    effect->type = (mote_scene_type){.struct_size = sizeof(mote_scene_type),
                                     .name = effect->inner->name,
                                     .help = effect->type.help,
                                     .params = &effect->table,
                                     .state_size = effect->inner->state_size,
                                     .step = effect->inner->step,
                                     .user = effect,
                                     .create = create,
                                     .changed = changed,
                                     .compile = compile,
                                     .update = effect->inner->update ? update : NULL,
                                     .draw = draw,
                                     .dropped_wait = dropped_wait};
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
    const bool emitters = mote_tree_find(root, "emitters");
    const char *keys = COMMON_KEYS "scene|passes|emitters|params|simulation|background|camera";
    if (scene + passes + emitters == 1) {
        keys = emitters ? COMMON_KEYS "emitters|simulation|background|camera"
                        : COMMON_KEYS "scene|passes|params";
    }
    MOTE_TRY(mt_effect_read_map(effect, root, &(mt_section){.others = keys}, NULL));
    if (scene + passes + emitters != 1) {
        return mt_effect_refuse(effect, root,
                                "Expected exactly one of \"scene\", \"emitters\" and \"passes\".");
    }
    return MOTE_OK;
}

static mote_status find_scene(mt_effect *effect, const mote_tree_value *name) {
    MOTE_TRY(mt_effect_expect(effect, name, MOTE_TREE_TEXT));
    effect->inner = mote_scene_find(name->text);
    return effect->inner ? MOTE_OK : mt_effect_locate(effect, name, mote_error_status());
}

static mote_status read_params(mt_effect *effect, const mote_tree_value *params) {
    effect->post = mote_post_wrapper_create(effect->inner, &effect->allocator);
    effect->inner = mote_post_wrapper_scene_type(effect->post);
    if (!effect->inner) {
        return mote_error_status();
    }
    const mote_param_table *table = effect->inner->params;
    effect->values = mote_allocate(&effect->allocator, 1, table->values_size);
    if (!effect->values) {
        return MOTE_ERROR_MEMORY;
    }
    MOTE_TRY(mote_params_init(table, effect->values, table->values_size));
    return mt_effect_read_map(effect, params, &(mt_section){table}, effect->values);
}

static mote_status read_root(mt_effect *effect, const mote_tree_value *root) {
    const mote_tree_value *description = mote_tree_find(root, "description");
    MOTE_TRY(check_version(effect, root));
    MOTE_TRY(check_keys(effect, root));
    MOTE_TRY(read_whole(effect, mote_tree_find(root, "seed"), 0, &effect->seed));
    MOTE_TRY(mt_effect_expect(effect, description, MOTE_TREE_TEXT));
    const char *slash = strrchr(effect->path, '/');
    effect->type.name = slash ? slash + 1 : *effect->path ? effect->path : "effect";
    effect->type.help = description ? description->text : "";
    if (mote_tree_find(root, "emitters")) {
        MOTE_TRY(mt_effect_read_emitters(effect, root));
    } else {
        const mote_tree_value *scene = mote_tree_find(root, "scene");
        MOTE_TRY(scene ? find_scene(effect, scene)
                       : mt_effect_read_passes(effect, mote_tree_find(root, "passes")));
        MOTE_TRY(read_params(effect, mote_tree_find(root, "params")));
    }
    MOTE_TRY(mt_effect_read_map(effect, mote_tree_find(root, "post"),
                                &(mt_section){effect->inner->params, "post_"}, effect->values));
    make_type(effect);
    return MOTE_OK;
}

static mote_status create_effect(const mote_effect_desc *given, mote_id *id) {
    mote_effect_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_effect_desc"));
    const mote_tree_value *root = mote_tree_root(desc.tree);
    mt_effect *effect =
        root ? mote_object_create(MOTE_OBJECT(.kind = &effect_kind, .state_size = sizeof *effect,
                                              .name = desc.path, .allocator = &desc.allocator),
                                  id)
             : NULL;
    if (!effect) {
        return mote_error_status();
    }
    effect->allocator = desc.allocator;
    MOTE_TRY(mote_desc_read(&effect->files, sizeof effect->files, desc.files, "mote_files"));
    effect->path = mt_effect_print(effect, "%s", desc.path ? desc.path : "");
    if (!effect->path) {
        return MOTE_ERROR_MEMORY;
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

void mote_effect_destroy(mote_effect effect) {
    mote_object_destroy(effect.id, &effect_kind);
}

const mote_scene_type *mote_effect_scene_type(mote_effect handle) {
    const mt_effect *effect = mote_object_state(handle.id, &effect_kind);
    return effect ? &effect->type : NULL;
}

uint32_t mote_effect_get_seed(mote_effect handle) {
    const mt_effect *effect = mote_object_state(handle.id, &effect_kind);
    return effect ? effect->seed : 0;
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
