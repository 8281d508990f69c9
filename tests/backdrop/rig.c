#include "rig.h"

#include "support/settings.h"

rig rig_open(mote_renderer gpu, uint32_t width, uint32_t height, bool offline,
             const char *changes) {
    rig self = {.gpu = gpu, .settings = mote_backdrop_defaults()};
    apply_settings(mote_backdrop_table(), &self.settings, changes);
    self.target = mote_target_create(gpu, MOTE_TARGET(.width = width, .height = height));
    self.backdrop = mote_backdrop_create(
        gpu, MOTE_BACKDROP(.settings = &self.settings, .seed = 3, .offline = offline));
    assert_ok(mote_check(self.backdrop.id));
    return self;
}

void rig_close(const rig *self) {
    mote_backdrop_destroy(self->backdrop);
    mote_target_destroy(self->target);
}

void rig_set(rig *self, const char *changes) {
    apply_settings(mote_backdrop_table(), &self->settings, changes);
    assert_ok(mote_backdrop_set_settings(self->backdrop, &self->settings));
}

static mote_status record(const rig *self) {
    MOTE_TRY(mote_backdrop_update(self->backdrop, self->target, &self->steps));
    MOTE_TRY(mote_backdrop_prepare(self->backdrop));
    const mote_render_pass pass =
        mote_render_pass_begin(self->gpu, MOTE_RENDER_PASS(.target = self->target));
    assert_ok(mote_backdrop_draw(self->backdrop, pass));
    return mote_render_pass_end(pass);
}

mote_status rig_try_frame(rig *self, double step) {
    self->steps.time = step / MOTE_BACKDROP_STEP_RATE;
    assert_ok(mote_frame_begin(self->gpu));
    const mote_status status = record(self);
    const mote_status ended = mote_frame_end(self->gpu);
    return status != MOTE_OK ? status : ended;
}

void rig_frame(rig *self, double step) {
    assert_ok(rig_try_frame(self, step));
}

static const mote_backdrop_mode_context *probed;

static mote_status remember(const mote_backdrop_mode_context *mode) {
    probed = mode;
    return MOTE_OK;
}

const mote_backdrop_mode_context *rig_probe(rig *self, uint32_t parts) {
    static mote_backdrop_mode_type probe;
    probe = (mote_backdrop_mode_type){sizeof probe, "probe", parts, .create = remember};
    assert_ok(mote_backdrop_set_custom_mode(self->backdrop, &probe));
    rig_frame(self, 0);
    return probed;
}
