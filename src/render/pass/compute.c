// Compute passes, and their dispatches.
#include "render/shader/shader.h"

#include <stdio.h>
#include <string.h>

// Items past one row of workgroups are laid out in rows of this many; compute/item_index agrees.
enum {
    ROW_ITEMS = 61440
};

static mote_status begin_pass(mt_renderer *renderer, const char *name) {
    MOTE_TRY(mt_report(renderer, mt_pass_reset(renderer, name)));
    MOTE_TRY(mt_report(renderer, mt_pass_open(renderer, &mt_compute_pass_kind, name)));
    renderer->pass.own_frame = mt_enter(renderer);
    return MOTE_OK;
}

mote_compute_pass mote_compute_pass_begin(mote_renderer gpu, const char *name) {
    mt_renderer *renderer = mt_renderer_of(gpu);
    if (!renderer) {
        return (mote_compute_pass){mote_object_finish(0, mt_failed())};
    }
    const mote_status status = begin_pass(renderer, name);
    return (mote_compute_pass){status == MOTE_OK ? renderer->pass.id
                                                 : mote_object_finish(0, status)};
}

mote_status mote_compute_pass_end(mote_compute_pass pass) {
    return mt_pass_end(pass.id, &mt_compute_pass_kind);
}

mote_status mote_compute_pass_stage(mote_compute_pass pass, const char *name) {
    mt_renderer *renderer = mt_pass_find(pass.id, &mt_compute_pass_kind);
    if (!renderer) {
        return mt_failed();
    }
    char *stage = renderer->pass.stage;
    name = name ? name : "";
    if (renderer->timing && strncmp(stage, name, MT_NAME_SIZE - 1) != 0) {
        mt_pass_break(renderer);
        snprintf(stage, MT_NAME_SIZE, "%s", name);
    }
    return MOTE_OK;
}

static mote_status find_entry(mt_shader *shader, const char *name, const mote_wgsl_entry **entry) {
    MOTE_TRY(mt_device_check(shader->base.renderer->device));
    MOTE_TRY(mt_shader_check(shader));
    MOTE_TRY(mt_find_entry(shader, MOTE_STAGE_COMPUTE, name, entry));
    if (!*entry) {
        mote_fail(MOTE_ERROR_SHADER, "The %s has no @compute entry point.",
                  mote_object_label(shader->base.id));
        return MOTE_ERROR_SHADER;
    }
    return MOTE_OK;
}

static mote_status find_pipeline(mt_work *work, mt_shader *shader, const mote_wgsl_entry *entry,
                                 bool ahead) {
    mt_pipeline_desc pipeline;
    memset(&pipeline, 0, sizeof pipeline); // the padding too: these bytes are a key
    pipeline.entry = entry->name;
    MOTE_TRY(mt_work_begin(work, shader, entry, NULL));
    return mt_work_pipeline(work, &pipeline, ahead);
}

static uint32_t divide_up(uint32_t count, uint32_t size) {
    return count / size + (count % size != 0);
}

static mote_status cover_items(uint32_t items, const uint32_t size[3], const char *name,
                               uint32_t *groups) {
    groups[0] = divide_up(items, size[0]);
    groups[1] = groups[2] = 1;
    const bool rows = groups[0] > MT_MAX_WORKGROUPS;
    if (size[1] > 1 || size[2] > 1 || (rows && ROW_ITEMS % size[0] != 0)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The workgroup of '%s' is %u x %u x %u, but %u items need one row whose "
                         "length divides %d, such as 64 or 256.",
                         name, size[0], size[1], size[2], items, ROW_ITEMS);
    }
    if (rows) {
        groups[0] = ROW_ITEMS / size[0];
        groups[1] = divide_up(items, ROW_ITEMS);
    }
    return MOTE_OK;
}

