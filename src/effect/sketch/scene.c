// Runs a sketch.
#include "effect/sketch/running.h"
#include "wgsl/parameters.h"

#include <math.h>
#include <string.h>

extern const mote_part mt_wgsl_effect_sketch_copy;

static const char *field_of(const mote_scene_context *scene, const mt_sketch_input *input) {
    const mt_sketch *sketch = scene->type->user;
    return (const char *)scene->values + sketch->params[input->param].offset;
}

static mote_status set_params(const mote_scene_context *scene) {
    const mt_sketch *sketch = scene->type->user;
    const running_sketch *state = scene->state;
    for (size_t i = 0; i < sketch->input_count; i++) {
        const mt_sketch_input *input = &sketch->inputs[i];
        const mote_shader shader = state->passes[input->pass].shader;
        if (input->source != MT_FROM_PARAM && input->source != MT_FROM_MOUSE) {
            continue;
        }
        const mote_param *param = &sketch->params[input->param];
        mote_color room[MT_SKETCH_MOST_COLORS];
        const mote_value numbers = mt_sketch_recolor_value(
            scene, param, mt_wgsl_param_numbers(param, field_of(scene, input), input->type), room);
        if (numbers.count > 0 && mote_shader_set(shader, input->path, numbers) != MOTE_OK) {
            return mote_object_recall(shader.id); // or it would fail the next draw as well
        }
    }
    return MOTE_OK;
}

static mote_status set_images(const mote_scene_context *scene) {
    const mt_sketch *sketch = scene->type->user;
    running_sketch *state = scene->state;
    mt_picture *next = state->images;
    for (size_t i = 0; i < sketch->input_count; i++) {
        const mt_sketch_input *input = &sketch->inputs[i];
        mt_picture *image = input->source == MT_FROM_FILE ? next++ : NULL;
        if (!image || strcmp(image->path, field_of(scene, input)) == 0) {
            continue;
        }
        if (!*field_of(scene, input)) {
            return mote_fail(MOTE_ERROR_ARGUMENT, "'%s' cannot be empty; expected an image file.",
                             input->path);
        }
        MOTE_TRY(mt_picture_follow(image, scene, field_of(scene, input)));
        MOTE_TRY(mote_shader_set_texture(state->passes[input->pass].shader, input->path,
                                         image->texture));
    }
    return MOTE_OK;
}

static mote_status changed(const mote_scene_context *scene) {
    MOTE_TRY(set_images(scene));
    return set_params(scene);
}

static mote_status make_mesh(const mote_scene_context *scene, const mt_sketch_pass *pass,
                             running_pass *running) {
    const mote_mesh mesh = mote_mesh_create(scene->gpu, MOTE_MESH(.topology = pass->desc.topology));
    MOTE_TRY(mote_owner_take(scene->owner, mesh.id));
    running->mesh = mesh;
    for (size_t i = 0; i < pass->attribute_count; i++) {
        const mt_sketch_attribute *attribute = &pass->attributes[i];
        const mote_wgsl_location *input = attribute->input;
        MOTE_TRY(
            attribute->per_instance
                ? mote_mesh_set_instances(mesh, input->name, input->type->rows, attribute->numbers)
                : mote_mesh_set_vertices(mesh, input->name, input->type->rows, attribute->numbers));
    }
    return pass->desc.instances ? mote_mesh_set_instance_count(mesh, pass->desc.instances)
                                : MOTE_OK;
}

static mote_status make_target(const mote_scene_context *scene, const mt_sketch_pass *pass,
                               mote_format format, mote_target *target) {
    *target =
        mote_target_create(scene->gpu, MOTE_TARGET(.name = pass->desc.name, .format = format));
    return mote_owner_take(scene->owner, target->id);
}

static mote_status make_pass(const mote_scene_context *scene, uint32_t index) {
    const mt_sketch *sketch = scene->type->user;
    const mt_sketch_pass *pass = &sketch->passes[index];
    running_pass *running = &((running_sketch *)scene->state)->passes[index];
    running->shader = mote_shader_create_from(
        scene->gpu, MOTE_SHADER(.name = pass->desc.name, .parts = pass->desc.parts));
    MOTE_TRY(mote_owner_take(scene->owner, running->shader.id));
    if (pass->draws && (index != sketch->last_draw || index < sketch->stepped)) {
        MOTE_TRY(make_target(scene, pass, MOTE_FORMAT_RGBA16_FLOAT, &running->picture));
    }
    if (pass->desc.depth) {
        MOTE_TRY(make_target(scene, pass, MOTE_FORMAT_DEPTH32_FLOAT, &running->depth));
    }
    return make_mesh(scene, pass, running);
}

