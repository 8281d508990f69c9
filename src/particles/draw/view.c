// Draws an emitter.
#include "view.h"

extern const mote_part mt_wgsl_particles_draw_quads, mt_wgsl_particles_draw_depth_none,
    mt_wgsl_particles_draw_depth_given, mt_wgsl_particles_draw_image_none,
    mt_wgsl_particles_draw_image_2d, mt_wgsl_particles_draw_image_array;

typedef struct view {
    mote_renderer gpu;
    mote_owner owner;
    mote_allocator allocator;
    mote_emitter emitter;
    mote_look look;
    mt_image_kind image;
    mt_mirror mirror; // for an emitter on the CPU
    mt_order order;
    mt_dots dots;
    mote_shader quads[2];  // without the host's depth, and with it; made when first needed
    bool pass_needs_quads; // the last one that it drew into
    // What was prepared:
    bool prepared, billboards, ribbons, splatted;
    mt_appearance appearance;
    mote_texture depth;
} view;

static void destroy_view(void *state) {
    view *self = state;
    mote_release(&self->allocator, self->mirror.staging);
}

static const mote_kind view_kind = {"emitter view", destroy_view};

static const mt_slots *slots_of(const view *self, const mt_emitter *emitter) {
    return emitter->renderer ? &mt_gpu_store_of(emitter)->slots : &self->mirror.slots;
}

static mote_status create_view(mote_renderer gpu, mote_owner owner, mote_emitter handle,
                               const mote_look *look) {
    view *self = mote_owner_state(owner.id, &view_kind);
    const mt_emitter *emitter = self ? mt_emitter_find(handle) : NULL;
    if (!emitter) {
        return mote_error_status();
    }
    *self = (view){gpu, owner, *mote_renderer_allocator(gpu), handle};
    MOTE_TRY(mt_look_read(&self->look, &self->image, look));
    if (!emitter->renderer) {
        MOTE_TRY(mt_mirror_create(&self->mirror, gpu, owner, emitter));
    } else if (emitter->renderer != gpu.id) {
        return mote_fail(MOTE_ERROR_HANDLE, "The %s belongs to another renderer.",
                         mote_object_label(handle.id));
    }
    self->dots = (mt_dots){gpu, owner};
    return mt_order_create(&self->order, gpu, owner, emitter, slots_of(self, emitter),
                           self->look.blend == MOTE_LOOK_ALPHA);
}

mote_emitter_view mote_emitter_view_create(mote_renderer gpu, mote_emitter emitter,
                                           const mote_look *look) {
    const mote_owner owner =
        mote_owner_create(gpu, MOTE_OWNER(.kind = &view_kind, .state_size = sizeof(view)));
    return (mote_emitter_view){
        mote_object_finish(owner.id, create_view(gpu, owner, emitter, look))};
}

void mote_emitter_view_destroy(mote_emitter_view handle) {
    mote_object_destroy(handle.id, &view_kind);
}

mote_status mote_emitter_view_set_look(mote_emitter_view handle, const mote_look *given) {
    view *self = mote_owner_state(handle.id, &view_kind);
    if (!self) {
        return mote_error_status();
    }
    mote_look look;
    mt_image_kind image = MT_IMAGE_NONE;
    MOTE_TRY(mt_look_read(&look, &image, given));
    MOTE_TRY(mote_params_check_live(mote_look_table(), &self->look, &look));
    if (image != self->image) {
        static const char *const kinds[] = {"no image", "a 2D image", "an array image"};
        return mote_fail(MOTE_ERROR_STATE, "The emitter view was made with %s, and is given %s.",
                         kinds[self->image], kinds[image]);
    }
    self->look = look;
    return MOTE_OK;
}

mote_part mt_depth_part(bool depth) {
    return depth ? mt_wgsl_particles_draw_depth_given : mt_wgsl_particles_draw_depth_none;
}

static mote_status need_quads(view *self, bool depth) {
    if (self->quads[depth].id) {
        return MOTE_OK;
    }
    const mote_part images[] = {mt_wgsl_particles_draw_image_none, mt_wgsl_particles_draw_image_2d,
                                mt_wgsl_particles_draw_image_array};
    mote_shader shader;
    MOTE_TRY(mt_make_shader(
        self->gpu, self->owner, "emitter quads",
        MOTE_PARTS(images[self->image], mt_depth_part(depth), mt_wgsl_particles_draw_quads),
        &shader));
    self->quads[depth] = shader;
    return MOTE_OK;
}

