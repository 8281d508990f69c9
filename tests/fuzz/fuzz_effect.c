// Any effect is refused, or loads with values that pass their own table's checks. Its scene
// is refused too, or saves as an effect that loads again.
#include "fuzz.h"

#include <stdlib.h>

static void use(const mote_scene_type *type) {
    const mote_renderer gpu = fuzz_renderer();
    const mote_scene scene = mote_scene_create(gpu, type, MOTE_SCENE(.files = fuzz_files()));
    if (mote_alive(scene.id)) {
        const mote_tree saved = mote_scene_to_tree(scene);
        const mote_effect again =
            mote_effect_create(MOTE_EFFECT(.tree = saved, .files = fuzz_files()));
        require(mote_alive(again.id));
        mote_effect_destroy(again);
        mote_tree_destroy(saved);
        const mote_target target = mote_target_create(gpu, MOTE_TARGET(.width = 8, .height = 8));
        mote_scene_render(scene, target, 0);
        mote_scene_render(scene, target, 0.02);
    }
    mote_renderer_destroy(gpu);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    const mote_tree tree = mote_tree_parse("input", text, NULL);
    const mote_effect effect =
        mote_effect_create(MOTE_EFFECT(.tree = tree, .path = "a/input", .files = fuzz_files()));
    const mote_scene_type *type = mote_effect_scene_type(effect);
    if (type) {
        void *values = malloc(type->params->values_size);
        require(mote_params_read(type->params, values, NULL) == MOTE_OK);
        free(values);
        use(type);
    }
    mote_effect_destroy(effect);
    mote_tree_destroy(tree);
    free(text);
    return 0;
}