static bool ends_open(const mote_wgsl_type *type) {
    type = type->kind == MOTE_TYPE_STRUCT ? type->members[type->member_count - 1]->type : type;
    return type->kind == MOTE_TYPE_ARRAY && type->length == 0;
}

static mote_status connect(const mote_scene_context *scene, int index,
                           const mote_wgsl_binding *binding) {
    const mt_sketch *sketch = scene->type->user;
    const mt_sketch_pass *pass = &sketch->passes[index];
    running_sketch *state = scene->state;
    running_pass *running = &state->passes[index];
    if (binding->kind == MOTE_BINDING_TEXTURE) {
        return mt_sketch_picture(sketch, binding->name) == index
                   ? make_target(scene, pass, MOTE_FORMAT_RGBA16_FLOAT, &running->spare)
                   : MOTE_OK;
    }
    const int writer =
        binding->kind == MOTE_BINDING_STORAGE ? mt_sketch_writer(sketch, binding->name) : -1;
    if (writer == index && pass->desc.items > 0 && ends_open(binding->type)) {
        return mote_shader_set_length(running->shader, binding->name, pass->desc.items);
    }
    if (writer >= 0 && writer != index) {
        const mote_buffer shared = mote_shader_buffer(state->passes[writer].shader, binding->name);
        return mote_shader_set_buffer(running->shader, binding->name, shared);
    }
    return MOTE_OK;
}

static mote_status make_copier(const mote_scene_context *scene, mote_target picture) {
    running_sketch *state = scene->state;
    state->copier = mote_shader_create_from(
        scene->gpu, MOTE_SHADER(.name = "copy", .parts = MOTE_PARTS(mt_wgsl_effect_sketch_copy)));
    MOTE_TRY(mote_owner_take(scene->owner, state->copier.id));
    return mote_shader_set_texture(state->copier, "picture", mote_target_texture(picture));
}

static mote_status create(const mote_scene_context *scene) {
    const mt_sketch *sketch = scene->type->user;
    for (uint32_t i = 0; i < sketch->pass_count; i++) {
        MOTE_TRY(make_pass(scene, i));
    }
    for (uint32_t i = 0; i < sketch->pass_count; i++) {
        const mote_reflection *reflection = sketch->passes[i].reflection;
        for (uint32_t k = 0; k < reflection->binding_count; k++) {
            MOTE_TRY(connect(scene, (int)i, reflection->bindings[k]));
        }
    }
    const mote_target last = ((running_sketch *)scene->state)->passes[sketch->last_draw].picture;
    MOTE_TRY(last.id ? make_copier(scene, last) : MOTE_OK);
    return changed(scene);
}

// Gives a pass the uniforms that are filled in, and the pictures that it reads.
static void feed(const mote_scene_context *scene, const mote_scene_frame *frame, uint32_t index,
                 double time, uint64_t count) {
    const mt_sketch *sketch = scene->type->user;
    const running_sketch *state = scene->state;
    const mote_shader shader = state->passes[index].shader;
    const mote_pointer pointer = frame->pointer;
    const float ratio = frame->size->pixel_ratio;
    const double sources[][4] = {
        [MT_FROM_TIME] = {time},
        [MT_FROM_RESOLUTION] = {frame->size->width, frame->size->height, ratio},
        [MT_FROM_MOUSE] = {pointer.x * ratio, pointer.y * ratio, pointer.down, pointer.inside},
        [MT_FROM_FRAME] = {(double)count}};
    for (size_t i = 0; i < sketch->input_count; i++) {
        const mt_sketch_input *input = &sketch->inputs[i];
        if (input->pass == index && input->source >= MT_FROM_TIME &&
            (input->source != MT_FROM_MOUSE || state->pointed)) {
            const bool whole = input->type->scalar > MOTE_SCALAR_F16;
            double numbers[4];
            for (uint32_t k = 0; k < input->type->rows; k++) {
                const double number = sources[input->source][k];
                numbers[k] = whole ? floor(fmin(fmax(number, 0), INT32_MAX)) : number;
            }
            mote_shader_set(shader, input->path, mote_doubles(numbers, input->type->rows));
        }
    }
    const mote_reflection *reflection = sketch->passes[index].reflection;
    for (uint32_t i = 0; i < reflection->binding_count; i++) {
        const mote_wgsl_binding *binding = reflection->bindings[i];
        const int painter =
            binding->kind == MOTE_BINDING_TEXTURE ? mt_sketch_picture(sketch, binding->name) : -1;
        if (painter >= 0) {
            mote_shader_set_texture(shader, binding->name,
                                    mote_target_texture(state->passes[painter].picture));
        } else if (mt_sketch_is_beneath(sketch, binding)) {
            mote_shader_set_texture(shader, binding->name, frame->beneath);
        }
    }
}