static mote_draw_desc quad_draw(const view *self, bool ribbons) {
    return *MOTE_DRAW(.topology = ribbons ? MOTE_TOPOLOGY_TRIANGLE_STRIP : MOTE_TOPOLOGY_TRIANGLES,
                      .blend = self->order.sorted ? MOTE_BLEND_ALPHA : MOTE_BLEND_ADD,
                      .no_depth_write = true, .light = !self->order.sorted,
                      .vertex_entry = ribbons ? "ribbon" : "billboard",
                      .fragment_entry = self->image && !ribbons ? "textured" : "soft",
                      .indirect = self->order.draws,
                      .indirect_offset = ribbons ? MT_RIBBON_DRAW_OFFSET : 0);
}

mote_status mote_emitter_view_compile(mote_emitter_view handle, const mote_render_pass_desc *pass,
                                      bool depth) {
    view *self = mote_owner_state(handle.id, &view_kind);
    const mt_emitter *emitter = self ? mt_emitter_find(self->emitter) : NULL;
    if (!emitter) {
        return mote_error_status();
    }
    mote_render_pass_desc into = {0};
    MOTE_TRY(mote_desc_read(&into, sizeof into, pass, "mote_render_pass_desc"));
    if (mt_dots_are_possible(&self->dots, emitter, &self->look, into.target)) {
        MOTE_TRY(mt_dots_compile(&self->dots, pass, depth));
    }
    MOTE_TRY(mt_order_compile(&self->order));
    MOTE_TRY(need_quads(self, depth));
    for (int ribbons = 0; ribbons <= (emitter->setup.settings.trail_points > 0); ribbons++) {
        const mote_draw_desc draw = quad_draw(self, ribbons);
        MOTE_TRY(mote_compile_draw(self->quads[depth], pass, &draw));
    }
    return MOTE_OK;
}

static mote_status check_shot(const mote_shot *shot) {
    bool finite = isfinite(shot->time_offset);
    for (int i = 0; shot->camera && i < 16; i++) {
        finite = finite && isfinite(shot->camera->view[i]) && isfinite(shot->camera->projection[i]);
    }
    if (!finite) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The shot's 'time_offset' (%g) or its 'camera' is not finite.",
                         shot->time_offset);
    }
    if (!shot->depth.id) {
        return MOTE_OK;
    }
    const mote_texture_info *depth = mote_texture_get_info(shot->depth);
    if (!depth) {
        return mote_error_status();
    }
    if (depth->samples > 1 || !mote_format_describe(depth->format)->depth) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The shot's 'depth' is %s; expected a depth buffer with no MSAA.",
                         depth->samples > 1 ? "multisampled" : "a colour texture");
    }
    return MOTE_OK;
}

// The shot has a camera.
static mote_status prepare(view *self, const mt_emitter *emitter, mote_compute_pass pass,
                           const mote_shot *shot, const mote_target_info *target) {
    const mt_slots *slots = slots_of(self, emitter);
    const uint32_t count = emitter->renderer ? slots->count : mt_mirror_count(emitter);
    self->appearance = mt_appearance_of(emitter, count, &self->look, shot, target);
    self->depth = shot->depth;
    const mt_appearance *appearance = &self->appearance;
    const bool splatted = !self->pass_needs_quads &&
                          mt_dots_are_chosen(&self->dots, emitter, &self->look, shot, appearance);
    const bool billboards = self->look.size > 0 && !splatted;
    const bool ribbons = self->look.ribbon_width > 0 && appearance->look.trail_points > 0;
    if (count == 0 || !(billboards || ribbons || splatted)) {
        return MOTE_OK;
    }
    if (!emitter->renderer) {
        MOTE_TRY(mt_mirror_update(&self->mirror, self->gpu, self->owner, emitter));
    }
    if (splatted) {
        MOTE_TRY(mt_dots_record(&self->dots, pass, emitter, slots, shot, appearance));
    }
    if (billboards || ribbons) {
        MOTE_TRY(mt_order_record(&self->order, pass, slots, appearance));
    }
    self->billboards = billboards;
    self->ribbons = ribbons;
    self->splatted = splatted;
    return MOTE_OK;
}

