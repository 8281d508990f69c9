// The calls that give a world its colliders.
#include "effect/world.h"
#include "particles/model/obstacles.h"

mote_status mote_world_set_colliders(mote_world handle, const mote_collider *colliders,
                                     size_t count) {
    mt_world *world = mt_world_find(handle);
    return world ? mt_obstacles_set(&world->pools, colliders, count) : mote_error_status();
}

mote_status mote_world_move_collider(mote_world handle, size_t index,
                                     const mote_collider *collider) {
    mt_world *world = mt_world_find(handle);
    return world ? mt_obstacles_change(&world->pools, index, collider, false) : mote_error_status();
}

mote_status mote_world_teleport_collider(mote_world handle, size_t index,
                                         const mote_collider *collider) {
    mt_world *world = mt_world_find(handle);
    return world ? mt_obstacles_change(&world->pools, index, collider, true) : mote_error_status();
}
