// The look's parameter table, and the look and the shot as appearance.wgsl reads them.
#include "view.h"

#define LOOK(member, type) #member, MOTE_PARAM_##type, offsetof(mote_look, member)

static const mote_param look_params[] = {
    {LOOK(blend, CHOICE), "add", .help = "Add light, or cover what is behind",
     .choices = "add|alpha"},
    {LOOK(method, CHOICE), "auto", .help = "How dots are drawn", .choices = "auto|quads|splat"},
    {LOOK(brightness, FLOAT), "1", 0, 1e4, .help = "Multiplies the colour", .live = true},
    {LOOK(size, FLOAT), "1", 0, 1e4, .help = "Of a billboard, times its particle's; 0 draws none",
     .live = true},
    {LOOK(softness, FLOAT), "1", 0, 1, .help = "The part of a dot's radius over which it fades",
     .live = true},
    {LOOK(stretch, FLOAT), "0", 0, 100, "s", "How much of its motion a billboard covers", true},
    {LOOK(ribbon_width, FLOAT), "1", 0, 1e4,
     .help = "Of a trail, times its particle's size; 0 draws none", .live = true},
    {LOOK(soft_depth, FLOAT), "0.25", 0, 1e9, "units", "The fade in front of solid things", true},
    {LOOK(layer, UINT), .help = "The layer of the image", .live = true},
    {LOOK(uv, FLOAT), "0,0,1,1", 0, 1, .help = "The left, top, width and height to use of it",
     .live = true, .width = 4},
    {LOOK(kept, FLOAT), "0,0,1,1", 0, 1, .help = "The part of a frame that a cropped image fills",
     .live = true, .width = 4},
    {LOOK(premultiplied, BOOL), .help = "Its colours are already multiplied by its alpha",
     .live = true},
    {LOOK(frames, UINT), "1", 1, 1024, .help = "The columns and rows of a flipbook", .live = true,
     .width = 2},
    {LOOK(frame_rate, FLOAT), "0", 0, 1e4, "1/s", "0 plays the frames once through each life",
     true},
    {LOOK(random_frame, BOOL), .help = "Keep, or start from, a random frame", .live = true},
};

const mote_param_table *mote_look_table(void) {
    static const mote_param_table table = {"look", sizeof(mote_look), look_params,
                                           MOTE_COUNT_OF(look_params)};
    return &table;
}

bool mt_look_can_splat(const mote_look *look) {
    return look->blend == MOTE_LOOK_ADD && !look->image.id && look->stretch == 0;
}

mote_status mt_look_read(mote_look *look, mt_image_kind *image, const mote_look *given) {
    MOTE_TRY(mote_params_read(mote_look_table(), look, given));
    if (look->method == MOTE_LOOK_SPLAT && !mt_look_can_splat(look)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The look's 'method' is splat, which draws only additive dots; expected "
                         "quads or auto with alpha blending, an image or stretch.");
    }
    *image = MT_IMAGE_NONE;
    if (!look->image.id) {
        return MOTE_OK;
    }
    const mote_texture_info *info = mote_texture_get_info(look->image);
    if (!info) {
        return mote_error_status();
    }
    if (look->layer >= info->layers) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The look's 'layer' is %u; its image has %u.",
                         look->layer, info->layers);
    }
    *image = info->dimension == MOTE_DIMENSION_2D_ARRAY ? MT_IMAGE_ARRAY : MT_IMAGE_2D;
    return MOTE_OK;
}

static void pack_stops(mt_appearance *out, const mote_emitter_settings *settings) {
    out->stops[0].size = 1;
    out->stops[0].color = (mote_color){1, 1, 1, 1};
    for (uint32_t i = 0; i < settings->size_ramp.count; i++) {
        out->stops[i].size_at = settings->size_ramp.stops[i].at;
        out->stops[i].size = settings->size_ramp.stops[i].size;
    }
    for (uint32_t i = 0; i < settings->color_ramp.count; i++) {
        out->stops[i].color_at = settings->color_ramp.stops[i].at;
        out->stops[i].color = settings->color_ramp.stops[i].color;
    }
}

// Whether the camera looks along +z. With no perspective, depth grows away from the camera unless
// it is reversed, which shows as both its ends lying on the other side.
static bool is_left_handed(const float projection[16]) {
    if (projection[11] != 0) {
        return projection[11] > 0;
    }
    const float first = -projection[14] / projection[10], last = first + 1 / projection[10];
    return projection[10] > 0 ? last > 0 : last >= 0;
}

