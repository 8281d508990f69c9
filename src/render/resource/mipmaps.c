#include "render/resource/texture.h"

extern const mote_part mt_wgsl_render_resource_mipmaps;

static mote_status make_levels(const mt_texture *texture, mote_shader shader) {
    const mote_renderer gpu = {texture->base.renderer->id};
    const mote_texture handle = {texture->base.id};
    const bool solid = texture->info.dimension == MOTE_DIMENSION_3D;
    const mote_draw_desc *draw = MOTE_DRAW(.fragment_entry = solid ? "from_solid" : "from_layers");
    for (uint32_t level = 1; level < texture->info.levels; level++) {
        mote_shader_set_texture_level(shader, solid ? "solid" : "layers", handle, level - 1);
        for (uint32_t layer = 0; layer < mt_texture_layers(texture, level); layer++) {
            const mote_target target = mote_target_create(
                gpu, MOTE_TARGET(.texture = handle, .layer = layer, .level = level));
            mote_shader_set(shader, "layer", MOTE_UINTS(layer));
            const mote_render_pass pass =
                mote_render_pass_begin(gpu, MOTE_RENDER_PASS(.name = "mipmaps", .target = target));
            const mote_status status = mote_render_pass_finish(pass, mote_draw(pass, shader, draw));
            mote_target_destroy(target);
            MOTE_TRY(status);
        }
    }
    return MOTE_OK;
}

mote_status mote_texture_make_mipmaps(mote_texture texture) {
    const mt_texture *found = mote_object_state(texture.id, &mt_texture_kind);
    if (!found || found->info.levels == 1) {
        return found ? MOTE_OK : mt_failed();
    }
    const mote_format_info *format = mote_format_describe(found->info.format);
    if (!mt_can_draw_into(found->base.renderer, found->info.format) || format->uint ||
        format->sint || format->depth) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The %s is %s, whose mipmaps cannot be made on the GPU. Write each level.",
                         mote_object_label(texture.id), format->name);
    }
    mt_renderer *renderer = found->base.renderer;
    if (!mote_alive(renderer->mipmap_shader.id)) {
        renderer->mipmap_shader = mote_shader_create_from(
            (mote_renderer){renderer->id},
            MOTE_SHADER(.parts = MOTE_PARTS(mt_wgsl_render_resource_mipmaps)));
        MOTE_TRY(mote_check(renderer->mipmap_shader.id));
    }
    const bool entered = mt_enter(renderer);
    return mt_leave(renderer, entered, make_levels(found, renderer->mipmap_shader));
}
