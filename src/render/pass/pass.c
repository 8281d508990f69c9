// Kept passes, and the graph of which needs which.
#include <mote/pass.h>

#include "base/object.h"
#include "render/shader/shader.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_DEPTH = 1024
};

// A draw or a dispatch, with copies of what its descriptor points to.
typedef struct step {
    mote_shader shader;
    mote_draw_desc draw;
    mote_dispatch_desc dispatch;
    bool ranged;
    mote_range range;
    char *entries[2];
} step;

typedef struct kept_pass {
    mt_child base;
    bool compute;
    char *name;
    mote_render_pass_desc desc;
    step *steps;
    size_t step_count, step_capacity;
    mote_pass *needs;
    size_t need_count, need_capacity;
    bool needed;           // by some pass, now or earlier
    uint64_t walk;         // the last that visited it
    struct kept_pass *via; // the pass that led here in that walk
} kept_pass;

static void free_step(const mote_allocator *allocator, const step *freed) {
    mote_release(allocator, freed->entries[0]);
    mote_release(allocator, freed->entries[1]);
}

static void destroy_pass(void *state) {
    kept_pass *pass = state;
    const mote_allocator *allocator = &pass->base.renderer->allocator;
    for (size_t i = 0; i < pass->step_count; i++) {
        free_step(allocator, &pass->steps[i]);
    }
    mote_release(allocator, pass->steps);
    mote_release(allocator, pass->needs);
    mote_release(allocator, pass->name);
}

static const mote_kind pass_kind = {"pass", destroy_pass};

static mote_status create(mote_renderer gpu, const mote_render_pass_desc *given, bool compute,
                          mote_id *id) {
    mt_renderer *renderer = mt_renderer_of(gpu);
    if (!renderer) {
        return mt_failed();
    }
    mote_render_pass_desc desc = {.struct_size = sizeof desc};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_render_pass_desc"));
    kept_pass *pass = mt_child_create(renderer, gpu.id, &pass_kind, sizeof *pass, desc.name, id);
    if (!pass || !(pass->name = mote_copy_text(&renderer->allocator, desc.name ? desc.name : ""))) {
        return mt_failed();
    }
    pass->compute = compute;
    pass->desc = desc;
    pass->desc.name = pass->name;
    return MOTE_OK;
}

mote_pass mote_pass_create(mote_renderer gpu, const mote_render_pass_desc *desc) {
    mote_id id = 0;
    const mote_status status = create(gpu, desc, false, &id);
    return (mote_pass){mote_object_finish(id, status)};
}

mote_pass mote_pass_create_compute(mote_renderer gpu, const char *name) {
    mote_id id = 0;
    const mote_status status = create(gpu, MOTE_RENDER_PASS(.name = name), true, &id);
    return (mote_pass){mote_object_finish(id, status)};
}

void mote_pass_destroy(mote_pass pass) {
    mote_object_destroy(pass.id, &pass_kind);
}

static mote_status add_step(kept_pass *pass, bool compute, mote_shader shader, const void *desc) {
    const mote_allocator *allocator = &pass->base.renderer->allocator;
    if (pass->compute != compute) {
        return mote_fail(MOTE_ERROR_STATE, "The %s cannot take a %s.",
                         mote_object_label(pass->base.id), compute ? "dispatch" : "draw");
    }
    if (!mt_child_of(pass->base.renderer, shader.id, &mt_shader_kind)) {
        return mt_failed();
    }
    step added = {shader, {sizeof added.draw}, {sizeof added.dispatch}};
    MOTE_TRY(
        compute ? mote_desc_read(&added.dispatch, sizeof added.dispatch, desc, "mote_dispatch_desc")
                : mote_desc_read(&added.draw, sizeof added.draw, desc, "mote_draw_desc"));
    MOTE_TRY(mote_reserve(allocator, &pass->steps, &pass->step_capacity, pass->step_count + 1,
                          sizeof added));
    const char **entries[] = {compute ? &added.dispatch.entry : &added.draw.vertex_entry,
                              &added.draw.fragment_entry};
    for (size_t i = 0; i < 2; i++) {
        if (*entries[i] &&
            !(*entries[i] = added.entries[i] = mote_copy_text(allocator, *entries[i]))) {
            free_step(allocator, &added);
            return MOTE_ERROR_MEMORY;
        }
    }
    if (added.draw.range) {
        added.ranged = true;
        added.range = *added.draw.range;
    }
    pass->steps[pass->step_count++] = added;
    return MOTE_OK;
}

mote_status mote_pass_add_draw(mote_pass pass, mote_shader shader, const mote_draw_desc *desc) {
    kept_pass *found = mote_object_state(pass.id, &pass_kind);
    return found ? mote_object_remember(pass.id, add_step(found, false, shader, desc))
                 : mt_failed();
}

mote_status mote_pass_add_dispatch(mote_pass pass, mote_shader shader,
                                   const mote_dispatch_desc *desc) {
    kept_pass *found = mote_object_state(pass.id, &pass_kind);
    return found ? mote_object_remember(pass.id, add_step(found, true, shader, desc)) : mt_failed();
}