mote_status mote_emitter_view_prepare(mote_emitter_view handle, mote_compute_pass pass,
                                      const mote_shot *given) {
    view *self = mote_owner_state(handle.id, &view_kind);
    mt_emitter *emitter = self ? mt_emitter_find(self->emitter) : NULL;
    if (!emitter) {
        return mote_error_status();
    }
    mote_shot shot = {0};
    MOTE_TRY(mote_desc_read(&shot, sizeof shot, given, "mote_shot"));
    MOTE_TRY(check_shot(&shot));
    const mote_target_info *target = mote_target_get_info(shot.target);
    if (!target) {
        return mote_error_status();
    }
    self->prepared = true;
    self->billboards = self->ribbons = self->splatted = false;
    const mt_emitter *root = mt_root_of(emitter);
    if (root->stage != MT_RUNNING || mt_emitter_has_waiting(root)) {
        MOTE_TRY(mote_emitter_record_step((mote_emitter){root->id}, pass, 0));
    }
    if (target->width == 0 || target->height == 0) {
        return MOTE_OK;
    }
    mote_camera_matrices matrices;
    if (!shot.camera) {
        MOTE_TRY(mote_orbit_camera_get_matrices(NULL, target->width, target->height, &matrices));
        shot.camera = &matrices;
    }
    return prepare(self, emitter, pass, &shot, target);
}

static mote_status draw_quads(view *self, const mt_slots *slots, mote_render_pass pass,
                              const mote_draw_desc *draw) {
    const bool depth = self->depth.id != 0;
    MOTE_TRY(need_quads(self, depth));
    const mote_shader shader = self->quads[depth];
    MOTE_TRY(mt_set_particles(shader, slots));
    MOTE_TRY(mote_shader_set_buffer(shader, "trails", slots->trails));
    MOTE_TRY(mote_shader_set_buffer(shader, "order", self->order.slots));
    MOTE_TRY(mt_appearance_set(shader, &self->appearance));
    MOTE_TRY(depth ? mt_set_texture(shader, "depth", self->depth) : MOTE_OK);
    MOTE_TRY(self->image ? mt_set_texture(shader, "image", self->look.image) : MOTE_OK);
    return mote_draw(pass, shader, draw);
}

mote_status mote_emitter_view_draw(mote_emitter_view handle, mote_render_pass pass) {
    view *self = mote_owner_state(handle.id, &view_kind);
    const mt_emitter *emitter = self ? mt_emitter_find(self->emitter) : NULL;
    const mote_target_info *into = emitter ? mote_render_pass_get_info(pass) : NULL;
    if (!into) {
        return mote_error_status();
    }
    if (!self->prepared) {
        return mote_fail(MOTE_ERROR_STATE,
                         "The emitter view has nothing to draw: call mote_emitter_view_prepare.");
    }
    // Splats lie in the pixels of the shot's whole target, and know only the shot's depth.
    mt_packed_shot *shot = &self->appearance.shot;
    const mote_rect viewport = mote_render_pass_get_viewport(pass);
    self->pass_needs_quads = (into->depth_format && !self->depth.id) ||
                             viewport.width != into->width || viewport.height != into->height ||
                             shot->pixels[0] != into->width || shot->pixels[1] != into->height;
    shot->viewport_height = viewport.height;

    const mt_slots *slots = slots_of(self, emitter);
    const mote_draw_desc ribbons = quad_draw(self, true);
    MOTE_TRY(self->ribbons ? draw_quads(self, slots, pass, &ribbons) : MOTE_OK);
    if (self->splatted && !self->pass_needs_quads) {
        return mote_splatter_draw(self->dots.splatter, pass);
    }
    mote_draw_desc billboards = quad_draw(self, false);
    const mote_range every_slot = {6 * shot->count, 1};
    if (self->splatted) {
        billboards.vertex_entry = "unlisted_billboard";
        billboards.indirect.id = 0;
        billboards.range = &every_slot;
    }
    return self->billboards || self->splatted ? draw_quads(self, slots, pass, &billboards)
                                              : MOTE_OK;
}