static float tallness_of(const mote_look *look) {
    const mote_texture_info *image = look->image.id ? mote_texture_get_info(look->image) : NULL;
    if (!image || look->uv.width == 0 || look->kept.height == 0) {
        return 1;
    }
    return (float)image->height * look->uv.height * (float)look->frames[0] * look->kept.width /
           ((float)image->width * look->uv.width * (float)look->frames[1] * look->kept.height);
}

static void pack_shot(mt_packed_shot *out, const mt_emitter *emitter,
                      const mote_camera_matrices *camera) {
    const mt_transform world = mt_emitter_to_world(emitter);
    const float *view = camera->view;
    for (int column = 0; column < 4; column++) {
        const mote_vec3 axis = world.columns[column].xyz;
        for (int row = 0; row < 4; row++) {
            out->to_view[4 * column + row] = view[row] * axis.x + view[4 + row] * axis.y +
                                             view[8 + row] * axis.z +
                                             (column == 3 ? view[12 + row] : 0);
            out->projection[4 * column + row] = camera->projection[4 * column + row];
        }
    }
    // The shaders look along -z.
    for (int i = 0; is_left_handed(camera->projection) && i < 4; i++) {
        out->to_view[4 * i + 2] *= -1;
        out->projection[8 + i] *= -1;
    }
    out->scale = (float)vec3_length((mote_vec3){out->to_view[0], out->to_view[1], out->to_view[2]});
    out->trail_head = emitter->state.trail_head;
    out->trail_since = (float)emitter->clock.trail_since;
    out->trail_gap = (float)mt_trail_gap(&emitter->setup.settings);
}

mt_appearance mt_appearance_of(const mt_emitter *emitter, uint32_t count, const mote_look *look,
                               const mote_shot *shot, const mote_target_info *target) {
    const mote_emitter_settings *settings = &emitter->setup.settings;
    const mote_format_info *format = mote_format_describe(target->format);
    mt_appearance out = {
        .shot = {.pixels = {target->width, target->height},
                 .time_offset = shot->time_offset,
                 .count = count,
                 .viewport_height = target->height},
        .look = {.size = settings->size,
                 .rotation = settings->rotation,
                 .spin = settings->spin,
                 .size_stop_count = settings->size_ramp.count,
                 .color_stop_count = settings->color_ramp.count,
                 .uv = look->uv,
                 .kept = look->kept,
                 .frames = {look->frames[0], look->frames[1]},
                 .frame_rate = look->frame_rate,
                 .random_frame = look->random_frame,
                 .brightness = look->brightness,
                 .billboard_size = look->size,
                 .softness = look->softness,
                 .stretch = look->stretch,
                 .ribbon_width = look->ribbon_width,
                 .soft_depth = look->soft_depth,
                 .layer = look->layer,
                 .premultiplied = look->premultiplied,
                 .key = emitter->setup.key,
                 .trail_points = settings->trail_points,
                 .additive = look->blend == MOTE_LOOK_ADD,
                 .linear_light = shot->linear_light || (format && format->srgb),
                 .trail_time = settings->trail_time,
                 .roll_speed = mt_roll_speed(settings),
                 .tallness = tallness_of(look),
                 .collides = emitter->words > MT_PLAIN_WORDS},
    };
    pack_shot(&out.shot, emitter, shot->camera);
    pack_stops(&out, settings);
    return out;
}

mote_status mt_appearance_set(mote_shader shader, const mt_appearance *appearance) {
    MOTE_TRY(
        mote_shader_set(shader, "shot", mote_bytes(&appearance->shot, sizeof appearance->shot)));
    MOTE_TRY(
        mote_shader_set(shader, "look", mote_bytes(&appearance->look, sizeof appearance->look)));
    return mote_shader_set(shader, "stops",
                           mote_bytes(appearance->stops, sizeof appearance->stops));
}

mote_status mt_set_particles(mote_shader shader, const mt_slots *slots) {
    MOTE_TRY(mote_shader_set_buffer(shader, "bodies", slots->bodies));
    return mote_shader_set_buffer(shader, "tags", slots->tags);
}

mote_status mt_set_texture(mote_shader shader, const char *name, mote_texture texture) {
    const mote_status status = mote_shader_set_texture(shader, name, texture);
    if (status != MOTE_OK) {
        mote_object_recall(shader.id);
    }
    return status;
}