// Step 0 is the set-up.
static mote_status dispatch_step(const mote_scene_context *scene, const mote_scene_frame *frame,
                                 mote_compute_pass compute, uint64_t step) {
    const mt_sketch *sketch = scene->type->user;
    const running_sketch *state = scene->state;
    for (uint32_t i = 0; i < sketch->pass_count; i++) {
        const mt_sketch_pass *pass = &sketch->passes[i];
        for (uint32_t k = 0; k < pass->reflection->entry_count; k++) {
            const mote_wgsl_entry *entry = pass->reflection->entries[k];
            if (mt_sketch_runs(pass, entry, step == 0)) {
                feed(scene, frame, i, (double)step * frame->steps->step, step);
                MOTE_TRY(mote_compute_pass_stage(compute, entry->name));
                MOTE_TRY(
                    mote_dispatch(compute, state->passes[i].shader,
                                  MOTE_DISPATCH(.entry = entry->name, .items = pass->desc.items)));
            }
        }
    }
    return MOTE_OK;
}

static mote_status compute_steps(const mote_scene_context *scene, const mote_scene_frame *frame,
                                 uint64_t first, uint32_t count) {
    const mt_sketch *sketch = scene->type->user;
    if (count == 0 || !(first == 0 ? sketch->sets_up : sketch->computes)) {
        return MOTE_OK;
    }
    const mote_compute_pass compute = mote_compute_pass_begin(scene->gpu, "simulate");
    mote_status status = MOTE_OK;
    for (uint32_t i = 0; i < count && status == MOTE_OK; i++) {
        status = dispatch_step(scene, frame, compute, first + i);
    }
    return mote_compute_pass_finish(compute, status);
}

// `range` must last as long as the result.
static mote_draw_desc describe_draw(const mt_sketch_pass *pass, const running_pass *running,
                                    mote_range *range) {
    *range = (mote_range){pass->desc.vertices, pass->desc.instances};
    for (size_t i = 0; i < pass->attribute_count && range->instances == 0; i++) {
        const mt_sketch_attribute *attribute = &pass->attributes[i];
        range->instances =
            attribute->per_instance ? attribute->numbers.count / attribute->input->type->rows : 0;
    }
    range->instances = range->instances ? range->instances : 1;
    return *MOTE_DRAW(.mesh = running->mesh, .range = range->vertices ? range : NULL,
                      .blend = pass->desc.blend);
}

static mote_render_pass_desc describe_pass(const mt_sketch_pass *pass, const running_pass *running,
                                           mote_target target) {
    return *MOTE_RENDER_PASS(.name = pass->desc.name ? pass->desc.name : "shader", .target = target,
                             .clear = pass->desc.clear,
                             .depth = running->depth.id ? mote_target_depth_texture(running->depth)
                                                        : (mote_texture){0});
}

static mote_status draw_pass(const mote_scene_context *scene, const mote_scene_frame *frame,
                             uint32_t index, double time, uint64_t count) {
    const mt_sketch_pass *pass = &((const mt_sketch *)scene->type->user)->passes[index];
    running_pass *running = &((running_sketch *)scene->state)->passes[index];
    feed(scene, frame, index, time, count);
    if (running->spare.id) {
        const mote_target read = running->picture;
        running->picture = running->spare;
        running->spare = read;
    }
    mote_range range;
    const mote_draw_desc draw = describe_draw(pass, running, &range);
    const mote_render_pass_desc desc =
        describe_pass(pass, running, running->picture.id ? running->picture : frame->target);
    const mote_render_pass open = mote_render_pass_begin(scene->gpu, &desc);
    mote_draw(open, running->shader, &draw);
    return mote_render_pass_end(open);
}

