#include "kit/scene.h"

#include "params/param_value.h"
#include "params/place.h"
#include "render/resource/texture.h"

#include <math.h>
#include <string.h>

static void destroy_scene(void *state) {
    mt_scene *scene = state;
    mt_history_clear(&scene->history);
    mote_owner_destroy(scene->context.owner);
    mote_stepper_destroy(scene->context.stepper);
    mote_release(&scene->base.renderer->allocator, scene->values);
    mote_release(&scene->base.renderer->allocator, scene->old_values);
}

static const mote_kind scene_kind = {"scene", destroy_scene};
static const mote_kind contents_kind = {"scene", NULL};
static const mote_param_table no_params = {"scene", sizeof(size_t)};

static mote_status refuse_file(const char *path) {
    return mote_fail(MOTE_ERROR_UNSUPPORTED,
                     "'%s' cannot be read: the scene was given no way to read such files.", path);
}

static mote_status no_read(const char *path, const mote_allocator *allocator, char **bytes,
                           size_t *size, void *user) {
    (void)allocator;
    (void)bytes;
    (void)size;
    (void)user;
    return refuse_file(path);
}

static mote_status no_read_image(const char *path, const mote_allocator *allocator,
                                 mote_image *image, void *user) {
    (void)allocator;
    (void)image;
    (void)user;
    return refuse_file(path);
}

static mote_status no_open_font(const char *path, const mote_allocator *allocator,
                                mote_font_source *source, void *user) {
    (void)allocator;
    (void)source;
    (void)user;
    return refuse_file(path ? path : "the default font");
}

static mote_status no_open_video(const char *path, const mote_allocator *allocator,
                                 mote_video_source *source, void *user) {
    (void)allocator;
    (void)source;
    (void)user;
    return refuse_file(path);
}

mote_status mt_scene_start(mt_scene *scene, uint32_t seed) {
    mote_scene_context *context = &scene->context;
    const mote_scene_context old = *context;
    context->seed = seed;
    context->owner = mote_owner_create(
        context->gpu, MOTE_OWNER(.kind = &contents_kind, .state_size = scene->type.state_size,
                                 .name = scene->type.name));
    context->state = mote_owner_state(context->owner.id, &contents_kind);
    mote_status status = context->state ? MOTE_OK : mt_failed();
    if (status == MOTE_OK && scene->type.create) {
        status = scene->type.create(context);
    }
    if (status != MOTE_OK) {
        mote_object_finish(context->owner.id, status);
        *context = old;
        return status;
    }
    mt_history_clear(&scene->history);
    mote_owner_destroy(old.owner);
    mt_stepper_rewind(context->stepper);
    scene->clock = (mt_clock){0};
    scene->frame = (mote_scene_frame){0};
    scene->frame_count = 0;
    scene->run = (mt_run){0};
    scene->seek.record = NULL;
    return MOTE_OK;
}

static mote_status read_settings(mt_scene *scene, const mote_scene_desc *desc) {
    const mote_allocator *allocator = &scene->base.renderer->allocator;
    const mote_param_table *table = scene->type.params;
    scene->values = mote_allocate(allocator, 1, table->values_size);
    scene->old_values = mote_allocate(allocator, 1, table->values_size);
    if (!scene->values || !scene->old_values) {
        return MOTE_ERROR_MEMORY;
    }
    MOTE_TRY(mote_params_init(table, scene->values, table->values_size));
    for (size_t i = 0; desc->settings && i < desc->setting_count; i++) {
        MOTE_TRY(mote_params_set(table, scene->values, desc->settings[i].name,
                                 mote_string(desc->settings[i].value)));
    }
    MOTE_TRY(mote_desc_read(&scene->files, sizeof scene->files, desc->files, "mote_files"));
    scene->files.read = scene->files.read ? scene->files.read : no_read;
    scene->files.read_image = scene->files.read_image ? scene->files.read_image : no_read_image;
    scene->files.open_font = scene->files.open_font ? scene->files.open_font : no_open_font;
    scene->files.open_video = scene->files.open_video ? scene->files.open_video : no_open_video;
    return MOTE_OK;
}

