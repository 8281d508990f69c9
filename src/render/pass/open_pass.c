// What render and compute passes share: opening, breaking off, checking uses, and ending.
#include "render/renderer.h"

#include "base/object.h"
#include "render/shader/shader.h"

#include <stdio.h>
#include <string.h>

// For a pass that is ended by mote_destroy.
static void end_destroyed(void *state) {
    mt_renderer *renderer = state;
    // If the open pass lives, the one that died was set aside.
    if (renderer->pass.id && !mote_alive(renderer->pass.id)) {
        mt_leave(renderer, renderer->pass.own_frame, mt_pass_close(renderer));
    }
}

const mote_kind mt_render_pass_kind = {"render pass", end_destroyed};
const mote_kind mt_compute_pass_kind = {"compute pass", end_destroyed};

mote_status mt_pass_reset(mt_renderer *renderer, const char *name) {
    mt_open_pass *pass = &renderer->pass;
    if (pass->id) {
        return mote_fail(MOTE_ERROR_STATE, "The %s is still open. End it before the next begins.",
                         mote_object_label(pass->id));
    }
    pass->skipped = pass->begun = pass->area_changed = pass->area_pending = false;
    pass->attachment_count = 0;
    pass->stage[0] = '\0';
    pass->error.status = MOTE_OK;
    pass->scope = pass->serial = ++renderer->serial;
    pass->lent = (mt_lent_pass){0};
    memset(pass->targets, 0, sizeof pass->targets);
    memset(&pass->begin, 0, sizeof pass->begin);
    if (name) {
        memcpy(pass->begin.label.name, name, strnlen(name, MT_NAME_SIZE - 1));
    }
    renderer->epoch++;
    return MOTE_OK;
}

mote_status mt_pass_open(mt_renderer *renderer, const mote_kind *kind, const char *name) {
    const mote_id id = mt_object_wrap(kind, renderer, name, 0);
    MOTE_TRY(mote_check(id));
    renderer->pass.id = id;
    renderer->pass.compute = kind == &mt_compute_pass_kind;
    return MOTE_OK;
}

mt_renderer *mt_pass_find(mote_id id, const mote_kind *kind) {
    mt_renderer *renderer = mote_object_state(id, kind);
    if (renderer && renderer->pass.id != id) {
        mt_report(renderer,
                  mote_fail(MOTE_ERROR_STATE, "The %s is set aside.", mote_object_label(id)));
        return NULL;
    }
    return renderer;
}

mote_status mt_pass_report(mt_renderer *renderer, mote_status status) {
    const char *name = renderer->pass.begin.label.name;
    // A shader's error names its own place. In a browser it comes late, and must read the same.
    if (status > MOTE_PENDING && status != MOTE_ERROR_SHADER && name[0]) {
        mote_fail(status, "In the pass '%s': %s", name, mote_error());
    }
    return mt_report(renderer, status);
}

void mt_pass_break(mt_renderer *renderer) {
    if (renderer->pass.running) {
        if (renderer->pass.lent.kind) {
            mt_host_play(renderer);
        } else {
            mt_emit(renderer, MT_END_PASS, "", 0); // the last reservation left room for this
        }
        renderer->pass.running = false;
        renderer->epoch++;
    }
}

static void mark_use(mt_renderer *renderer, const mt_use *use) {
    mt_note *note = &renderer->notes[use->object];
    note->frame = renderer->frame.number;
    if (note->counted[use->written] != renderer->pass.serial) {
        note->counted[use->written] = renderer->pass.serial;
        renderer->frame.traffic += use->traffic;
    }
}

static void begin_own(mt_renderer *renderer) {
    mt_open_pass *pass = &renderer->pass;
    mt_begin_render *begin = &pass->begin;
    begin->label.queries = 0;
    if (renderer->timing) {
        renderer->timing->calls.stamp(renderer, &begin->label);
    }
    if (pass->compute) {
        mt_emit(renderer, MT_BEGIN_COMPUTE, &begin->label, sizeof begin->label);
    } else {
        mt_emit(renderer, MT_BEGIN_RENDER, begin,
                offsetof(mt_begin_render, colors) + begin->color_count * sizeof(mt_attachment));
        begin->color_load = MT_LOAD_KEEP;
        begin->depth_load = begin->depth_load == MT_LOAD_CLEAR ? MT_LOAD_KEEP : begin->depth_load;
    }
    for (uint32_t i = 0; i < pass->attachment_count; i++) {
        mark_use(renderer, &pass->attachments[i]);
        for (uint32_t j = 0; j < renderer->frame.surface_count; j++) {
            renderer->frame.surfaces[j].drawn |=
                renderer->frame.surfaces[j].surface == pass->attachments[i].object;
        }
    }
    pass->scope = ++renderer->serial;
}

static void run(mt_renderer *renderer) {
    mt_open_pass *pass = &renderer->pass;
    if (pass->running) {
        return;
    }
    if (pass->lent.kind) {
        pass->start = renderer->frame.size;
    } else {
        begin_own(renderer);
    }
    pass->begun = pass->running = true;
    pass->area_pending = pass->area_changed;
    memset(&pass->bound, 0, sizeof pass->bound);
}

// WebGPU tracks a buffer as a whole, but lets two writable bindings of it lie side by side.
static bool clash(const mt_renderer *renderer, const mt_use *a, const mt_use *b) {
    if (a->object != b->object || (!a->written && !b->written)) {
        return false;
    }
    return (a->first < b->end && b->first < a->end) ||
           (a->written != b->written && renderer->device->entries[a->object].kind == MT_BUFFER);
}

