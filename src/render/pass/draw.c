// Draws: from a shader and a descriptor to a pipeline, and then to commands.
#include "render/resource/mesh.h"
#include "render/shader/shader.h"

#include <string.h>

extern const mote_part mt_wgsl_render_shader_cover;

static mote_status check_state(const mote_draw_desc *desc) {
    const struct {
        const char *name;
        uint32_t value, last;
    } fields[] = {
        {"topology", desc->topology, MOTE_TOPOLOGY_POINTS},
        {"blend", desc->blend, MOTE_BLEND_CUSTOM},
        {"cull", desc->cull, MOTE_CULL_BACK},
        {"depth_test", desc->depth_test, MOTE_COMPARE_ALWAYS},
        {"color_blend.source", desc->color_blend.source, MOTE_FACTOR_SOURCE_ALPHA_SATURATED},
        {"color_blend.target", desc->color_blend.target, MOTE_FACTOR_SOURCE_ALPHA_SATURATED},
        {"color_blend.operation", desc->color_blend.operation, MOTE_OPERATION_MAX},
        {"alpha_blend.source", desc->alpha_blend.source, MOTE_FACTOR_SOURCE_ALPHA_SATURATED},
        {"alpha_blend.target", desc->alpha_blend.target, MOTE_FACTOR_SOURCE_ALPHA_SATURATED},
        {"alpha_blend.operation", desc->alpha_blend.operation, MOTE_OPERATION_MAX},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(fields); i++) {
        if (fields[i].value > fields[i].last) {
            return mote_fail(MOTE_ERROR_ARGUMENT, "The draw's %s is %u; expected 0 to %u.",
                             fields[i].name, fields[i].value, fields[i].last);
        }
    }
    return MOTE_OK;
}

// WebGPU wants factors of one with the operations that ignore them.
static mote_blend_rule valid_rule(mote_blend_rule rule) {
    if (rule.operation >= MOTE_OPERATION_MIN) {
        rule.source = rule.target = MOTE_FACTOR_ONE;
    }
    return rule;
}

static void describe_blend(const mote_draw_desc *desc, bool tone_mapped,
                           mt_pipeline_desc *pipeline) {
    static const mote_blend_rule presets[] = {
        [MOTE_BLEND_ALPHA] = {MOTE_FACTOR_ONE, MOTE_FACTOR_ONE_MINUS_SOURCE_ALPHA},
        [MOTE_BLEND_STRAIGHT] = {MOTE_FACTOR_SOURCE_ALPHA, MOTE_FACTOR_ONE_MINUS_SOURCE_ALPHA},
        [MOTE_BLEND_ADD] = {MOTE_FACTOR_ONE, MOTE_FACTOR_ONE},
        [MOTE_BLEND_MULTIPLY] = {MOTE_FACTOR_TARGET, MOTE_FACTOR_ONE_MINUS_SOURCE_ALPHA},
        [MOTE_BLEND_SCREEN] = {MOTE_FACTOR_ONE, MOTE_FACTOR_ONE_MINUS_SOURCE},
    };
    if (desc->blend == MOTE_BLEND_CUSTOM) {
        pipeline->color_blend = valid_rule(desc->color_blend);
        pipeline->alpha_blend = valid_rule(desc->alpha_blend);
    } else {
        pipeline->color_blend = presets[desc->blend];
        pipeline->alpha_blend =
            presets[desc->blend == MOTE_BLEND_ADD ? MOTE_BLEND_ADD : MOTE_BLEND_ALPHA];
    }
    // Alpha for light as bright as it is now would be a dark ring once that is dimmed.
    if (desc->light && tone_mapped) {
        pipeline->alpha_blend = (mote_blend_rule){MOTE_FACTOR_ZERO, MOTE_FACTOR_ONE};
    }
}

static mote_status describe_colors(const mote_draw_desc *desc, const mote_wgsl_entry *fragment,
                                   const mt_outputs *outputs, mt_pipeline_desc *pipeline) {
    pipeline->color_count = outputs->color_count;
    for (uint32_t i = 0; i < outputs->color_count; i++) {
        pipeline->colors[i].format = outputs->colors[i];
    }
    for (uint32_t i = 0; fragment && i < fragment->output_count; i++) {
        const mote_wgsl_location *output = fragment->outputs[i];
        if (output->location >= outputs->color_count) {
            continue;
        }
        mt_color_output *color = &pipeline->colors[output->location];
        const mote_format_info *format = mote_format_describe(color->format);
        color->written = true;
        color->blended = desc->blend != MOTE_BLEND_REPLACE;
        if (format->uint != (output->type->scalar == MOTE_SCALAR_U32) ||
            format->sint != (output->type->scalar == MOTE_SCALAR_I32) ||
            output->type->rows < format->channels) {
            return mote_fail(MOTE_ERROR_SHADER, "'%s' returns %s at location %u, which is %s.",
                             fragment->name, output->type->name, output->location, format->name);
        }
        if (color->blended && !format->blendable) {
            return mote_fail(MOTE_ERROR_ARGUMENT, "The format %s cannot be blended.", format->name);
        }
    }
    return MOTE_OK;
}

