#include "backdrop/composite.h"

#include <math.h>

extern const mote_part mt_wgsl_backdrop_blur, mt_wgsl_backdrop_composite;

static const char *const BLUR_ENTRIES[] = {"shrink", "across", "down"};
static const mote_draw_desc BEHIND_ALL = {sizeof BEHIND_ALL, .depth_test = MOTE_COMPARE_ALWAYS,
                                          .no_depth_write = true};

static mote_status bind(mote_shader shader, const mt_backdrop_common *common, const mt_stage *stage,
                        mote_target blurred) {
    MOTE_TRY(mote_shader_set_buffer(shader, "backdrop", common->buffers.frame));
    MOTE_TRY(
        mote_shader_set_texture(shader, "first", mote_target_texture(stage->layers[0].target)));
    MOTE_TRY(
        mote_shader_set_texture(shader, "second", mote_target_texture(stage->layers[1].target)));
    return mote_shader_set_texture(shader, "blurred", mote_target_texture(blurred));
}

mote_status mt_composite_create(mt_composite *self, const mt_backdrop_common *common,
                                const mt_stage *stage) {
    self->blurred = mt_backdrop_target(common, "backdrop blur", MOTE_FORMAT_RGBA16_FLOAT);
    self->half_blurred = mt_backdrop_target(common, "backdrop blur", MOTE_FORMAT_RGBA16_FLOAT);
    self->blur = mt_backdrop_shader(common, &mt_wgsl_backdrop_blur);
    self->finish = mt_backdrop_shader(common, &mt_wgsl_backdrop_composite);
    MOTE_TRY(bind(self->blur, common, stage, self->half_blurred));
    return bind(self->finish, common, stage, self->blurred);
}

mote_status mt_composite_compile(const mt_composite *self, const mote_render_pass_desc *pass) {
    for (size_t i = 0; i < MOTE_COUNT_OF(BLUR_ENTRIES); i++) {
        MOTE_TRY(mote_compile_draw(self->blur, MOTE_RENDER_PASS(.target = self->blurred),
                                   MOTE_DRAW(.fragment_entry = BLUR_ENTRIES[i])));
    }
    return mote_compile_draw(self->finish, pass, &BEHIND_ALL);
}

static mote_color find_background(const mote_backdrop_settings *settings, float light) {
    const mote_color a = settings->dark_background, b = settings->light_background;
    const float of_a = (1 - light) * a.a, of_b = light * b.a;
    return (mote_color){a.r * of_a + b.r * of_b, a.g * of_a + b.g * of_b, a.b * of_a + b.b * of_b,
                        of_a + of_b};
}

static void find_look(mt_look *look, const mt_backdrop_common *common, const mt_stage *stage) {
    const mote_backdrop_settings *settings = &common->settings;
    *look = (mt_look){.glow = settings->glow,
                      .bloom = settings->bloom,
                      .background = find_background(settings, common->frame.light),
                      .aberration = settings->aberration,
                      .tint = settings->glass_tint,
                      .distortion = settings->glass_distortion,
                      .blur = settings->blur,
                      .texel = fmaxf(0.4f * settings->blur, 2)};
    look->weights[stage->front] = settings->intensity * (1 - mt_ease(stage->fade));
    look->weights[!stage->front] = settings->intensity * mt_ease(stage->fade);
    float radius = 0;
    for (uint32_t i = 0; i < settings->glass_count; i++) {
        radius = i < settings->glass_radius_count ? settings->glass_radius[i] : radius;
        if (settings->glass[i].width > 0 && settings->glass[i].height > 0) {
            look->radii[look->pane_count] = radius;
            look->panes[look->pane_count++] = settings->glass[i];
        }
    }
}

mote_status mt_composite_prepare(mt_composite *self, const mt_backdrop_common *common,
                                 const mt_stage *stage) {
    mt_look *look = &self->look;
    find_look(look, common, stage);
    const bool is_needed = look->pane_count > 0 || look->bloom > 0;
    // Never finer than the layers, which fit the device.
    look->texel = fmaxf(look->texel, common->frame.pixel);
    const uint32_t width = is_needed ? (uint32_t)ceilf(common->frame.size.x / look->texel) : 1;
    const uint32_t height = is_needed ? (uint32_t)ceilf(common->frame.size.y / look->texel) : 1;
    MOTE_TRY(mote_target_resize(self->blurred, width, height));
    MOTE_TRY(mote_target_resize(self->half_blurred, width, height));
    MOTE_TRY(mote_shader_set(self->blur, "look", mote_bytes(look, sizeof *look)));
    const mote_target targets[] = {self->blurred, self->half_blurred};
    for (size_t i = 0; is_needed && i < MOTE_COUNT_OF(BLUR_ENTRIES); i++) {
        mote_shader_set_texture(self->blur, "blurred", mote_target_texture(targets[1 - i % 2]));
        const mote_render_pass pass = mote_render_pass_begin(
            common->gpu, MOTE_RENDER_PASS(.name = "backdrop blur", .target = targets[i % 2]));
        mote_draw(pass, self->blur, MOTE_DRAW(.fragment_entry = BLUR_ENTRIES[i]));
        MOTE_TRY(mote_render_pass_end(pass));
    }
    return MOTE_OK;
}

mote_status mt_composite_draw(mt_composite *self, mote_render_pass pass) {
    const mote_target_info *target = mote_render_pass_get_info(pass);
    if (!target) {
        return mote_error_status();
    }
    self->look.linear =
        target->format == MOTE_FORMAT_RGBA8_SRGB || target->format == MOTE_FORMAT_BGRA8_SRGB;
    MOTE_TRY(mote_shader_set(self->finish, "look", mote_bytes(&self->look, sizeof self->look)));
    return mote_draw(pass, self->finish, &BEHIND_ALL);
}