static mote_status check_uses(const mt_renderer *renderer) {
    const mt_open_pass *pass = &renderer->pass;
    const mt_use *uses = pass->work.uses;
    for (const mt_use *use = uses; use < uses + pass->work.use_count; use++) {
        for (const mt_use *other = uses; other < use; other++) {
            if (clash(renderer, use, other)) {
                return mote_fail(
                    MOTE_ERROR_STATE, "The %s is written and also used another way in one %s.",
                    mote_object_label(use->handle), pass->compute ? "dispatch" : "draw");
            }
        }
        for (uint32_t i = 0; i < pass->attachment_count; i++) {
            if (clash(renderer, use, &pass->attachments[i])) {
                return mote_fail(MOTE_ERROR_STATE,
                                 "The %s is both bound to the shader and drawn into. Draw into "
                                 "another target.",
                                 mote_object_label(use->handle));
            }
        }
    }
    return MOTE_OK;
}

// Returns whether anything changed. It goes word by word, since a wider read of an offset that was
// just written stalls the processor.
static bool rebind(mt_set_group *bound, const mt_set_group *group) {
    bool changed = bound->group != group->group;
    bound->group = group->group;
    for (uint32_t i = 0; i < group->count; i++) {
        changed |= bound->offsets[i] != group->offsets[i];
        bound->offsets[i] = group->offsets[i];
    }
    return changed;
}

void mt_pass_set_groups(mt_renderer *renderer) {
    mt_open_pass *pass = &renderer->pass;
    for (uint32_t i = 0; i < pass->work.group_count; i++) {
        const mt_set_group *group = &pass->work.groups[i];
        if (rebind(&pass->bound.groups[i], group)) {
            mt_emit(renderer, MT_SET_GROUP, group,
                    offsetof(mt_set_group, offsets) + group->count * sizeof(uint32_t));
        }
    }
}

static void set_pipeline(mt_renderer *renderer) {
    mt_open_pass *pass = &renderer->pass;
    const mt_object pipeline = pass->work.pipeline;
    if (renderer->device->backend->logs_names) {
        mt_named_pipeline named = {{pipeline}};
        snprintf(named.shader, sizeof named.shader, "%s",
                 mote_object_label(pass->work.shader->base.id));
        mt_emit(renderer, MT_SET_PIPELINE, &named, sizeof named);
    } else if (pass->bound.pipeline != pipeline) {
        mt_emit(renderer, MT_SET_PIPELINE, &(mt_binding){pipeline}, sizeof(mt_binding));
    }
    pass->bound.pipeline = pipeline;
}

mote_status mt_pass_start_work(mt_renderer *renderer) {
    mt_open_pass *pass = &renderer->pass;
    const mt_work *work = &pass->work;
    MOTE_TRY(check_uses(renderer));
    MOTE_TRY(mt_reserve_commands(renderer));
    // Within one stretch of a render pass, an object is read or written, but not both.
    for (uint32_t i = 0; i < work->use_count && !pass->compute; i++) {
        const mt_note *note = &renderer->notes[work->uses[i].object];
        if (note->scope == pass->scope && note->written != work->uses[i].written) {
            if (pass->lent.kind) {
                return mote_fail(MOTE_ERROR_STATE,
                                 "The %s is both read and written in one lent pass. Use two.",
                                 mote_object_label(work->uses[i].handle));
            }
            mt_pass_break(renderer);
        }
    }
    run(renderer);
    if (pass->lent.kind) {
        mt_host_hold_work(renderer);
    }
    for (const mt_use *use = work->uses; use < work->uses + work->use_count; use++) {
        renderer->notes[use->object].scope = pass->scope;
        renderer->notes[use->object].written = use->written;
        mark_use(renderer, use);
    }
    set_pipeline(renderer);
    mt_pass_set_groups(renderer);
    return MOTE_OK;
}

mote_status mt_pass_close(mt_renderer *renderer) {
    mt_open_pass *pass = &renderer->pass;
    mt_report(renderer, mt_device_check(renderer->device));
    const bool only_clears = !pass->compute && !pass->lent.kind && !pass->begun && !pass->skipped;
    if (only_clears && pass->error.status == MOTE_OK &&
        mt_report(renderer, mt_reserve_commands(renderer)) == MOTE_OK) {
        run(renderer);
    }
    mt_pass_break(renderer);
    if (pass->lent.encoder) {
        mt_report(renderer, renderer->device->backend->end_lent(renderer->device, &pass->lent));
    }
    const mote_id id = pass->id;
    pass->id = 0;
    mote_destroy(id);
    return pass->error.status == MOTE_OK ? MOTE_OK
                                         : mote_fail(pass->error.status, "%s", pass->error.message);
}

mote_status mt_pass_end(mote_id id, const mote_kind *kind) {
    mt_renderer *renderer = mt_pass_find(id, kind);
    if (!renderer) {
        return mt_failed();
    }
    return mt_leave(renderer, renderer->pass.own_frame, mt_pass_close(renderer));
}

static mote_status finish(mote_id id, const mote_kind *kind, mote_status recorded) {
    if (recorded <= MOTE_PENDING) {
        return mt_pass_end(id, kind);
    }
    const mote_id failure = mote_object_finish(0, recorded);
    mt_renderer *renderer = mote_object_state(id, kind);
    if (renderer) {
        mt_report(renderer, recorded);
    }
    const mote_status ended = mt_pass_end(id, kind);
    return renderer ? ended : mote_check(failure);
}

mote_status mote_render_pass_finish(mote_render_pass pass, mote_status recorded) {
    return finish(pass.id, &mt_render_pass_kind, recorded);
}

mote_status mote_compute_pass_finish(mote_compute_pass pass, mote_status recorded) {
    return finish(pass.id, &mt_compute_pass_kind, recorded);
}
