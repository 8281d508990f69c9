#include <mote/post.h>
#include <mote/random.h>

#include <math.h>

extern const mote_part mt_wgsl_post_bloom, mt_wgsl_post_finish;

enum {
    BLUR_SIZES = 7, // from 2 to 128 logical pixels
    GRAINS_A_SECOND = 60
};

// PostLook in look.wgsl.
typedef struct post_look {
    float bloom, threshold, spread, aberration, exposure;
    uint32_t tone_map;
    float vignette, grain;
    uint32_t linear_input;
    float pixel_ratio;
} post_look;

// Both textures are half the input's size, with mip levels. The blur is read from level `finest`.
typedef struct bloom_chain {
    mote_texture halved, widened;
    uint32_t width, height, levels, finest;
} bloom_chain;

typedef struct post_state {
    mote_renderer gpu;
    mote_post_settings settings;
    mote_shader bloom, finish;
    mote_target input;
    bloom_chain chain;
    bool prepared;
} post_state;

static const mote_kind post_kind = {"post effect", NULL};

static mote_draw_desc covering(bool changes) {
    return *MOTE_DRAW(.depth_test = MOTE_COMPARE_ALWAYS, .no_depth_write = true,
                      .fragment_entry = changes ? "finish" : "pass_on");
}

static mote_status make_shader(mote_renderer gpu, mote_owner owner, mote_part part,
                               mote_shader *shader) {
    *shader = mote_shader_create_from(gpu, MOTE_SHADER(.name = "post", .parts = MOTE_PARTS(part)));
    return mote_owner_take(owner, shader->id);
}

static mote_status build(mote_renderer gpu, mote_owner owner, const mote_post_settings *settings) {
    post_state *post = mote_owner_state(owner.id, &post_kind);
    if (!post) {
        return mote_error_status();
    }
    post->gpu = gpu;
    MOTE_TRY(mote_params_read(mote_post_table(), &post->settings, settings));
    MOTE_TRY(make_shader(gpu, owner, mt_wgsl_post_bloom, &post->bloom));
    return make_shader(gpu, owner, mt_wgsl_post_finish, &post->finish);
}

mote_post mote_post_create(mote_renderer gpu, const mote_post_settings *settings) {
    const mote_owner owner =
        mote_owner_create(gpu, MOTE_OWNER(.kind = &post_kind, .state_size = sizeof(post_state)));
    return (mote_post){mote_object_finish(owner.id, build(gpu, owner, settings))};
}

void mote_post_destroy(mote_post post) {
    mote_object_destroy(post.id, &post_kind);
}

mote_status mote_post_set_settings(mote_post handle, const mote_post_settings *given) {
    post_state *post = mote_owner_state(handle.id, &post_kind);
    if (!post) {
        return mote_error_status();
    }
    mote_post_settings settings;
    const mote_status status = mote_params_read(mote_post_table(), &settings, given);
    if (status == MOTE_OK) {
        post->settings = settings;
    }
    return mote_object_remember(handle.id, status);
}

static mote_status fit_input(mote_post handle, post_state *post, const mote_target_info *output) {
    const mote_target_info *old = post->input.id ? mote_target_get_info(post->input) : NULL;
    const bool depth = output->depth_format != MOTE_FORMAT_NONE;
    post->prepared = false;
    if (!old || old->samples != output->samples ||
        (old->depth_format != MOTE_FORMAT_NONE) != depth) {
        const mote_target input = mote_target_create(
            post->gpu,
            MOTE_TARGET(.name = "post input", .format = MOTE_FORMAT_RGBA16_FLOAT, .depth = depth,
                        .samples = output->samples, .tone_mapped = true));
        MOTE_TRY(mote_owner_take((mote_owner){handle.id}, input.id));
        mote_target_destroy(post->input);
        post->input = input;
    }
    MOTE_TRY(mote_target_resize(post->input, output->width, output->height));
    return mote_target_set_pixel_ratio(post->input, output->pixel_ratio);
}

mote_target mote_post_input(mote_post handle, mote_target output) {
    post_state *post = mote_owner_state(handle.id, &post_kind);
    const mote_target_info *size = post ? mote_target_get_info(output) : NULL;
    if (!size || fit_input(handle, post, size) != MOTE_OK) {
        return (mote_target){mote_object_finish(0, mote_error_status())};
    }
    return post->input;
}