static mote_status create(mote_renderer gpu, const mote_scene_type *given_type,
                          const mote_scene_desc *given, mote_id *id) {
    mt_renderer *renderer = mt_renderer_of(gpu);
    if (!renderer) {
        return mt_failed();
    }
    mote_scene_type type = {0};
    mote_scene_desc desc = {0};
    MOTE_TRY(mote_desc_read(&type, sizeof type, given_type, "mote_scene_type"));
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_scene_desc"));
    if (!type.name || !type.draw) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "A scene needs a type with a name and a draw function.");
    }
    mt_scene *scene = mt_child_create(renderer, gpu.id, &scene_kind, sizeof *scene, type.name, id);
    if (!scene) {
        return mt_failed();
    }
    scene->type = type;
    scene->history = (mt_history){&renderer->allocator, desc.checkpoint_bytes};
    scene->type.params = type.params ? type.params : &no_params;
    MOTE_TRY(read_settings(scene, &desc));
    scene->context = (mote_scene_context){
        .type = given_type,
        .gpu = gpu,
        .values = scene->values,
        .offline = desc.offline,
        .files = &scene->files,
        .stepper = mote_stepper_create(MOTE_STEPPER(.step = type.step, .offline = desc.offline,
                                                    .allocator = renderer->allocator))};
    MOTE_TRY(mote_check(scene->context.stepper.id));
    return mt_scene_start(scene, desc.seed);
}

mote_scene mote_scene_create(mote_renderer gpu, const mote_scene_type *type,
                             const mote_scene_desc *desc) {
    mote_id id = 0;
    const mote_status status = create(gpu, type, desc, &id);
    return (mote_scene){mote_object_finish(id, status)};
}

void mote_scene_destroy(mote_scene scene) {
    mote_object_destroy(scene.id, &scene_kind);
}

mt_scene *mt_scene_of(mote_scene handle) {
    mt_scene *scene = mote_object_state(handle.id, &scene_kind);
    return scene && mote_check(scene->context.owner.id) == MOTE_OK ? scene : NULL;
}

mote_status mt_scene_record(mt_scene *scene, mote_scene_frame frame) {
    frame.steps = mote_stepper_get_steps(scene->context.stepper);
    frame.time = fmax(frame.steps->time + frame.steps->ahead, scene->frame.time);
    frame.dt = frame.time - scene->frame.time;
    scene->frame = frame;
    scene->frame_count = frame.index + 1;
    // After a seek to the start, the first frame has been run already.
    frame.index += frame.index == 0 && scene->run.step != 0;
    mote_status status = scene->type.update ? scene->type.update(&scene->context, &frame) : MOTE_OK;
    if (status == MOTE_OK && frame.drawn) {
        status = scene->type.draw(&scene->context, &scene->frame);
    }
    return mt_seek_note_frame(scene, status);
}

static mote_status run_frame(mote_scene handle, mote_target target, double time, bool drawn) {
    mt_scene *scene = mt_scene_of(handle);
    mt_renderer *renderer = scene ? mt_renderer_of(scene->context.gpu) : NULL;
    const mt_target *found = renderer ? mt_child_of(renderer, target.id, &mt_target_kind) : NULL;
    if (!found) {
        return mt_failed();
    }
    double dt = 0;
    MOTE_TRY(mote_object_recall(handle.id));
    const bool seeking = scene->seek.record != NULL;
    MOTE_TRY(mt_clock_peek(seeking ? &(mt_clock){0} : &scene->clock, time, &dt));
    if (renderer->pass.id) {
        return mote_fail(MOTE_ERROR_STATE, "A scene opens its own passes. End the %s first.",
                         mote_object_label(renderer->pass.id));
    }
    const bool empty = found->info.width == 0 || found->info.height == 0;
    MOTE_TRY(seeking ? MOTE_OK : mote_stepper_advance(scene->context.stepper, empty ? 0 : dt));
    scene->clock = (mt_clock){true, time};
    if (empty) {
        return MOTE_OK;
    }
    const mote_scene_frame frame = {.target = target,
                                    .size = &found->info,
                                    .index = scene->frame_count,
                                    .drawn = drawn,
                                    .pointer = scene->pointer,
                                    .clicks = scene->clicks};
    scene->clicks = 0;
    const bool entered = mt_enter(renderer);
    const mote_status status = (seeking ? scene->seek.record : mt_scene_record)(scene, frame);
    scene->clock = (mt_clock){true, time}; // a seek may have started the scene again
    return mt_leave(renderer, entered, status);
}

mote_status mote_scene_render(mote_scene scene, mote_target target, double time) {
    return mt_report_to_target(target, run_frame(scene, target, time, true));
}

mote_status mote_scene_advance(mote_scene scene, mote_target target, double time) {
    return mt_report_to_target(target, run_frame(scene, target, time, false));
}

mote_status mote_scene_compile(mote_scene scene, mote_target target) {
    const mt_scene *found = mt_scene_of(scene);
    if (!found || !mt_child_of(found->base.renderer, target.id, &mt_target_kind)) {
        return mt_failed();
    }
    return found->type.compile ? found->type.compile(&found->context, target) : MOTE_OK;
}

static mote_status report_change(mt_scene *scene, const void *field) {
    scene->context.changed = field;
    const mote_status status = scene->type.changed(&scene->context);
    scene->context.changed = NULL;
    return status;
}

