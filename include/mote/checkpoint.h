// Checkpoints, from which a scene seeks. A scene type's `keep` lists all that its later frames
// depend on, with the same calls in the same order whether that is being saved or restored.
// It is also called only to measure, so unless it is restoring it must change nothing.
//
// A checkpoint never outlives what `create` made, and is never restored after a change of a
// parameter, but for those that it ignores. After a call has failed, the rest do nothing and fail
// too, and so does `keep`.
#ifndef MOTE_CHECKPOINT_H
#define MOTE_CHECKPOINT_H

#include <mote/buffer.h>
#include <mote/loop.h>
#include <mote/texture.h>

typedef struct mote_checkpoint mote_checkpoint;

MOTE_API bool mote_checkpoint_restoring(const mote_checkpoint *checkpoint);

// Where a size varies, keep the size first.
MOTE_API mote_status mote_checkpoint_bytes(mote_checkpoint *checkpoint, void *bytes, size_t size);
#define MOTE_KEEP(checkpoint, variable)                                                            \
    mote_checkpoint_bytes(checkpoint, &(variable), sizeof(variable))

// These two copy on the GPU. The offset and size are multiples of 4. The buffer and the offset may
// differ from those that were saved, and so may the texture, if it has the same size and format.
MOTE_API mote_status mote_checkpoint_buffer(mote_checkpoint *checkpoint, mote_buffer buffer,
                                            uint64_t offset, uint64_t size);
MOTE_API mote_status mote_checkpoint_texture(mote_checkpoint *checkpoint, mote_texture texture);

// For a stepper that the scene made. That of its context is kept for it.
MOTE_API mote_status mote_checkpoint_stepper(mote_checkpoint *checkpoint, mote_stepper stepper);

typedef enum mote_dependency {
    MOTE_DEPENDS_ON_POINTER = 1,
    MOTE_DEPENDS_ON_SIZE = 2 // of the target, or its pixel ratio
} mote_dependency;

// Says what else has a part in the state: any of those, joined by `|`.
MOTE_API void mote_checkpoint_depends(mote_checkpoint *checkpoint, unsigned dependencies);

// Says that a part of the scene's `values` only affects drawing, so that changing it costs no
// checkpoints.
MOTE_API void mote_checkpoint_ignore(mote_checkpoint *checkpoint, const void *values, size_t size);

#endif