static mote_status fit(const running_pass *running, const mote_target_info *size) {
    const mote_target targets[] = {running->picture, running->spare, running->depth};
    for (size_t i = 0; i < MOTE_COUNT_OF(targets); i++) {
        MOTE_TRY(targets[i].id ? mote_target_resize(targets[i], size->width, size->height)
                               : MOTE_OK);
    }
    return MOTE_OK;
}

static mote_status draw_passes(const mote_scene_context *scene, const mote_scene_frame *frame,
                               uint32_t first, uint32_t end, double time, uint64_t count) {
    const mt_sketch *sketch = scene->type->user;
    for (uint32_t i = first; i < end; i++) {
        MOTE_TRY(sketch->passes[i].draws ? draw_pass(scene, frame, i, time, count) : MOTE_OK);
    }
    return MOTE_OK;
}

static mote_status feed_back(const mote_scene_context *scene, const mote_scene_frame *frame,
                             uint64_t step) {
    const mt_sketch *sketch = scene->type->user;
    running_sketch *state = scene->state;
    return draw_passes(scene, frame, 0, sketch->stepped, (double)step * frame->steps->step,
                       state->steps_drawn++);
}

// The renderer would find these too, but could not say what gives a sketch its textures.
static mote_status check_textures(const mote_scene_context *scene, const mt_sketch_pass *pass) {
    const mt_sketch *sketch = scene->type->user;
    const unsigned stages =
        MOTE_STAGE_VERTEX | MOTE_STAGE_FRAGMENT | (pass->desc.items > 0 ? MOTE_STAGE_COMPUTE : 0);
    for (uint32_t i = 0; i < pass->reflection->binding_count; i++) {
        const mote_wgsl_binding *binding = pass->reflection->bindings[i];
        const char *name = binding->name;
        if (binding->type || binding->kind == MOTE_BINDING_SAMPLER ||
            mt_sketch_is_beneath(sketch, binding) || mt_sketch_picture(sketch, name) >= 0 ||
            !mt_sketch_reaches(pass, stages, name)) {
            continue;
        }
        mote_param_place place;
        if (mote_params_find(&sketch->table, name, &place) != MOTE_OK ||
            place.param->type != MOTE_PARAM_FILE) {
            return mote_fail(MOTE_ERROR_UNSUPPORTED,
                             "'%s' is %s, but a pass can only read a texture_2d<f32>: an image "
                             "file, or the picture of another pass.",
                             name, binding->type_name);
        }
        if (!((const char *)scene->values)[place.offset]) {
            return mote_fail(MOTE_ERROR_STATE,
                             "The texture '%s' has no image. Set the parameter '%s' to an image "
                             "file, or give a pass that name.",
                             name, name);
        }
    }
    return MOTE_OK;
}

static mote_status update(const mote_scene_context *scene, const mote_scene_frame *frame) {
    const mt_sketch *sketch = scene->type->user;
    running_sketch *state = scene->state;
    const mote_steps *steps = frame->steps;
    const uint64_t first = steps->total - steps->count + 1;
    const bool resized = state->width != frame->size->width || state->height != frame->size->height;
    state->pointed |= frame->pointer.inside;
    for (uint32_t i = 0; i < sketch->pass_count; i++) {
        MOTE_TRY(state->set_up ? MOTE_OK : check_textures(scene, &sketch->passes[i]));
        MOTE_TRY(fit(&state->passes[i], frame->size));
    }
    MOTE_TRY(state->set_up ? MOTE_OK : compute_steps(scene, frame, 0, 1));
    // New pictures are empty, and must not be shown so while no step is due.
    if (!state->set_up || (resized && steps->count == 0)) {
        MOTE_TRY(feed_back(scene, frame, first - 1));
    }
    state->set_up = true;
    state->width = frame->size->width;
    state->height = frame->size->height;
    if (!sketch->stepped) {
        return compute_steps(scene, frame, first, steps->count);
    }
    for (uint64_t step = first; step <= steps->total; step++) {
        MOTE_TRY(compute_steps(scene, frame, step, 1));
        MOTE_TRY(feed_back(scene, frame, step));
    }
    return MOTE_OK;
}