static mote_status use_cover(mt_shader *shader, const mote_wgsl_entry *fragment,
                             mt_pipeline_desc *pipeline) {
    mt_renderer *renderer = shader->base.renderer;
    for (uint32_t i = 0; i < fragment->input_count; i++) {
        const mote_wgsl_location *input = fragment->inputs[i];
        if (input->location != 0 || strcmp(input->type->name, "vec2f") != 0) {
            return mote_fail(MOTE_ERROR_SHADER,
                             "The %s has no vertex stage to give '%s'. Without one, the only "
                             "input is @location(0) uv: vec2f.",
                             mote_object_label(shader->base.id), input->name);
        }
    }
    if (!renderer->cover_module) {
        MOTE_TRY(mt_create(renderer, MT_MODULE, "cover", mt_wgsl_render_shader_cover.text,
                           &renderer->cover_module));
    }
    pipeline->vertex_module = renderer->cover_module;
    pipeline->vertex_entry = "cover";
    pipeline->topology = MOTE_TOPOLOGY_TRIANGLES;
    return MOTE_OK;
}

static mote_status use_vertex_stage(const mt_shader *shader, const mote_wgsl_entry *vertex,
                                    mt_mesh *mesh, mt_pipeline_desc *pipeline, uint32_t *streams) {
    pipeline->vertex_module = shader->code.source->module;
    pipeline->vertex_entry = vertex->name;
    if (!mesh && vertex->input_count > 0) {
        return mote_fail(MOTE_ERROR_STATE,
                         "The input '%s' of the %s needs a mesh, but the draw has none.",
                         vertex->inputs[0]->name, mote_object_label(shader->base.id));
    }
    return mesh ? mt_mesh_match(mesh, vertex, pipeline, streams) : MOTE_OK;
}

typedef struct plan {
    const mote_wgsl_entry *vertex, *fragment;
    mt_mesh *mesh;
    uint32_t streams[MT_MAX_VERTEX_BUFFERS], stream_count;
} plan;

static mote_status find_pipeline(mt_work *work, mt_shader *shader, const mote_draw_desc *desc,
                                 const mt_outputs *outputs, bool ahead, plan *found) {
    MOTE_TRY(check_state(desc));
    MOTE_TRY(mt_shader_check(shader));
    MOTE_TRY(mt_find_entry(shader, MOTE_STAGE_VERTEX, desc->vertex_entry, &found->vertex));
    MOTE_TRY(mt_find_entry(shader, MOTE_STAGE_FRAGMENT, desc->fragment_entry, &found->fragment));
    if (!found->fragment && (outputs->color_count > 0 || !found->vertex)) {
        return mote_fail(MOTE_ERROR_SHADER, "The %s has no @fragment entry point to draw with.",
                         mote_object_label(shader->base.id));
    }
    found->mesh = NULL;
    if (desc->mesh.id &&
        !(found->mesh = mt_child_of(shader->base.renderer, desc->mesh.id, &mt_mesh_kind))) {
        return mt_failed();
    }

    mt_pipeline_desc pipeline;
    memset(&pipeline, 0, sizeof pipeline); // the padding too: these bytes are a key
    pipeline.entry = found->fragment ? found->fragment->name : NULL;
    pipeline.topology = found->mesh ? found->mesh->topology : desc->topology;
    pipeline.cull = desc->cull;
    pipeline.samples = outputs->info.samples;
    pipeline.depth_format = outputs->info.depth_format;
    if (pipeline.depth_format) {
        const mote_compare usual =
            outputs->reverse_depth ? MOTE_COMPARE_GREATER_EQUAL : MOTE_COMPARE_LESS_EQUAL;
        pipeline.depth_test = desc->depth_test ? desc->depth_test : usual;
        pipeline.depth_write = !desc->no_depth_write && !outputs->read_only_depth;
    }
    describe_blend(desc, outputs->info.tone_mapped, &pipeline);
    MOTE_TRY(describe_colors(desc, found->fragment, outputs, &pipeline));
    MOTE_TRY(found->vertex
                 ? use_vertex_stage(shader, found->vertex, found->mesh, &pipeline, found->streams)
                 : use_cover(shader, found->fragment, &pipeline));
    found->stream_count = pipeline.stream_count;
    MOTE_TRY(mt_work_begin(work, shader, found->vertex, found->fragment));
    return mt_work_pipeline(work, &pipeline, ahead);
}

