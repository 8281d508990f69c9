// A scene type around another. The inner state and values come first in the wrapper's, so the
// inner functions, and hosts that know the inner type, see them where they expect.
#include <mote/post.h>

#include <stdalign.h>
#include <string.h>

typedef struct wrapper_state {
    mote_allocator allocator;
    const mote_scene_type *given;
    mote_scene_type inner, type;
    mote_param_table table;
    mote_param *params; // NULL if the inner type needs no wrapping
    size_t settings_offset, post_offset;
} wrapper_state;

static void destroy_wrapper(void *state) {
    wrapper_state *wrapper = state;
    mote_release(&wrapper->allocator, wrapper->params);
}

static const mote_kind wrapper_kind = {"post wrapper", destroy_wrapper};

// What one call needs.
typedef struct wrapped_scene {
    mote_scene_context inner;
    const mote_scene_type *functions;
    const mote_post_settings *settings;
    mote_post *post; // none while the settings change nothing
} wrapped_scene;

static wrapped_scene unwrap(const mote_scene_context *scene) {
    const wrapper_state *wrapper = scene->type->user;
    wrapped_scene wrapped = {*scene, &wrapper->inner,
                             (const void *)((const char *)scene->values + wrapper->settings_offset),
                             (void *)((char *)scene->state + wrapper->post_offset)};
    wrapped.inner.type = wrapper->given;
    return wrapped;
}

static mote_status follow_settings(const wrapped_scene *scene) {
    if (mote_post_changes_nothing(scene->settings)) {
        mote_post_destroy(*scene->post);
        scene->post->id = 0;
        return MOTE_OK;
    }
    if (scene->post->id) {
        return mote_post_set_settings(*scene->post, scene->settings);
    }
    const mote_post post = mote_post_create(scene->inner.gpu, scene->settings);
    MOTE_TRY(mote_owner_take(scene->inner.owner, post.id));
    *scene->post = post;
    return MOTE_OK;
}

static mote_status create(const mote_scene_context *context) {
    const wrapped_scene scene = unwrap(context);
    MOTE_TRY(scene.functions->create ? scene.functions->create(&scene.inner) : MOTE_OK);
    return follow_settings(&scene);
}

static mote_status changed(const mote_scene_context *context) {
    const wrapped_scene scene = unwrap(context);
    MOTE_TRY(scene.functions->changed ? scene.functions->changed(&scene.inner) : MOTE_OK);
    return follow_settings(&scene);
}

static mote_status compile(const mote_scene_context *context, mote_target target) {
    const wrapped_scene scene = unwrap(context);
    if (scene.post->id) {
        MOTE_TRY(mote_post_compile(*scene.post, MOTE_RENDER_PASS(.target = target)));
        target = mote_post_input(*scene.post, target);
    }
    return scene.functions->compile ? scene.functions->compile(&scene.inner, target) : MOTE_OK;
}

static mote_status redirect(const wrapped_scene *scene, mote_scene_frame *frame) {
    if (scene->post->id) {
        frame->target = mote_post_input(*scene->post, frame->target);
        frame->size = mote_target_get_info(frame->target);
    }
    return frame->size ? MOTE_OK : mote_error_status();
}

static mote_status update(const mote_scene_context *context, const mote_scene_frame *frame) {
    const wrapped_scene scene = unwrap(context);
    mote_scene_frame inner = *frame;
    MOTE_TRY(redirect(&scene, &inner));
    return scene.functions->update(&scene.inner, &inner);
}

static mote_status draw(const mote_scene_context *context, const mote_scene_frame *frame) {
    const wrapped_scene scene = unwrap(context);
    mote_scene_frame inner = *frame;
    MOTE_TRY(redirect(&scene, &inner));
    MOTE_TRY(scene.functions->draw(&scene.inner, &inner));
    return scene.post->id ? mote_post_render(*scene.post, frame->target, frame->time) : MOTE_OK;
}