static mote_status count_groups(const mt_code *code, const mote_wgsl_entry *entry,
                                const mote_dispatch_desc *desc, uint32_t *groups) {
    uint32_t index = 0;
    while (code->reflection->entries[index] != entry) {
        index++;
    }
    uint32_t size[3];
    MOTE_TRY(mt_wgsl_workgroup_size(code->wgsl, index, code->override_values, size));
    const bool by_grid = desc->grid[0] || desc->grid[1] || desc->grid[2];
    const bool by_groups = desc->workgroups[0] || desc->workgroups[1] || desc->workgroups[2];
    if ((desc->items > 0) + by_grid + by_groups + (desc->indirect.id != 0) > 1) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "A dispatch takes only one of items, grid, workgroups and indirect.");
    }
    if (desc->items) {
        MOTE_TRY(cover_items(desc->items, size, entry->name, groups));
    }
    for (size_t axis = 0; axis < 3 && !desc->items; axis++) {
        groups[axis] = by_grid ? divide_up(desc->grid[axis], size[axis]) : desc->workgroups[axis];
        if (groups[axis] == 0 && axis >= (by_grid ? 2 : 1)) {
            groups[axis] = 1;
        }
    }
    if (groups[0] > MT_MAX_WORKGROUPS || groups[1] > MT_MAX_WORKGROUPS ||
        groups[2] > MT_MAX_WORKGROUPS) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "The dispatch needs %u x %u x %u workgroups, but the limit is %d along "
                         "each axis.",
                         groups[0], groups[1], groups[2], MT_MAX_WORKGROUPS);
    }
    return MOTE_OK;
}

static mote_status dispatch(mt_renderer *renderer, mote_shader handle,
                            const mote_dispatch_desc *given) {
    mt_work *work = &renderer->pass.work;
    mt_shader *shader = mt_child_of(renderer, handle.id, &mt_shader_kind);
    if (!shader) {
        return mt_failed();
    }
    mote_dispatch_desc desc = {0};
    const mote_wgsl_entry *entry;
    mt_counts groups = {0};
    mt_span indirect;
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_dispatch_desc"));
    MOTE_TRY(mote_object_recall(handle.id));
    MOTE_TRY(find_entry(shader, desc.entry, &entry));
    MOTE_TRY(count_groups(&shader->code, entry, &desc, groups.counts));
    if (!desc.indirect.id && (groups.counts[0] == 0 || groups.counts[1] == 0)) {
        return MOTE_OK;
    }
    MOTE_TRY(find_pipeline(work, shader, entry, false));
    MOTE_TRY(mt_work_bind(work));
    if (desc.indirect.id) {
        MOTE_TRY(mt_work_indirect(work, desc.indirect, desc.indirect_offset, 12, &indirect));
    }
    MOTE_TRY(mt_pass_start_work(renderer));
    if (desc.indirect.id) {
        mt_emit(renderer, MT_DISPATCH_INDIRECT, &indirect, sizeof indirect);
    } else {
        mt_emit(renderer, MT_DISPATCH, &groups, sizeof groups);
    }
    renderer->stats.dispatches++;
    return MOTE_OK;
}

mote_status mote_dispatch(mote_compute_pass pass, mote_shader shader,
                          const mote_dispatch_desc *desc) {
    mt_renderer *renderer = mt_pass_find(pass.id, &mt_compute_pass_kind);
    return renderer ? mt_pass_report(renderer, dispatch(renderer, shader, desc)) : mt_failed();
}

mote_status mote_compute(mote_shader shader, const mote_dispatch_desc *desc) {
    const mt_shader *found = mote_object_state(shader.id, &mt_shader_kind);
    if (!found) {
        return mt_failed();
    }
    const mote_compute_pass pass =
        mote_compute_pass_begin((mote_renderer){found->base.renderer->id}, NULL);
    mote_dispatch(pass, shader, desc);
    return mote_compute_pass_end(pass);
}

mote_status mote_compile_dispatch(mote_shader shader, const char *entry) {
    mt_shader *found = mote_object_state(shader.id, &mt_shader_kind);
    if (!found) {
        return mt_failed();
    }
    mt_work work;
    if (entry) {
        const mote_wgsl_entry *named;
        MOTE_TRY(find_entry(found, entry, &named));
        return find_pipeline(&work, found, named, true);
    }
    MOTE_TRY(mt_shader_check(found));
    const mote_reflection *reflection = found->code.reflection;
    for (uint32_t i = 0; i < reflection->entry_count; i++) {
        if (reflection->entries[i]->stage == MOTE_STAGE_COMPUTE) {
            MOTE_TRY(mote_compile_dispatch(shader, reflection->entries[i]->name));
        }
    }
    return MOTE_OK;
}