// Works out all of a draw but its range, into the pass's `work` and `geometry`.
static mote_status prepare(mt_renderer *renderer, mt_shader *shader, const mote_draw_desc *desc) {
    mt_open_pass *pass = &renderer->pass;
    mt_geometry *geometry = &pass->geometry;
    plan found;
    MOTE_TRY(mt_device_check(renderer->device));
    MOTE_TRY(mote_object_recall(desc->mesh.id));
    MOTE_TRY(find_pipeline(&pass->work, shader, desc, &pass->outputs, false, &found));
    pass->entries[0] = found.vertex ? found.vertex->name : "";
    pass->entries[1] = found.fragment ? found.fragment->name : "";
    *geometry =
        (mt_geometry){.whole = {3, 1}, .vertex_limit = UINT32_MAX, .instance_limit = UINT32_MAX};
    if (found.mesh && found.vertex) {
        MOTE_TRY(mt_mesh_prepare(found.mesh, found.streams, found.stream_count, geometry));
    }
    for (uint32_t i = 0; i < geometry->stream_count; i++) {
        mt_work_read(&pass->work, geometry->streams[i], geometry->handles[i]);
    }
    if (geometry->indices) {
        mt_work_read(&pass->work, geometry->indices, desc->mesh.id);
    }
    return mt_work_bind(&pass->work);
}

static void set_buffers(mt_renderer *renderer) {
    mt_open_pass *pass = &renderer->pass;
    const mt_geometry *geometry = &pass->geometry;
    for (uint32_t i = 0; i < geometry->stream_count; i++) {
        if (pass->bound.streams[i] != geometry->streams[i]) {
            pass->bound.streams[i] = geometry->streams[i];
            mt_emit(renderer, MT_SET_VERTICES, &(mt_binding){geometry->streams[i], i},
                    sizeof(mt_binding));
        }
    }
    if (geometry->indices && pass->bound.indices != geometry->indices) {
        pass->bound.indices = geometry->indices;
        mt_emit(renderer, MT_SET_INDICES, &(mt_binding){geometry->indices}, sizeof(mt_binding));
    }
}

static bool same_entry(const char *asked, const char *last) {
    return !asked || strcmp(asked, last) == 0;
}

// Whether the draw differs from the last only in its range and its uniforms. If so, it gives those
// uniforms their places, which is all that such a draw needs.
static bool repeats_last(mt_renderer *renderer, const mt_shader *shader,
                         const mote_draw_desc *desc) {
    mt_open_pass *pass = &renderer->pass;
    if (pass->epoch != renderer->epoch || pass->work.shader != shader ||
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): unequal padding only costs time
        memcmp(&pass->draw, desc, sizeof *desc) != 0 ||
        !same_entry(desc->vertex_entry, pass->entries[0]) ||
        !same_entry(desc->fragment_entry, pass->entries[1])) {
        return false;
    }
    for (uint32_t i = 0; i < pass->work.uniform_count; i++) {
        const mt_moving_uniform *uniform = &pass->work.uniforms[i];
        if (uniform->variable->changed) {
            if (mt_uniform_place(renderer, uniform->variable) != MOTE_OK) {
                return false;
            }
            *uniform->offset = uniform->variable->offset;
        }
    }
    return pass->epoch == renderer->epoch; // unless a ring had to grow
}

static mote_status check_range(const mt_geometry *geometry, mote_range range, mote_id mesh) {
    const bool vertices_fit =
        (uint64_t)range.first_vertex + range.vertices <= geometry->vertex_limit;
    if (vertices_fit &&
        (uint64_t)range.first_instance + range.instances <= geometry->instance_limit) {
        return MOTE_OK;
    }
    return mote_fail(MOTE_ERROR_ARGUMENT, "The draw takes %u %s from number %u, but the %s has %u.",
                     vertices_fit ? range.instances : range.vertices,
                     vertices_fit        ? "instances"
                     : geometry->indices ? "indices"
                                         : "vertices",
                     vertices_fit ? range.first_instance : range.first_vertex,
                     mesh ? mote_object_label(mesh) : "GPU",
                     vertices_fit ? geometry->instance_limit : geometry->vertex_limit);
}

