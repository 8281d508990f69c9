#include <mote/backdrop.h>
#include <mote/scenes.h>

typedef struct backdrop_values {
    size_t struct_size;
    mote_backdrop_settings settings;
} backdrop_values;

static const mote_backdrop_settings *settings_of(const mote_scene_context *scene) {
    return &((const backdrop_values *)scene->values)->settings;
}

static mote_backdrop backdrop_of(const mote_scene_context *scene) {
    return *(const mote_backdrop *)scene->state;
}

static mote_status create(const mote_scene_context *scene) {
    mote_backdrop *backdrop = scene->state;
    *backdrop = mote_backdrop_create(scene->gpu,
                                     MOTE_BACKDROP(.settings = settings_of(scene),
                                                   .seed = scene->seed, .offline = scene->offline));
    return mote_owner_take(scene->owner, backdrop->id);
}

static mote_status changed(const mote_scene_context *scene) {
    return mote_backdrop_set_settings(backdrop_of(scene), settings_of(scene));
}

static mote_status compile(const mote_scene_context *scene, mote_target target) {
    return mote_backdrop_compile(backdrop_of(scene), MOTE_RENDER_PASS(.target = target));
}

static mote_status update(const mote_scene_context *scene, const mote_scene_frame *frame) {
    const mote_backdrop backdrop = backdrop_of(scene);
    if (frame->clicks > 0) {
        // A click can begin and end between two frames.
        mote_pointer pointer = frame->pointer;
        pointer.down = false;
        MOTE_TRY(mote_backdrop_set_pointer(backdrop, pointer));
        pointer.down = true;
        MOTE_TRY(mote_backdrop_set_pointer(backdrop, pointer));
    }
    MOTE_TRY(mote_backdrop_set_pointer(backdrop, frame->pointer));
    return mote_backdrop_update(backdrop, frame->target, frame->steps);
}

static mote_status draw(const mote_scene_context *scene, const mote_scene_frame *frame) {
    MOTE_TRY(mote_backdrop_prepare(backdrop_of(scene)));
    const mote_render_pass pass = mote_render_pass_begin(
        scene->gpu, MOTE_RENDER_PASS(.name = "draw backdrop", .target = frame->target));
    const mote_status drawn = mote_backdrop_draw(backdrop_of(scene), pass);
    const mote_status ended = mote_render_pass_end(pass);
    return drawn != MOTE_OK ? drawn : ended;
}

static mote_status count_wait(const mote_scene_context *scene, mote_scene_counter counter,
                              void *user) {
    return counter(&(mote_scene_count){"points", .count = settings_of(scene)->count}, user);
}

const mote_scene_type *mote_scene_backdrop(void) {
    static const mote_param group = {"", MOTE_PARAM_GROUP, offsetof(backdrop_values, settings),
                                     .group = mote_backdrop_table};
    static const mote_param_table table = {"backdrop", sizeof(backdrop_values), &group, 1};
    static const mote_scene_type type = {.struct_size = sizeof type,
                                         .name = "backdrop",
                                         .help =
                                             "A mesh, links, contours, flow or fluid, under glass",
                                         .params = &table,
                                         .state_size = sizeof(mote_backdrop),
                                         .step = 1.0 / MOTE_BACKDROP_STEP_RATE,
                                         .create = create,
                                         .changed = changed,
                                         .compile = compile,
                                         .update = update,
                                         .draw = draw,
                                         .count_wait = count_wait};
    return &type;
}

mote_backdrop mote_backdrop_of_scene(mote_scene scene) {
    const mote_scene_context *context = mote_scene_get_context(scene);
    if (context && context->type == mote_scene_backdrop()) {
        return backdrop_of(context);
    }
    const mote_status status =
        context ? mote_fail(MOTE_ERROR_ARGUMENT, "The scene is '%s'; expected a backdrop.",
                            context->type->name)
                : mote_error_status();
    return (mote_backdrop){mote_object_finish(0, status)};
}
