// Any sprite sheet is refused, or loads with its sprites inside their layers.
#include "fuzz.h"

static void check_sprite(mote_atlas atlas, const char *name) {
    const mote_sprite sprite = mote_atlas_find(atlas, name);
    const mote_sprite_info *info = mote_sprite_get_info(sprite);
    if (info) {
        require(info->uv.x >= 0 && info->uv.x + info->uv.width <= 1);
        require(info->uv.y >= 0 && info->uv.y + info->uv.height <= 1);
        const mote_batch batch = mote_batch_create(atlas, NULL);
        const mote_quad quad = mote_quad_at(sprite, 0, 0);
        require(mote_batch_add_quad(batch, &quad) == MOTE_OK);
        mote_batch_destroy(batch);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const mote_renderer gpu = fuzz_renderer();
    const mote_atlas atlas = mote_atlas_create(
        gpu, MOTE_ATLAS(.page_size = 128, .max_layers = 2, .files = fuzz_files()));
    if (mote_atlas_register_sheet(atlas, fuzz_file(data, size),
                                  MOTE_BUNDLE(.name = "input", .crop = size % 2)) == MOTE_OK) {
        if (mote_atlas_load(atlas, "input") == MOTE_OK) {
            check_sprite(atlas, "a");
        }
        require(mote_atlas_remove(atlas, "input") == MOTE_OK);
    }
    mote_renderer_destroy(gpu);
    return 0;
}
