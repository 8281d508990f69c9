#include "checkpoint.h"

#include "field_kinds.h"
#include "particles/commons/gpu.h"

#include <string.h>

static bool reads_pointer(const mt_recipe *recipe) {
    bool reads = recipe->program && recipe->program->reads_pointer;
    for (uint32_t i = 0; i < recipe->field_count; i++) {
        reads = reads || mt_field_is(recipe->fields[i].type, MT_FIELD_POINTED);
    }
    return reads;
}

// An mt_own never moves, so what points into it still holds. What has been made since is kept.
static mote_status keep_own(mt_own *own, mote_checkpoint *checkpoint) {
    mt_recipe *recipe = &own->recipe;
    mt_waiting *waiting = &own->waiting;
    const mt_waiting arrays = *waiting;
    uint32_t shaders[MT_SOLVERS];
    memcpy(shaders, recipe->shaders, sizeof shaders);
    MOTE_TRY(mote_checkpoint_bytes(checkpoint, own, mt_own_size_in_memory(recipe)));
    memcpy(recipe->shaders, shaders, sizeof shaders);
    waiting->calls = arrays.calls;
    waiting->capacity = arrays.capacity;
    waiting->listed = arrays.listed;
    waiting->listed_capacity = arrays.listed_capacity;
    // These two never shrink.
    mote_checkpoint_bytes(checkpoint, waiting->calls, waiting->count * sizeof *waiting->calls);
    return mote_checkpoint_bytes(checkpoint, waiting->listed,
                                 waiting->listed_count * sizeof *waiting->listed);
}

static mote_status keep_emitter(mt_emitter *self, mote_checkpoint *checkpoint) {
    const bool on_gpu = mt_pools_of(self)->renderer;
    const mt_emitter present = *self;
    MOTE_TRY(MOTE_KEEP(checkpoint, *self));
    if (on_gpu) {
        self->seat = present.seat;
    } else {
        self->columns = present.columns;
    }
    mote_checkpoint_depends(checkpoint, reads_pointer(self->recipe) ? MOTE_DEPENDS_ON_POINTER : 0);
    MOTE_TRY(keep_own(mt_own_of(self), checkpoint));
    return on_gpu ? mt_keep_seat(self, checkpoint) : mt_keep_columns(self, checkpoint);
}

mote_status mt_pools_keep(mt_pools *pools, mote_checkpoint *checkpoint) {
    mt_instance *instance = pools->first;
    if (mote_checkpoint_restoring(checkpoint)) {
        pools->version++;
        if (pools->renderer) {
            mt_forget_reports(pools);
        }
    }
    MOTE_KEEP(checkpoint, pools->pointer);
    MOTE_KEEP(checkpoint, pools->pending);
    MOTE_KEEP(checkpoint, pools->alive);
    MOTE_KEEP(checkpoint, pools->dropped);
    MOTE_TRY(mote_checkpoint_bytes(checkpoint, instance, offsetof(mt_instance, emitters)));
    for (uint32_t i = 0; i < instance->design->count; i++) {
        MOTE_TRY(keep_emitter(&instance->emitters[i], checkpoint));
    }
    return mt_has_commons(instance) ? mt_keep_commons(instance, checkpoint) : MOTE_OK;
}
