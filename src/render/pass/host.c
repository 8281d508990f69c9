#include "render/shader/shader.h"

// A host that never says that it has submitted meets these, before it runs out of memory.
enum {
    MAX_PASSES = 256,
    MAX_VERSIONS = 32
};

mote_status mt_host_add_pass(mt_renderer *renderer) {
    if (renderer->host.passes == MAX_PASSES) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "There have been %d lent passes and bundles, the limit for one submit. "
                         "Call mote_host_submitted after you submit.",
                         MAX_PASSES);
    }
    renderer->host.passes++;
    renderer->host.frame = renderer->frame.number;
    return MOTE_OK;
}

bool mt_host_holds(const mt_renderer *renderer, mt_object object) {
    return object && renderer->notes[object].held_until > renderer->host.submits;
}

static void hold(mt_renderer *renderer, mt_object object, bool written) {
    mt_note *note = &renderer->notes[object];
    note->host_writes = written || (note->host_writes && mt_host_holds(renderer, object));
    note->held_until = renderer->host.submits + 1;
    renderer->device->entries[object].shared = true;
}

void mt_host_hold_work(mt_renderer *renderer) {
    const mt_work *work = &renderer->pass.work;
    for (uint32_t i = 0; i < work->use_count; i++) {
        hold(renderer, work->uses[i].object, work->uses[i].written);
    }
    for (uint32_t i = 0; i < work->binding_count; i++) {
        const mt_variable *variable = &work->shader->code.variables[work->bindings[i]];
        if (variable->ring.buffer && !variable->bound.id) {
            hold(renderer, variable->ring.buffer, false);
        }
    }
}

mote_status mt_host_find_copy(mt_renderer *renderer, mt_object object, const char *label,
                              const void *desc, mt_object *copy) {
    *copy = 0;
    const mt_note note = renderer->notes[object];
    if (!mt_host_holds(renderer, object) || note.hosts_own) {
        return MOTE_OK;
    }
    if (note.host_writes) {
        return mote_fail(
            MOTE_ERROR_STATE,
            "A lent draw writes the %s, so nothing else can until mote_host_submitted.", label);
    }
    uint32_t versions = 1;
    for (mt_object other = note.version; other && other != object; versions++) {
        if (!mt_host_holds(renderer, other)) {
            *copy = other;
            return MOTE_OK;
        }
        other = renderer->notes[other].version;
    }
    if (versions == MAX_VERSIONS) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "Lent draws hold %d versions of the %s, the limit for one submit. Call "
                         "mote_host_submitted after you submit.",
                         MAX_VERSIONS, label);
    }
    MOTE_TRY(mt_create(renderer, renderer->device->entries[object].kind, label, desc, copy));
    renderer->notes[*copy].version = note.version ? note.version : object;
    renderer->notes[object].version = *copy;
    return MOTE_OK;
}

void mt_host_play(mt_renderer *renderer) {
    const mt_open_pass *pass = &renderer->pass;
    mt_frame *frame = &renderer->frame;
    mt_device *device = renderer->device;
    mote_status status = mt_device_check(device);
    if (status == MOTE_OK) {
        status = device->backend->play_lent(device, &pass->lent,
                                            (const mt_command *)(frame->commands + pass->start),
                                            frame->size - pass->start);
    }
    mt_pass_report(renderer, status);
    frame->size = pass->start;
}