static mote_status set(mt_scene *scene, const mote_param_place *place, mote_value value) {
    void *field = (char *)scene->values + place->offset;
    void *old = (char *)scene->old_values + place->offset;
    size_t size = 0;
    MOTE_TRY(mt_param_describe(place, &size));
    memcpy(old, field, size);
    MOTE_TRY(mt_param_set(place, field, value));
    const bool live = place->param->live;
    if (memcmp(old, field, size) == 0) {
        return MOTE_OK;
    }
    const mote_status status = !live                 ? mt_scene_start(scene, scene->context.seed)
                               : scene->type.changed ? report_change(scene, field)
                                                     : MOTE_OK;
    if (status == MOTE_OK) {
        mt_seek_note_change(scene, field);
        return MOTE_OK;
    }
    const mote_id failure = mote_object_finish(0, status);
    memcpy(field, old, size);
    if (live) {
        report_change(scene, field);
    }
    return mote_check(failure);
}

mote_status mote_scene_set(mote_scene scene, const char *name, mote_value value) {
    mt_scene *found = mt_scene_of(scene);
    if (!found) {
        return mt_failed();
    }
    mote_param_place place;
    const mote_status status = mote_params_find(found->type.params, name, &place);
    return mote_object_remember(scene.id, status == MOTE_OK ? set(found, &place, value) : status);
}

mote_scene_slot mote_scene_find_slot(mote_scene scene, const char *name) {
    const mt_scene *found = mt_scene_of(scene);
    mote_param_place place;
    if (!found || mote_params_find(found->type.params, name, &place) != MOTE_OK) {
        return (mote_scene_slot){mote_object_finish(0, mt_failed())};
    }
    mote_scene_slot slot = {scene.id};
    memcpy(slot.rows, place.rows, sizeof slot.rows);
    return slot;
}

static mote_status set_slot(mt_scene *scene, mote_id id, const mote_scene_slot *slot,
                            mote_value value) {
    if (slot->id != id) {
        MOTE_TRY(mote_check(slot->id));
        return mote_fail(MOTE_ERROR_HANDLE, "The slot was found in another scene, the %s.",
                         mote_object_label(slot->id));
    }
    mote_param_place place;
    return mt_params_follow(scene->type.params, slot->rows, &place) ? set(scene, &place, value)
                                                                    : mt_failed();
}

mote_status mote_scene_set_slot(mote_scene scene, mote_scene_slot slot, mote_value value) {
    mt_scene *found = mt_scene_of(scene);
    return found ? mote_object_remember(scene.id, set_slot(found, scene.id, &slot, value))
                 : mt_failed();
}

mote_status mote_scene_get(mote_scene scene, const char *name, char *text, size_t size) {
    const mt_scene *found = mt_scene_of(scene);
    return found ? mote_params_format(found->type.params, found->values, name, text, size)
                 : mt_failed();
}

mote_status mote_scene_reseed(mote_scene scene, uint32_t seed) {
    mt_scene *found = mt_scene_of(scene);
    return found ? mt_scene_start(found, seed) : mt_failed();
}

mote_stepper mote_scene_stepper(mote_scene scene) {
    const mt_scene *found = mt_scene_of(scene);
    return found ? found->context.stepper : (mote_stepper){mote_object_finish(0, mt_failed())};
}

mote_status mote_scene_dropped_wait(mote_scene scene, mote_dropped *dropped) {
    const mt_scene *found = mt_scene_of(scene);
    if (!found) {
        return mt_failed();
    }
    if (!dropped) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "Counting dropped births needs `dropped`.");
    }
    *dropped = (mote_dropped){0};
    return found->type.dropped_wait ? found->type.dropped_wait(&found->context, dropped) : MOTE_OK;
}

mote_status mote_scene_count_wait(mote_scene scene, mote_scene_counter counter, void *user) {
    const mt_scene *found = mt_scene_of(scene);
    if (!found) {
        return mt_failed();
    }
    if (!counter) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "Counting what a scene has needs `counter`.");
    }
    return found->type.count_wait ? found->type.count_wait(&found->context, counter, user)
                                  : MOTE_OK;
}

mote_status mote_scene_set_pointer(mote_scene scene, mote_pointer pointer) {
    mt_scene *found = mt_scene_of(scene);
    if (!found) {
        return mt_failed();
    }
    if (!isfinite(pointer.x) || !isfinite(pointer.y)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The pointer is at (%g, %g); expected finite numbers.", pointer.x,
                         pointer.y);
    }
    found->clicks += pointer.down && !found->pointer.down;
    found->pointer = pointer;
    return MOTE_OK;
}

const mote_scene_context *mote_scene_get_context(mote_scene scene) {
    const mt_scene *found = mt_scene_of(scene);
    return found ? &found->context : NULL;
}
