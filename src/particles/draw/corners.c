// Readies an emitter for the making of its corners, and says how many quads that may take.
#include "corners.h"

#define SWATCH 7.5f // texels

// Half a texel, so that a frame's neighbours do not bleed in. The host clamps a whole image itself.
static float margin_of(float frame_size, uint32_t texels) {
    return frame_size < 1 && texels ? 0.5f * least(1 / (float)texels, frame_size) : 0;
}

// The quad loses that margin too, so that the rest keeps its scale. A swatch of a few texels would
// lose too much, and is stretched instead.
static float trim_of(float frame_size, uint32_t texels) {
    const float across = frame_size * (float)texels;
    return frame_size < 1 && across > SWATCH ? 1 - 1 / across : 1;
}

static void take_image(emitter_work *work, const mt_image_file *image) {
    const mote_look *look = &work->look;
    const mote_vec2 size = {look->uv.width / (float)look->frames[0],
                            look->uv.height / (float)look->frames[1]};
    work->frame_size = size;
    work->frame_margin =
        (mote_vec2){margin_of(size.x, image->size[0]), margin_of(size.y, image->size[1])};
    work->frame_trim =
        (mote_vec2){trim_of(size.x, image->size[0]), trim_of(size.y, image->size[1])};
    work->tallness = image->size[0] ? mt_frame_tallness(look, image->size[0], image->size[1]) : 1;
    work->pace = mt_ribbon_pace(work->settings, look);
}

// Vertices cannot make a surface. Wide, soft and half clear, its particles run together instead.
static void soften(const mt_recipe *recipe, mote_look *look) {
    const float spacing = mt_liquid_spacing(recipe);
    const float size = (recipe->settings.size.min + recipe->settings.size.max) / 2;
    look->size *=
        (recipe->settings.planar ? 3 : 2.4f) * (spacing > 0 && size > 0 ? spacing / size : 1);
    look->opacity *= recipe->settings.planar ? 0.5f : 0.2f;
    look->brightness = sqrtf(look->brightness); // all of it shows, and not just what it scatters
    look->softness = 0.7f;
    look->stretch = 0;
}

// The particles that thinning leaves are larger, and if they add light brighter too, so that they
// give as much of it as all would.
static mote_look look_of(const mt_recipe *recipe) {
    mote_look look = recipe->look;
    if (look.surface) {
        soften(recipe, &look);
    }
    const float area = 1 / sqrtf(recipe->kept);
    look.size *= sqrtf(area);
    look.ribbon_width *= sqrtf(area);
    look.brightness *= mt_covers(&look) ? 1 : area;
    return look;
}

uint64_t mt_most_quads(const mt_emitter *self, bool ribbons) {
    const mote_emitter_settings *settings = &self->recipe->settings;
    const mote_look *look = &self->recipe->look;
    const bool has_image = mt_shows_image(self->recipe, ribbons);
    const uint64_t living = self->columns->living.count,
                   frames = 1 + (has_image && look->blend_frames);
    if (!ribbons) {
        return look->size > 0 ? living * frames : 0;
    }
    const float pace = has_image ? mt_ribbon_pace(settings, look) : 0;
    const uint64_t cuts = pace > 0 ? (uint64_t)(settings->trail_time * pace) + 2 : 0;
    return look->ribbon_width > 0 && settings->trail_points && !look->surface
               ? (living + self->columns->remains.count) * (settings->trail_points - 1 + cuts) *
                     frames
               : 0;
}

void mt_add_quads(mt_quad_list *list, const mt_lens *lens, const mt_seen_emitter *seen,
                  mt_runner *appear, uint32_t source) {
    const mt_emitter *self = seen->emitter;
    const mt_recipe *recipe = self->recipe;
    const mt_own_layout own = mt_layout_of(recipe);
    mote_particle shown[BATCH];
    const mt_forms *forms = &recipe->first_forms;
    emitter_work work = {*lens,
                         self,
                         &recipe->settings,
                         forms,
                         look_of(recipe),
                         mt_place_of(&lens->sight, self),
                         mt_shown_space(self),
                         *list,
                         .source = source,
                         .recolors = recipe->recoloring.count > 0,
                         .laps = recipe->period > 0 ? mt_lap_order_of(self) : (mt_lap_order){0},
                         .has_image = mt_shows_image(recipe, seen->ribbons),
                         .turns = forms->rotation.min != 0 || forms->rotation.max != 0 ||
                                  forms->spin.min != 0 || forms->spin.max != 0,
                         .covering = mt_covers(&recipe->look),
                         .appear = appear,
                         .shown =
                             appear || own.color || own.rotation || self->formed ? shown : NULL};
    work.opacity = mt_opacity_of(recipe, &work.look);
    work.place.tint = color_multiply(work.place.tint, mt_plain_color(recipe, &work.look));
    if (work.has_image) {
        take_image(&work, &recipe->image);
    }
    list->count = (seen->ribbons ? mt_add_ribbons : mt_add_billboards)(work);
}