static bloom_chain plan_chain(const mote_target_info *input) {
    bloom_chain chain = {.width = input->width < 4 ? 2 : input->width / 2,
                         .height = input->height < 4 ? 2 : input->height / 2,
                         .levels = 2};
    while (input->pixel_ratio >= (1.5f * (1U << chain.finest))) {
        chain.finest++;
    }
    while (chain.levels < chain.finest + BLUR_SIZES &&
           (chain.width | chain.height) >> chain.levels > 0) {
        chain.levels++;
    }
    chain.finest = chain.finest + 2 > chain.levels ? chain.levels - 2 : chain.finest;
    return chain;
}

static mote_status fit_chain(mote_post handle, post_state *post, const mote_target_info *input) {
    bloom_chain *chain = &post->chain;
    const bloom_chain plan = post->settings.bloom > 0 ? plan_chain(input) : (bloom_chain){0};
    chain->finest = plan.finest;
    if (plan.width == chain->width && plan.height == chain->height &&
        plan.levels == chain->levels) {
        return MOTE_OK;
    }
    mote_texture_destroy(chain->halved);
    mote_texture_destroy(chain->widened);
    *chain = (bloom_chain){0};
    if (plan.levels > 0) {
        const mote_texture_desc *desc =
            MOTE_TEXTURE(.name = "bloom", .width = plan.width, .height = plan.height,
                         .format = MOTE_FORMAT_RGBA16_FLOAT, .levels = plan.levels,
                         .storage = true);
        chain->halved = mote_texture_create(post->gpu, desc);
        MOTE_TRY(mote_owner_take((mote_owner){handle.id}, chain->halved.id));
        chain->widened = mote_texture_create(post->gpu, desc);
        MOTE_TRY(mote_owner_take((mote_owner){handle.id}, chain->widened.id));
        *chain = (bloom_chain){chain->halved, chain->widened, plan.width,
                               plan.height,   plan.levels,    plan.finest};
    }
    return MOTE_OK;
}

static mote_status write_level(const post_state *post, mote_compute_pass pass, const char *entry,
                               mote_texture result, uint32_t level) {
    const uint32_t width = post->chain.width >> level;
    const uint32_t height = post->chain.height >> level;
    mote_shader_set_texture_level(post->bloom, "result", result, level);
    return mote_dispatch(
        pass, post->bloom,
        MOTE_DISPATCH(.entry = entry, .grid = {width ? width : 1, height ? height : 1}));
}

static mote_status blur(const post_state *post, mote_compute_pass pass) {
    const bloom_chain *chain = &post->chain;
    mote_shader_set_texture(post->bloom, "source", mote_target_texture(post->input));
    MOTE_TRY(write_level(post, pass, "gather", chain->halved, 0));
    for (uint32_t level = 1; level < chain->levels; level++) {
        mote_shader_set_texture_level(post->bloom, "source", chain->halved, level - 1);
        MOTE_TRY(write_level(post, pass, "halve", chain->halved, level));
    }
    for (uint32_t level = chain->levels - 1; level-- > chain->finest;) {
        const bool widest = level + 2 == chain->levels;
        mote_shader_set_texture_level(post->bloom, "source",
                                      widest ? chain->halved : chain->widened, level + 1);
        mote_shader_set_texture_level(post->bloom, "same_size", chain->halved, level);
        MOTE_TRY(write_level(post, pass, "widen", chain->widened, level));
    }
    return mote_shader_set_texture_level(post->finish, "glow", chain->widened, chain->finest);
}

static void set_values(const post_state *post, float pixel_ratio, double time) {
    const mote_post_settings *settings = &post->settings;
    const post_look look = {settings->bloom,        settings->bloom_threshold,
                            settings->bloom_spread, settings->aberration * pixel_ratio,
                            settings->exposure,     settings->tone_map,
                            settings->vignette,     settings->grain,
                            settings->linear_input, pixel_ratio};
    const uint32_t tick = (uint32_t)fmod(fabs(time) * GRAINS_A_SECOND + 0.5, UINT32_MAX);
    mote_shader_set(post->bloom, "look", mote_bytes(&look, sizeof look));
    mote_shader_set(post->finish, "look", mote_bytes(&look, sizeof look));
    mote_shader_set(post->finish, "frame.grain_key",
                    MOTE_UINTS(settings->grain > 0 ? mote_mix(tick + 1) : 0));
}

