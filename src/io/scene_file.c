// Scenes to and from effect files. Unlike mote_effect_load, these link every scene.
#include <mote/io.h>

mote_scene mote_scene_load(mote_renderer gpu, const char *path, const mote_scene_desc *given) {
    mote_scene_desc desc = {0};
    mote_status status = mote_check(gpu.id);
    if (status == MOTE_OK) {
        status = mote_desc_read(&desc, sizeof desc, given, "mote_scene_desc");
    }
    if (status != MOTE_OK) {
        return (mote_scene){mote_object_finish(0, status)};
    }
    desc.files = desc.files ? desc.files : mote_io_files();
    const mote_tree tree = mote_tree_load(path, mote_renderer_allocator(gpu));
    const mote_scene scene = mote_scene_create_from_tree(gpu, tree, path, &desc);
    mote_tree_destroy(tree);
    return scene;
}

mote_status mote_scene_save(mote_scene scene, const char *path) {
    const mote_tree tree = mote_scene_to_tree(scene);
    const mote_status status = mote_tree_save_like(tree, path, mote_scene_get_path(scene));
    mote_tree_destroy(tree);
    return status;
}
