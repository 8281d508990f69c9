#include <mote/owner.h>
#include <mote/splat.h>

#include <math.h>
#include <string.h>

extern const mote_part mt_wgsl_compute_splat_window, mt_wgsl_compute_splat_empty,
    mt_wgsl_compute_splat_resolve;

// SplatView in view.wgsl.
typedef struct splat_view {
    float size[2], pixel_ratio, units;
    uint32_t width;
    float one_pixel_radius;
    uint32_t roll_off, padding;
} splat_view;

typedef struct splatter_state {
    mote_renderer gpu;
    bool roll_off;
    mote_shader empty, resolve;
    mote_buffer view_buffer, low, high;
    splat_view view;
    uint64_t quads; // the fours of pixels that the sums hold; 0 before the first begin
} splatter_state;

// Placement in resolve.wgsl.
typedef struct placement {
    float origin[2], scale[2];
} placement;

enum {
    LONGEST_SIDE = 65536,
    LOW_BYTES = 16, // for four pixels
    HIGH_BYTES = 48
};

static const mote_kind splatter_kind = {"splatter", NULL};

mote_part mote_splatter_part(void) {
    return mt_wgsl_compute_splat_window;
}

// Makes empty sums. The old ones stay unless both of the new can be had.
static mote_status make_sums(mote_owner owner, splatter_state *splatter, uint64_t quads) {
    const mote_buffer low = mote_buffer_create(
        splatter->gpu, MOTE_BUFFER(.name = "splatter's sums", .size = quads * LOW_BYTES));
    MOTE_TRY(mote_owner_take(owner, low.id));
    const mote_buffer high = mote_buffer_create(
        splatter->gpu, MOTE_BUFFER(.name = "splatter's carries", .size = quads * HIGH_BYTES));
    const mote_status status = mote_owner_take(owner, high.id);
    if (status != MOTE_OK) {
        mote_buffer_destroy(low);
        return status;
    }
    mote_buffer_destroy(splatter->low);
    mote_buffer_destroy(splatter->high);
    splatter->low = low;
    splatter->high = high;
    MOTE_TRY(mote_shader_set_buffer(splatter->empty, "low", low));
    return mote_shader_set_buffer(splatter->empty, "high", high);
}

static mote_status build(mote_renderer gpu, mote_owner owner, const mote_splatter_desc *given) {
    splatter_state *splatter = mote_owner_state(owner.id, &splatter_kind);
    if (!splatter) {
        return mote_error_status();
    }
    mote_splatter_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_splatter_desc"));
    splatter->gpu = gpu;
    splatter->roll_off = desc.roll_off;
    splatter->view_buffer =
        mote_buffer_create(gpu, MOTE_BUFFER(.name = "viewport", .size = sizeof(splat_view)));
    MOTE_TRY(mote_owner_take(owner, splatter->view_buffer.id));
    splatter->empty = mote_shader_create_from(
        gpu, MOTE_SHADER(.name = "splatter", .parts = MOTE_PARTS(mt_wgsl_compute_splat_empty)));
    MOTE_TRY(mote_owner_take(owner, splatter->empty.id));
    splatter->resolve = mote_shader_create_from(
        gpu, MOTE_SHADER(.name = "splatter", .parts = MOTE_PARTS(mt_wgsl_compute_splat_resolve)));
    MOTE_TRY(mote_owner_take(owner, splatter->resolve.id));
    return make_sums(owner, splatter, 1);
}

mote_splatter mote_splatter_create(mote_renderer gpu, const mote_splatter_desc *desc) {
    const mote_owner owner = mote_owner_create(
        gpu, MOTE_OWNER(.kind = &splatter_kind, .state_size = sizeof(splatter_state)));
    return (mote_splatter){mote_object_finish(owner.id, build(gpu, owner, desc))};
}

void mote_splatter_destroy(mote_splatter splatter) {
    mote_object_destroy(splatter.id, &splatter_kind);
}

static mote_status read_view(const mote_splat_desc *given, splat_view *view, uint64_t *count) {
    mote_splat_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_splat_desc"));
    const mote_target_info *target = mote_target_get_info(desc.target);
    if (!target) {
        return mote_error_status();
    }
    if (desc.unit != 0 && !(desc.unit >= 1e-9f && desc.unit <= 1e9f)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The splatter's 'unit' is %g; expected 1e-9 to 1e9, or 0 for the default.",
                         desc.unit);
    }
    const uint32_t width = desc.width ? desc.width : target->width;
    const uint32_t height = desc.height ? desc.height : target->height;
    if (width > LONGEST_SIDE || height > LONGEST_SIDE) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The splatter's 'width' and 'height' are %u and %u; expected up to %d.",
                         width, height, LONGEST_SIDE);
    }
    const double pixels = fmax((double)width * height, 1);
    *count = desc.count;
    // Whole radii, so that a changing count seldom changes the view.
    *view = (splat_view){.size = {width, height},
                         .pixel_ratio = target->pixel_ratio,
                         .units = desc.unit != 0 ? 1 / desc.unit : 1024,
                         .width = width,
                         .one_pixel_radius = floor(sqrt(desc.count / pixels / 2))};
    return MOTE_OK;
}

static uint64_t quads_in(const splat_view *view) {
    return (uint64_t)view->width * (uint64_t)view->size[1] / 4 + 1;
}