mote_status mote_post_prepare(mote_post handle, mote_compute_pass pass, double time) {
    post_state *post = mote_owner_state(handle.id, &post_kind);
    if (!post) {
        return mote_error_status();
    }
    MOTE_TRY(mote_object_recall(handle.id));
    const mote_target_info *input = post->input.id ? mote_target_get_info(post->input) : NULL;
    if (!input) {
        return mote_fail(MOTE_ERROR_STATE,
                         "The post effect has no picture: draw into mote_post_input first.");
    }
    if (!(fabs(time) < 1e15)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The post effect's time is %g; expected a finite number, below 1e15.",
                         time);
    }
    if (input->width > 0 && input->height > 0) {
        set_values(post, input->pixel_ratio, time);
        MOTE_TRY(fit_chain(handle, post, input));
        mote_shader_set_texture(post->finish, "picture", mote_target_texture(post->input));
        MOTE_TRY(
            post->chain.levels > 0
                ? blur(post, pass)
                : mote_shader_set_texture(post->finish, "glow", mote_target_texture(post->input)));
    }
    post->prepared = true;
    return MOTE_OK;
}

mote_status mote_post_draw(mote_post handle, mote_render_pass pass) {
    const post_state *post = mote_owner_state(handle.id, &post_kind);
    const mote_target_info *output = post ? mote_render_pass_get_info(pass) : NULL;
    if (!output) {
        return mote_error_status();
    }
    if (!post->prepared) {
        return mote_fail(MOTE_ERROR_STATE,
                         "The post effect cannot be drawn: call mote_post_prepare first.");
    }
    const mote_format_info *format = mote_format_describe(output->format);
    if (!format || output->width == 0 || output->height == 0) {
        return MOTE_OK;
    }
    // Dither hides the bands of slow gradients, and is too weak to move an exact 8-bit value.
    const bool coarse = format->bytes == format->channels;
    mote_shader_set(post->finish, "frame.linear_output", MOTE_UINTS(format->srgb));
    mote_shader_set(post->finish, "frame.dither", MOTE_FLOATS(coarse ? 0.35f / 255 : 0));
    mote_shader_set(post->finish, "frame.alpha_for_light", MOTE_FLOATS(!output->tone_mapped));
    const mote_target_info *input = mote_target_get_info(post->input);
    const mote_rect area = mote_render_pass_get_viewport(pass);
    const mote_draw_desc draw = covering(
        !mote_post_changes_nothing(&post->settings) || !input || area.width != input->width ||
        area.height != input->height || area.x != floorf(area.x) || area.y != floorf(area.y));
    return mote_draw(pass, post->finish, &draw);
}

mote_status mote_post_render(mote_post handle, mote_target output, double time) {
    const post_state *post = mote_owner_state(handle.id, &post_kind);
    if (!post) {
        return mote_error_status();
    }
    const mote_compute_pass compute = mote_compute_pass_begin(post->gpu, "bloom");
    MOTE_TRY(mote_compute_pass_finish(compute, mote_post_prepare(handle, compute, time)));
    const mote_render_pass pass = mote_render_pass_begin(
        post->gpu, MOTE_RENDER_PASS(.name = "post effects", .target = output));
    return mote_render_pass_finish(pass, mote_post_draw(handle, pass));
}

mote_status mote_post_compile(mote_post handle, const mote_render_pass_desc *pass) {
    const post_state *post = mote_owner_state(handle.id, &post_kind);
    if (!post) {
        return mote_error_status();
    }
    MOTE_TRY(mote_compile_dispatch(post->bloom, NULL));
    const mote_draw_desc plain = covering(false), changing = covering(true);
    MOTE_TRY(mote_compile_draw(post->finish, pass, &plain));
    return mote_compile_draw(post->finish, pass, &changing);
}
