#include "pools.h"

#define FARTHEST 1e12

// Over less time than this, any way at all would be a flick too fast for float32's squares.
#define SHORTEST_STEP 1e-4

mote_status mt_pointer_set(mt_pointer_path *path, mote_vec3 position, mote_pointer_state state) {
    if ((unsigned)state > MOTE_POINTER_DOWN) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The pointer's state is %d; expected away, over or down.", (int)state);
    }
    if (state == MOTE_POINTER_AWAY) {
        path->was_over = false;
    } else if (vec3_length(position) < FARTHEST) {
        path->now.position = position;
    } else {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The pointer is at (%g, %g, %g); expected numbers within %g of 0.",
                         position.x, position.y, position.z, FARTHEST);
    }
    path->now.over = state != MOTE_POINTER_AWAY;
    path->now.down = state == MOTE_POINTER_DOWN;
    return MOTE_OK;
}

void mt_pointer_step(mt_pointer_path *path, uint32_t root, double dt) {
    path->pacer = path->pacer ? path->pacer : root;
    if (dt == 0 || (root && root != path->pacer)) {
        return;
    }
    const mote_vec3 way = vec3_subtract(path->now.position, path->last);
    path->now.velocity = vec3_scale(way, (float)(path->was_over / fmax(dt, SHORTEST_STEP)));
    path->last = path->now.position;
    path->was_over = path->now.over;
}

mt_pointer mt_pointer_for(const mt_emitter *self) {
    const mt_instance *instance = mt_instance_of(self);
    const mote_transform space = mt_space_of(self, &instance->frame);
    mt_pointer pointer = instance->pools->pointer.now;
    pointer.position = mt_vector_in(&space, vec3_subtract(pointer.position, space.position));
    pointer.velocity =
        vec3_scale(mt_vector_in(&space, pointer.velocity), 1 / fmaxf(instance->speed, 1e-3f));
    return pointer;
}