static mote_status draw_plainly(const mote_scene_context *scene, const mote_scene_frame *frame) {
    const mt_sketch *sketch = scene->type->user;
    const running_sketch *state = scene->state;
    MOTE_TRY(sketch->type.update ? MOTE_OK : update(scene, frame));
    MOTE_TRY(draw_passes(scene, frame, sketch->stepped, sketch->last_draw + 1, frame->time,
                         sketch->stepped ? state->steps_drawn - 1 : frame->index));
    if (!state->copier.id) {
        return MOTE_OK;
    }
    const mote_render_pass copy = mote_render_pass_begin(
        scene->gpu, MOTE_RENDER_PASS(.name = "copy picture", .target = frame->target));
    return mote_render_pass_finish(copy, mote_draw(copy, state->copier, NULL));
}

static mote_status draw(const mote_scene_context *scene, const mote_scene_frame *frame) {
    mote_scene_frame plain = *frame;
    MOTE_TRY(mt_sketch_plain_target(scene, frame->target, &plain.target));
    MOTE_TRY(draw_plainly(scene, &plain));
    return plain.target.id == frame->target.id ? MOTE_OK
                                               : mt_sketch_recolor_picture(scene, frame->target);
}

static mote_status compile(const mote_scene_context *scene, mote_target shown) {
    const mt_sketch *sketch = scene->type->user;
    mote_target target;
    MOTE_TRY(mt_sketch_plain_target(scene, shown, &target));
    if (target.id != shown.id) {
        MOTE_TRY(mote_compile_draw(((const running_sketch *)scene->state)->recolorer,
                                   MOTE_RENDER_PASS(.target = shown), NULL));
    }
    for (uint32_t i = 0; i < sketch->pass_count; i++) {
        const mt_sketch_pass *pass = &sketch->passes[i];
        const running_pass *running = &((const running_sketch *)scene->state)->passes[i];
        MOTE_TRY(fit(running, mote_target_get_info(target)));
        MOTE_TRY(pass->desc.items > 0 ? mote_compile_dispatch(running->shader, NULL) : MOTE_OK);
        if (pass->draws) {
            mote_range range;
            const mote_draw_desc drawing = describe_draw(pass, running, &range);
            const mote_render_pass_desc desc =
                describe_pass(pass, running, running->picture.id ? running->picture : target);
            MOTE_TRY(mote_compile_draw(running->shader, &desc, &drawing));
        }
    }
    const mote_shader copier = ((const running_sketch *)scene->state)->copier;
    return copier.id ? mote_compile_draw(copier, MOTE_RENDER_PASS(.target = target), NULL)
                     : MOTE_OK;
}

static mote_status count_wait(const mote_scene_context *scene, mote_scene_counter counter,
                              void *user) {
    const mt_sketch *sketch = scene->type->user;
    for (uint32_t i = 0; i < sketch->pass_count; i++) {
        const mt_sketch_pass *pass = &sketch->passes[i];
        mote_range range;
        describe_draw(pass, &((const running_sketch *)scene->state)->passes[i], &range);
        const mote_scene_count items = {"items", pass->desc.name, pass->desc.items};
        const mote_scene_count instances = {"instances", pass->desc.name, range.instances};
        MOTE_TRY(items.count > 0 ? counter(&items, user) : MOTE_OK);
        MOTE_TRY(instances.count > 1 ? counter(&instances, user) : MOTE_OK);
    }
    return MOTE_OK;
}

void mt_sketch_make_type(mt_sketch *sketch) {
    size_t state_size = sizeof(running_sketch);
    for (size_t i = 0; i < sketch->input_count; i++) {
        state_size += sketch->inputs[i].source == MT_FROM_FILE ? sizeof(mt_picture) : 0;
    }
    sketch->type = (mote_scene_type){.struct_size = sizeof(mote_scene_type),
                                     .name = sketch->type.name,
                                     .help = "A scene in WGSL",
                                     .params = &sketch->table,
                                     .state_size = state_size,
                                     .user = sketch,
                                     .create = create,
                                     .changed = changed,
                                     .compile = compile,
                                     .update = sketch->computes || sketch->stepped ? update : NULL,
                                     .draw = draw,
                                     .keep = mt_sketch_keep,
                                     .count_wait = count_wait};
}
