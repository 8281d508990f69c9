// The calls of mote/emitter_view.h: one emitter, drawn with a look of the view's own.
#include "drawer.h"

#include "particles/emitter.h"

typedef struct view {
    mt_drawer drawer;
    mote_emitter emitter;
    mote_look look;
} view;

static void destroy_view(void *state) {
    mt_drawer_free(&((const view *)state)->drawer);
}

static const mote_kind view_kind = {"emitter view", destroy_view};

static mote_status read_look(mote_look *look, const mote_look *given) {
    MOTE_TRY(mote_params_read(mote_look_table(), look, given));
    return mt_check_image(look);
}

static mote_status create_view(mote_renderer gpu, mote_owner owner, mote_emitter handle,
                               const mote_look *look) {
    view *self = mote_owner_state(owner.id, &view_kind);
    const mt_emitter *emitter = self ? mt_emitter_find(handle) : NULL;
    if (!emitter) {
        return mote_error_status();
    }
    mt_drawer_init(&self->drawer, gpu, owner);
    self->emitter = handle;
    MOTE_TRY(read_look(&self->look, look));
    const mote_id renderer = mt_pools_of(emitter)->renderer;
    if (renderer && renderer != gpu.id) {
        return mote_fail(MOTE_ERROR_HANDLE, "The %s belongs to another renderer.",
                         mote_object_label(handle.id));
    }
    return MOTE_OK;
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
    MOTE_TRY(read_look(&look, given));
    MOTE_TRY(mote_params_check_live(mote_look_table(), &self->look, &look));
    self->look = look;
    return MOTE_OK;
}

// NULL, with an error, if the view or its emitter is gone.
static view *find(mote_emitter_view handle, mt_subject *subject) {
    view *self = mote_owner_state(handle.id, &view_kind);
    const mt_emitter *emitter = self ? mt_emitter_find(self->emitter) : NULL;
    if (!emitter) {
        return NULL;
    }
    *subject = (mt_subject){mt_pools_of(emitter), emitter, &self->look};
    return self;
}

mote_status mote_emitter_view_compile(mote_emitter_view handle, const mote_render_pass_desc *pass,
                                      bool depth) {
    mt_subject subject;
    view *self = find(handle, &subject);
    return self ? mt_drawer_compile(&self->drawer, &subject, pass, mt_depth_kind_for(pass, depth))
                : mote_error_status();
}

mote_status mote_emitter_view_prepare(mote_emitter_view handle, mote_compute_pass pass,
                                      const mote_shot *shot) {
    mt_subject subject;
    view *self = find(handle, &subject);
    return self ? mt_drawer_prepare(&self->drawer, &subject, pass, shot, NULL)
                : mote_error_status();
}

mote_status mote_emitter_view_draw(mote_emitter_view handle, mote_render_pass pass) {
    mt_subject subject;
    view *self = find(handle, &subject);
    return self ? mt_drawer_draw(&self->drawer, subject.pools, pass, 0, 0, 0) : mote_error_status();
}