static mote_status write_view(splatter_state *splatter, splat_view view) {
    view.roll_off = splatter->roll_off;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bytes are what is uploaded
    if (memcmp(&view, &splatter->view, sizeof view) != 0) {
        MOTE_TRY(mote_buffer_write(splatter->view_buffer, 0, &view, sizeof view));
        splatter->view = view;
    }
    return MOTE_OK;
}

mote_status mote_splatter_set_view(mote_splatter handle, const mote_splat_desc *desc) {
    splatter_state *splatter = mote_owner_state(handle.id, &splatter_kind);
    if (!splatter) {
        return mote_error_status();
    }
    splat_view view = {0};
    uint64_t count = 0;
    MOTE_TRY(read_view(desc, &view, &count));
    return write_view(splatter, view);
}

mote_status mote_splatter_begin(mote_splatter handle, mote_compute_pass pass,
                                const mote_splat_desc *desc) {
    splatter_state *splatter = mote_owner_state(handle.id, &splatter_kind);
    const mote_device_info *device = splatter ? mote_renderer_get_info(splatter->gpu) : NULL;
    if (!device) {
        return mote_error_status();
    }
    splat_view view = {0};
    uint64_t count = 0;
    MOTE_TRY(read_view(desc, &view, &count));
    const uint64_t quads = quads_in(&view);
    const unsigned long long most_pixels = device->max_storage_binding_size / HIGH_BYTES * 4;
    if (quads * 4 > most_pixels) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "The splatter cannot cover %.0f x %.0f pixels; on this device the limit "
                         "is %llu pixels.",
                         view.size[0], view.size[1], most_pixels);
    }
    if (quads != splatter->quads) {
        MOTE_TRY(make_sums((mote_owner){handle.id}, splatter, quads));
        splatter->quads = quads;
    }
    MOTE_TRY(write_view(splatter, view));
    return mote_dispatch(pass, splatter->empty, MOTE_DISPATCH(.items = (uint32_t)quads));
}

mote_status mote_splatter_bind(mote_splatter handle, mote_shader shader) {
    const splatter_state *splatter = mote_owner_state(handle.id, &splatter_kind);
    if (!splatter) {
        return mote_error_status();
    }
    MOTE_TRY(mote_shader_set_buffer(shader, "splat_view", splatter->view_buffer));
    MOTE_TRY(mote_shader_set_buffer(shader, "splat_low", splatter->low));
    return mote_shader_set_buffer(shader, "splat_high", splatter->high);
}

static mote_draw_desc resolving(const splatter_state *splatter, bool scaled) {
    return *MOTE_DRAW(.blend = splatter->roll_off ? MOTE_BLEND_SCREEN : MOTE_BLEND_ADD,
                      .depth_test = MOTE_COMPARE_ALWAYS, .no_depth_write = true, .light = true,
                      .fragment_entry = scaled ? "resolve_scaled" : "resolve");
}

mote_status mote_splatter_draw(mote_splatter handle, mote_render_pass pass) {
    const splatter_state *splatter = mote_owner_state(handle.id, &splatter_kind);
    if (!splatter || !mote_render_pass_get_info(pass)) {
        return mote_error_status();
    }
    if (quads_in(&splatter->view) != splatter->quads) {
        return mote_fail(MOTE_ERROR_STATE,
                         "The splatter has no sums for its view; call mote_splatter_begin first.");
    }
    const float *size = splatter->view.size;
    const mote_rect area = mote_render_pass_get_viewport(pass);
    const placement place = {
        {area.x, area.y},
        {size[0] / fmaxf(area.width, 1e-3f), size[1] / fmaxf(area.height, 1e-3f)}};
    const bool scaled = area.width != size[0] || area.height != size[1] ||
                        area.x != floorf(area.x) || area.y != floorf(area.y);
    const mote_draw_desc draw = resolving(splatter, scaled);
    MOTE_TRY(mote_shader_set(splatter->resolve, "placement", mote_bytes(&place, sizeof place)));
    MOTE_TRY(mote_splatter_bind(handle, splatter->resolve));
    return mote_draw(pass, splatter->resolve, &draw);
}

mote_status mote_splatter_compile(mote_splatter handle, const mote_render_pass_desc *pass) {
    const splatter_state *splatter = mote_owner_state(handle.id, &splatter_kind);
    if (!splatter) {
        return mote_error_status();
    }
    const mote_draw_desc plain = resolving(splatter, false);
    const mote_draw_desc scaled = resolving(splatter, true);
    MOTE_TRY(mote_compile_dispatch(splatter->empty, NULL));
    MOTE_TRY(mote_splatter_bind(handle, splatter->resolve));
    MOTE_TRY(mote_compile_draw(splatter->resolve, pass, &plain));
    return mote_compile_draw(splatter->resolve, pass, &scaled);
}

bool mote_splatting_is_faster(mote_renderer gpu, const mote_splat_desc *desc, float radius) {
    const mote_device_info *device = mote_renderer_get_info(gpu);
    splat_view view = {0};
    uint64_t count = 0;
    if (!device || read_view(desc, &view, &count) != MOTE_OK || !(radius <= 64) ||
        quads_in(&view) * HIGH_BYTES > device->max_storage_binding_size) {
        return false;
    }
    // Costs are in atomic adds. The sums cost about one a pixel. A quad costs about 32, and a
    // third of one for each pixel in it.
    const double area = MOTE_PI * fmax(radius * radius, 1);
    const double taps = fmax(radius, 1) <= view.one_pixel_radius ? 1 : area;
    return count * taps + 4.0 * quads_in(&view) < count * (32 + area / 3);
}