static mote_status dropped_wait(const mote_scene_context *context, mote_dropped *dropped) {
    const wrapped_scene scene = unwrap(context);
    return scene.functions->dropped_wait ? scene.functions->dropped_wait(&scene.inner, dropped)
                                         : MOTE_OK;
}

static mote_status count_wait(const mote_scene_context *context, mote_scene_counter counter,
                              void *user) {
    const wrapped_scene scene = unwrap(context);
    return scene.functions->count_wait(&scene.inner, counter, user);
}

static mote_status keep(const mote_scene_context *context, mote_checkpoint *checkpoint) {
    const wrapped_scene scene = unwrap(context);
    mote_checkpoint_ignore(checkpoint, scene.settings, sizeof *scene.settings);
    return scene.functions->keep(&scene.inner, checkpoint);
}

static size_t aligned(size_t size) {
    return (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
}

static bool has_post(const mote_param_table *table) {
    for (mote_param_place place = {0}; mote_params_next(table, &place);) {
        if (strcmp(place.name, "post_bloom") == 0) {
            return true;
        }
    }
    return false;
}

static mote_status wrap(wrapper_state *wrapper) {
    static const mote_param_table no_params = {"scene", sizeof(size_t)};
    mote_scene_type *inner = &wrapper->inner;
    MOTE_TRY(mote_desc_read(inner, sizeof *inner, wrapper->given, "mote_scene_type"));
    if (!inner->draw) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "There is no scene type to add post effects to.");
    }
    const mote_param_table *table = inner->params ? inner->params : &no_params;
    if (has_post(table)) {
        return MOTE_OK;
    }
    wrapper->params = mote_allocate(&wrapper->allocator, table->count + 1, sizeof(mote_param));
    if (!wrapper->params) {
        return MOTE_ERROR_MEMORY;
    }
    for (size_t i = 0; table->params && i < table->count; i++) {
        wrapper->params[i] = table->params[i];
    }
    wrapper->settings_offset = aligned(table->values_size);
    wrapper->post_offset = aligned(inner->state_size);
    wrapper->params[table->count] =
        (mote_param){"post_", MOTE_PARAM_GROUP, wrapper->settings_offset, .group = mote_post_table};
    wrapper->table =
        (mote_param_table){table->noun, wrapper->settings_offset + sizeof(mote_post_settings),
                           wrapper->params, table->count + 1};
    wrapper->type = (mote_scene_type){.struct_size = sizeof(mote_scene_type),
                                      .name = inner->name,
                                      .help = inner->help,
                                      .params = &wrapper->table,
                                      .state_size = wrapper->post_offset + sizeof(mote_post),
                                      .step = inner->step,
                                      .user = wrapper,
                                      .create = create,
                                      .changed = changed,
                                      .compile = compile,
                                      .update = inner->update ? update : NULL,
                                      .draw = draw,
                                      .dropped_wait = dropped_wait,
                                      .keep = inner->keep ? keep : NULL,
                                      .count_wait = inner->count_wait ? count_wait : NULL};
    return MOTE_OK;
}

mote_post_wrapper mote_post_wrapper_create(const mote_scene_type *type,
                                           const mote_allocator *allocator) {
    mote_id id = 0;
    wrapper_state *wrapper = mote_object_create(
        MOTE_OBJECT(.kind = &wrapper_kind, .state_size = sizeof *wrapper, .allocator = allocator),
        &id);
    if (!wrapper) {
        return (mote_post_wrapper){id};
    }
    wrapper->allocator = allocator ? *allocator : (mote_allocator){0};
    wrapper->given = type;
    return (mote_post_wrapper){mote_object_finish(id, wrap(wrapper))};
}

void mote_post_wrapper_destroy(mote_post_wrapper wrapper) {
    mote_object_destroy(wrapper.id, &wrapper_kind);
}

const mote_scene_type *mote_post_wrapper_scene_type(mote_post_wrapper handle) {
    const wrapper_state *wrapper = mote_object_state(handle.id, &wrapper_kind);
    if (!wrapper) {
        return NULL;
    }
    return wrapper->params ? &wrapper->type : wrapper->given;
}