typedef mote_status (*visitor)(kept_pass *pass, const void *context);

// Visits what the pass needs, once each, and then the pass.
static mote_status walk(kept_pass *pass, uint64_t number, uint32_t depth, visitor visit,
                        const void *context) {
    if (depth == MAX_DEPTH) {
        return mote_fail(MOTE_ERROR_LIMIT, "The %s is more than %d passes deep, the limit.",
                         mote_object_label(pass->base.id), MAX_DEPTH);
    }
    pass->walk = number;
    for (size_t i = 0; i < pass->need_count; i++) {
        kept_pass *needed = mote_object_state(pass->needs[i].id, &pass_kind);
        if (!needed) {
            return mote_fail(mt_failed(), "The %s needs one that is gone. %s",
                             mote_object_label(pass->base.id), mote_error());
        }
        if (needed->walk != number) {
            needed->via = pass;
            MOTE_TRY(walk(needed, number, depth + 1, visit, context));
        }
    }
    return visit(pass, context);
}

static mote_status walk_from(kept_pass *pass, visitor visit, const void *context) {
    pass->via = NULL;
    return walk(pass, ++pass->base.renderer->serial, 0, visit, context);
}

static mote_status refuse_cycle(kept_pass *pass, const void *requiring) {
    if (pass != requiring) {
        return MOTE_OK;
    }
    mote_fail(MOTE_ERROR_ARGUMENT, "'%s'", pass->name);
    for (const kept_pass *link = pass->via; link; link = link->via) {
        mote_fail(MOTE_ERROR_ARGUMENT, "'%s' needs %s", link->name, mote_error());
    }
    return mote_fail(MOTE_ERROR_ARGUMENT, "The passes would form a cycle: '%s' needs %s.",
                     pass->name, mote_error());
}

static mote_status require(kept_pass *pass, mote_pass handle) {
    kept_pass *needed = mt_child_of(pass->base.renderer, handle.id, &pass_kind);
    if (!needed) {
        return mt_failed();
    }
    if (pass->needed || pass == needed) { // otherwise no path can lead back to it
        MOTE_TRY(walk_from(needed, refuse_cycle, pass));
    }
    MOTE_TRY(mote_reserve(&pass->base.renderer->allocator, &pass->needs, &pass->need_capacity,
                          pass->need_count + 1, sizeof handle));
    pass->needs[pass->need_count++] = handle;
    needed->needed = true;
    return MOTE_OK;
}

mote_status mote_pass_require(mote_pass pass, mote_pass needed) {
    kept_pass *found = mote_object_state(pass.id, &pass_kind);
    return found ? mote_object_remember(pass.id, require(found, needed)) : mt_failed();
}

static mote_render_pass_desc desc_for(const kept_pass *pass, const mote_target *target) {
    mote_render_pass_desc desc = pass->desc;
    desc.target = desc.target.id ? desc.target : *target;
    return desc;
}

static const mote_draw_desc *draw_of(step *drawn) {
    drawn->draw.range = drawn->ranged ? &drawn->range : NULL;
    return &drawn->draw;
}

static mote_status recall(kept_pass *pass, const void *unused) {
    (void)unused;
    return mote_object_recall(pass->base.id);
}

static mote_status run(kept_pass *pass, const void *target) {
    const mote_renderer gpu = {pass->base.renderer->id};
    if (pass->compute) {
        const mote_compute_pass open = mote_compute_pass_begin(gpu, pass->name);
        for (size_t i = 0; i < pass->step_count; i++) {
            mote_dispatch(open, pass->steps[i].shader, &pass->steps[i].dispatch);
        }
        return mote_compute_pass_end(open);
    }
    const mote_render_pass_desc desc = desc_for(pass, target);
    const mote_render_pass open = mote_render_pass_begin(gpu, &desc);
    for (size_t i = 0; i < pass->step_count; i++) {
        mote_draw(open, pass->steps[i].shader, draw_of(&pass->steps[i]));
    }
    return mote_render_pass_end(open);
}

static mote_status compile(kept_pass *pass, const void *target) {
    const mote_render_pass_desc desc = desc_for(pass, target);
    for (step *each = pass->steps; each < pass->steps + pass->step_count; each++) {
        MOTE_TRY(pass->compute ? mote_compile_dispatch(each->shader, each->dispatch.entry)
                               : mote_compile_draw(each->shader, &desc, draw_of(each)));
    }
    return MOTE_OK;
}

mote_status mote_pass_render(mote_pass pass, mote_target target) {
    kept_pass *found = mote_object_state(pass.id, &pass_kind);
    if (!found) {
        return mt_report_to_target(target, mt_failed());
    }
    mt_renderer *renderer = found->base.renderer;
    MOTE_TRY(mt_report(renderer, walk_from(found, recall, NULL)));
    const bool entered = mt_enter(renderer);
    return mt_leave(renderer, entered, walk_from(found, run, &target));
}

mote_status mote_pass_compile(mote_pass pass, mote_target target) {
    kept_pass *found = mote_object_state(pass.id, &pass_kind);
    return found ? walk_from(found, compile, &target) : mt_failed();
}
