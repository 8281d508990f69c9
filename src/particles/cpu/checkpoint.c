#include "particles/model/checkpoint.h"

#include "cpu.h"

static mote_status keep_particles(mt_columns *columns, mote_checkpoint *checkpoint) {
    MOTE_KEEP(checkpoint, columns->words);
    MOTE_KEEP(checkpoint, columns->own);
    MOTE_TRY(MOTE_KEEP(checkpoint, columns->count));
    const size_t count = columns->count;
    for (uint32_t i = 0; count > 0 && i < columns->words + columns->own; i++) {
        MOTE_TRY(mote_checkpoint_bytes(checkpoint, mt_column(columns, i), 4 * count));
    }
    return mote_checkpoint_bytes(checkpoint, columns->trails,
                                 count * columns->trail_points * sizeof(mote_vec3));
}

mote_status mt_keep_columns(mt_emitter *self, mote_checkpoint *checkpoint) {
    const mt_columns *living = mt_living(self);
    uint32_t shape[] = {living->room, living->words, living->own};
    MOTE_TRY(MOTE_KEEP(checkpoint, shape));
    // The room comes back too, since it limits the trails that drain.
    if (shape[0] != living->room || shape[1] != living->words || shape[2] != living->own) {
        self->columns->living.count = self->columns->remains.count = 0;
        MOTE_TRY(mt_columns_resize(self, shape[0]));
    }
    MOTE_KEEP(checkpoint, self->columns->drains);
    MOTE_TRY(keep_particles(&self->columns->living, checkpoint));
    MOTE_TRY(keep_particles(&self->columns->remains, checkpoint));
    if (mote_checkpoint_restoring(checkpoint)) {
        mt_columns_publish(self);
    }
    return MOTE_OK;
}