static bool has_pixels(const mt_open_pass *pass) {
    const mt_area *area = &pass->area;
    return !pass->skipped && area->viewport[2] > 0 && area->viewport[3] > 0 &&
           area->scissor[2] > 0 && area->scissor[3] > 0;
}

static mote_status draw(mt_renderer *renderer, mote_shader handle, const mote_draw_desc *given) {
    mt_open_pass *pass = &renderer->pass;
    mt_shader *shader = mt_child_of(renderer, handle.id, &mt_shader_kind);
    if (!shader) {
        return mt_failed();
    }
    mote_draw_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_draw_desc"));
    MOTE_TRY(mote_object_recall(handle.id));
    const mote_range *asked = desc.range;
    desc.range = NULL;

    const bool repeated = repeats_last(renderer, shader, &desc);
    if (!repeated) {
        renderer->epoch++;
        MOTE_TRY(prepare(renderer, shader, &desc));
    }
    const bool indexed = pass->geometry.indices;
    const mote_range range = asked ? *asked : pass->geometry.whole;
    mt_span indirect;
    MOTE_TRY(desc.indirect.id ? mt_work_indirect(&pass->work, desc.indirect, desc.indirect_offset,
                                                 indexed ? 20 : 16, &indirect)
                              : check_range(&pass->geometry, range, desc.mesh.id));
    if (!has_pixels(pass) || (!desc.indirect.id && (range.vertices == 0 || range.instances == 0))) {
        return MOTE_OK;
    }

    if (repeated) {
        MOTE_TRY(mt_reserve_commands(renderer));
        mt_pass_set_groups(renderer);
    } else {
        MOTE_TRY(mt_pass_start_work(renderer));
        set_buffers(renderer);
        memcpy(&pass->draw, &desc, sizeof desc);
        pass->epoch = pass->work.repeatable && !desc.indirect.id ? renderer->epoch : 0;
    }
    if (pass->area_pending) {
        pass->area_pending = false;
        mt_emit(renderer, MT_SET_AREA, &pass->area, sizeof pass->area);
    }
    if (desc.indirect.id) {
        mt_emit(renderer, indexed ? MT_DRAW_INDEXED_INDIRECT : MT_DRAW_INDIRECT, &indirect,
                sizeof indirect);
    } else {
        mt_emit(renderer, indexed ? MT_DRAW_INDEXED : MT_DRAW, &range, sizeof(mt_counts));
    }
    renderer->stats.draws++;
    return MOTE_OK;
}

mote_status mote_draw(mote_render_pass pass, mote_shader shader, const mote_draw_desc *desc) {
    mt_renderer *renderer = mote_object_state(pass.id, &mt_render_pass_kind);
    if (!renderer) {
        return mt_failed();
    }
    const mote_status status = draw(renderer, shader, desc);
    return status == MOTE_OK ? MOTE_OK : mt_pass_report(renderer, status);
}

mote_status mote_render_with(mote_shader shader, mote_target target, const mote_draw_desc *desc) {
    const mt_shader *found = mote_object_state(shader.id, &mt_shader_kind);
    if (!found) {
        return mt_report_to_target(target, mt_failed());
    }
    const mote_render_pass pass = mote_render_pass_begin((mote_renderer){found->base.renderer->id},
                                                         MOTE_RENDER_PASS(.target = target));
    mote_draw(pass, shader, desc);
    return mote_render_pass_end(pass);
}

mote_status mote_render(mote_shader shader, mote_target target) {
    return mote_render_with(shader, target, NULL);
}

mote_status mote_compile_draw(mote_shader shader, const mote_render_pass_desc *pass,
                              const mote_draw_desc *draw) {
    mt_shader *found = mote_object_state(shader.id, &mt_shader_kind);
    if (!found) {
        return mt_failed();
    }
    mote_render_pass_desc pass_desc = {0};
    mote_draw_desc draw_desc = {0};
    mt_outputs outputs;
    mt_work work;
    plan unused;
    MOTE_TRY(mt_device_check(found->base.renderer->device));
    MOTE_TRY(mote_desc_read(&pass_desc, sizeof pass_desc, pass, "mote_render_pass_desc"));
    MOTE_TRY(mote_desc_read(&draw_desc, sizeof draw_desc, draw, "mote_draw_desc"));
    MOTE_TRY(mt_outputs_of(found->base.renderer, &pass_desc, &outputs));
    return find_pipeline(&work, found, &draw_desc, &outputs, true, &unused);
}
