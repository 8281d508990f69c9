// Keeps a world's colliders as they are set and moved.
#include "obstacles.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A particle looks at every collider whose bounds it is in.
#define MOST_OVERLAPS 1024

#define FURTHEST 1e12

// Axes whose squares and products differ by less than this part are of one length, and square.
#define EVEN 2e-6f

static const mt_obstacle_calls calls;

static void release(const mote_allocator *allocator, const mt_obstacles *self) {
    void *const blocks[] = {self->colliders, self->homes, self->cells, self->solids,
                            self->nodes,     self->loose, self->leaves};
    for (size_t i = 0; i < MOTE_COUNT_OF(blocks); i++) {
        mote_release(allocator, blocks[i]);
    }
}

void mt_obstacles_free(mt_pools *pools) {
    if (pools->obstacles) {
        release(&pools->memory.allocator, pools->obstacles);
        mote_release(&pools->memory.allocator, pools->obstacles);
    }
}

static bool is_boundless(const mote_collider *collider) {
    return collider->shape == MOTE_COLLIDER_PLANE || collider->inside;
}

static mote_status read_collider(mote_collider *collider, const mote_collider *given,
                                 size_t index) {
    const mote_status status = mt_collider_read(collider, given);
    if (status != MOTE_OK) {
        char cause[400];
        snprintf(cause, sizeof cause, "%s", mote_error());
        return mote_fail(status, "Collider %zu: %s", index, cause);
    }
    if (vec3_length(collider->center) > FURTHEST) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "Collider %zu has its 'center' more than %g from the origin.", index,
                         FURTHEST);
    }
    return MOTE_OK;
}

static mote_status fail_boundless(void) {
    return mote_fail(MOTE_ERROR_LIMIT,
                     "A world has at most %d colliders that are planes or have 'inside'.",
                     MT_MOST_BOUNDLESS);
}

static void add_pusher(mt_pushers *pushers, mt_box box, float amount) {
    if (amount <= pushers->rest) {
        return;
    }
    uint32_t at = pushers->count;
    if (at < MT_MOST_PUSHERS) {
        pushers->count++;
    } else {
        at = 0;
        for (uint32_t i = 1; i < MT_MOST_PUSHERS; i++) {
            at = pushers->amounts[i] < pushers->amounts[at] ? i : at;
        }
        pushers->rest = fminf(amount, pushers->amounts[at]);
        if (amount <= pushers->rest) {
            return;
        }
    }
    pushers->boxes[at] = box;
    pushers->amounts[at] = amount;
}

static float most_within(const mt_pushers *pushers, const mt_box *box) {
    float most = pushers->rest;
    for (uint32_t i = 0; i < pushers->count; i++) {
        if (pushers->amounts[i] > most && mt_boxes_meet(box->low, box->high, &pushers->boxes[i])) {
            most = pushers->amounts[i];
        }
    }
    return most;
}

// How far it can move a particle that is born in it. For planes and containers, see depth_in.
static float lift_of(const mote_collider *collider) {
    const mote_vec3 size = collider->size;
    return collider->bounce > 1 && !collider->kill ? INFINITY
           : is_boundless(collider)                ? 0
           : collider->shape == MOTE_COLLIDER_BOX  ? fminf(size.x, fminf(size.y, size.z)) / 2
                                                   : collider->radius;
}

static int compare_floats(const void *a, const void *b) {
    const float x = *(const float *)a, y = *(const float *)b;
    return (x > y) - (x < y);
}

// The median of some leaves' middle sides, which for tiles of any depth is their width.
static float grain_of(const mt_leaf *leaves, uint32_t count) {
    float sizes[63];
    size_t taken = 0;
    for (uint32_t i = 0; i < count; i += count / MOTE_COUNT_OF(sizes) + 1) {
        const mote_vec3 size = vec3_subtract(leaves[i].box.high, leaves[i].box.low);
        if (size.x < MT_EVERYWHERE) {
            sizes[taken++] = fmaxf(fminf(size.x, size.y), fminf(fmaxf(size.x, size.y), size.z));
        }
    }
    qsort(sizes, taken, sizeof *sizes, compare_floats);
    return taken ? sizes[(taken - 1) / 2] : 0;
}

static mote_status check_overlaps(const mt_obstacles *self) {
    for (uint32_t i = 0; self->count > MOST_OVERLAPS && i < self->count; i++) {
        if (mt_tree_depth_at(self->nodes, self->grid.still_nodes, self->colliders[i].center,
                             MOST_OVERLAPS + 1) > MOST_OVERLAPS) {
            return mote_fail(
                MOTE_ERROR_LIMIT,
                "The bounding boxes of more than %d colliders overlap at the centre of collider "
                "%u. Remove copies, or cut long, slanted ones into pieces.",
                MOST_OVERLAPS, i);
        }
    }
    return MOTE_OK;
}

static mote_status make_tree(const mote_allocator *allocator, mt_obstacles *self, mt_leaf *leaves) {
    for (uint32_t i = 0; i < self->count; i++) {
        const mote_collider *collider = &self->colliders[i];
        if (is_boundless(collider)) {
            if (self->boundless_count == MT_MOST_BOUNDLESS) {
                return fail_boundless();
            }
            self->boundless[self->boundless_count++] = i;
        }
        self->solids[i] = mt_solid_of(collider, collider, 0, 0);
        self->solids[i].label = (float)i;
        self->kills |= collider->kill;
        leaves[i] = (mt_leaf){mt_box_of(&self->solids[i]), i};
        add_pusher(&self->lifts, leaves[i].box, lift_of(collider));
    }
    mt_grid *grid = &self->grid;
    self->grain = grain_of(leaves, self->count);
    grid->nodes = grid->still_nodes = mt_tree_make(self->nodes, 0, leaves, self->count);
    for (uint32_t at = 0; at < grid->still_nodes; at++) {
        if (self->nodes[at].solid != MT_NO_SOLID) {
            self->homes[self->nodes[at].solid] = at;
        }
    }
    mt_grid_plan(grid, leaves, self->count, self->grain);
    self->cells = mote_allocate(allocator, mt_cell_count(grid), sizeof *self->cells);
    if (!self->cells) {
        return MOTE_ERROR_MEMORY;
    }
    mt_grid_fill(grid, self->nodes, self->cells);
    return MOTE_OK;
}

// On failure, `self` is left to be released.
static mote_status make(const mote_allocator *allocator, mt_obstacles *self,
                        const mote_collider *given, uint32_t count) {
    // Twice what can move at once, so that it is seldom full.
    const uint32_t most = 2 * MOTE_WORLD_MAX_MOVING_COLLIDERS, room = count < most ? count : most;
    *self = (mt_obstacles){
        .calls = &calls,
        .count = count,
        .colliders = mote_allocate(allocator, count + 1, sizeof(mote_collider)),
        .homes = mote_allocate(allocator, count + 1, sizeof(uint32_t)),
        .solids = mote_allocate(allocator, count + room + 1, sizeof(mt_solid)),
        .nodes = mote_allocate(allocator, count + room + 1, 2 * sizeof(mt_node)),
        .loose = mote_allocate(allocator, room + 1, sizeof(mt_loose)),
        .leaves = mote_allocate(allocator, count + 1, sizeof(mt_leaf)),
        .loose_room = room,
    };
    if (!self->colliders || !self->homes || !self->solids || !self->nodes || !self->loose ||
        !self->leaves) {
        return MOTE_ERROR_MEMORY;
    }
    // An array from an older program has smaller items.
    const size_t stride = count ? given->struct_size : 0;
    for (uint32_t i = 0; i < count; i++) {
        MOTE_TRY(read_collider(&self->colliders[i],
                               (const mote_collider *)((const char *)given + i * stride), i));
    }
    return make_tree(allocator, self, self->leaves);
}

static void replace(mt_pools *pools, const mt_obstacles *made) {
    const uint64_t edition = pools->obstacles->edition + 1;
    release(&pools->memory.allocator, pools->obstacles);
    *pools->obstacles = *made;
    pools->obstacles->edition = edition;
}

mote_status mt_obstacles_set(mt_pools *pools, const mote_collider *colliders, size_t count) {
    const mote_allocator *allocator = &pools->memory.allocator;
    if (count > MOTE_WORLD_MAX_COLLIDERS) {
        return mote_fail(MOTE_ERROR_LIMIT, "The %s was given %zu colliders; the limit is %d.",
                         mote_object_label(pools->id), count, MOTE_WORLD_MAX_COLLIDERS);
    }
    if (count > 0 && !colliders) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "'colliders' is NULL, but their count is %zu.",
                         count);
    }
    if (count == 0 && !pools->obstacles) {
        return MOTE_OK;
    }
    mt_obstacles made;
    mote_status status = make(allocator, &made, colliders, (uint32_t)count);
    status = status == MOTE_OK ? check_overlaps(&made) : status;
    if (status == MOTE_OK && !pools->obstacles) {
        pools->obstacles = mote_allocate(allocator, 1, sizeof made);
        status = pools->obstacles ? MOTE_OK : MOTE_ERROR_MEMORY;
    }
    if (status != MOTE_OK) {
        release(allocator, &made);
        return status;
    }
    replace(pools, &made);
    return MOTE_OK;
}

static bool is_loose(const mt_obstacles *self, size_t index) {
    return self->homes[index] >= self->grid.still_nodes;
}

static mt_loose *loose_at(const mt_obstacles *self, size_t index) {
    return &self->loose[self->homes[index] - self->grid.still_nodes];
}

static mt_loose *loosen(mt_obstacles *self, uint32_t index) {
    const uint32_t leaf = self->homes[index];
    self->nodes[leaf].solid = MT_NO_SOLID;
    self->homes[index] = self->grid.still_nodes + self->loose_count;
    self->loose[self->loose_count] = (mt_loose){self->colliders[index], index, leaf};
    return &self->loose[self->loose_count++];
}

// Takes the loose colliders that have come to rest back into the still tree.
static mote_status settle(mt_pools *pools) {
    const mt_obstacles *self = pools->obstacles;
    mt_obstacles made;
    const mote_status status = make(&pools->memory.allocator, &made, self->colliders, self->count);
    if (status != MOTE_OK) {
        release(&pools->memory.allocator, &made);
        return status;
    }
    for (uint32_t i = 0; i < self->loose_count; i++) {
        if (self->loose[i].changed) {
            mt_loose *loose = loosen(&made, self->loose[i].index);
            loose->from = self->loose[i].from;
            loose->changed = true;
        }
    }
    made.changes = self->changes;
    replace(pools, &made);
    return MOTE_OK;
}

static void note_bounds(mt_obstacles *self, uint32_t index, bool was, bool is) {
    if (is && !was) {
        self->boundless[self->boundless_count++] = index;
    }
    for (uint32_t i = 0; was && !is && i < self->boundless_count; i++) {
        if (self->boundless[i] == index) {
            self->boundless[i] = self->boundless[--self->boundless_count];
        }
    }
}

mote_status mt_obstacles_change(mt_pools *pools, size_t index, const mote_collider *given,
                                bool teleport) {
    mt_obstacles *self = pools->obstacles;
    if (!self || index >= self->count) {
        return mote_fail(MOTE_ERROR_NOT_FOUND, "The %s has no collider %zu; it has %u.",
                         mote_object_label(pools->id), index, self ? self->count : 0);
    }
    if (!given) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The collider is NULL.");
    }
    mote_collider collider;
    MOTE_TRY(read_collider(&collider, given, index));
    const bool was_boundless = is_boundless(&self->colliders[index]);
    if (is_boundless(&collider) && !was_boundless && self->boundless_count == MT_MOST_BOUNDLESS) {
        return fail_boundless();
    }
    const bool counted = is_loose(self, index) && loose_at(self, index)->changed;
    if (!counted && self->changes == MOTE_WORLD_MAX_MOVING_COLLIDERS) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "At most %d colliders can change between two steps. For more, call "
                         "mote_world_set_colliders.",
                         MOTE_WORLD_MAX_MOVING_COLLIDERS);
    }
    if (!is_loose(self, index)) {
        MOTE_TRY(self->loose_count == self->loose_room ? settle(pools) : MOTE_OK);
        loosen(self, (uint32_t)index);
    }
    mt_loose *loose = loose_at(self, index);
    note_bounds(self, (uint32_t)index, was_boundless, is_boundless(&collider));
    self->colliders[index] = collider;
    loose->from = teleport ? collider : loose->from;
    self->changes += !loose->changed;
    loose->changed = self->unplanned = true;
    self->kills |= collider.kill;
    return MOTE_OK;
}

static void plan(mt_obstacles *self) {
    if (!self->unplanned) {
        return;
    }
    self->loose_lifts = self->flings = (mt_pushers){0};
    for (uint32_t i = 0; i < self->loose_count; i++) {
        const mt_loose *loose = &self->loose[i];
        const mote_collider *to = &self->colliders[loose->index];
        mt_solid *solid = &self->solids[self->count + i];
        *solid = mt_solid_of(mt_can_sweep(&loose->from, to) ? &loose->from : to, to, 1, 0);
        solid->label = (float)loose->index;
        const mt_box box = mt_box_of(solid);
        self->leaves[i] = (mt_leaf){box, self->count + i};
        add_pusher(&self->loose_lifts, box, lift_of(to));
        // Far from its centre, a plane that tilts has any speed.
        add_pusher(&self->flings, box,
                   solid->tilts && to->shape == MOTE_COLLIDER_PLANE ? INFINITY : 2 * solid->speed);
    }
    self->grid.nodes =
        mt_tree_make(self->nodes, self->grid.still_nodes, self->leaves, self->loose_count);
    self->unplanned = false;
    self->loose_edition++;
}

static void arrive(mt_obstacles *self) {
    if (self->changes == 0) {
        return;
    }
    for (uint32_t i = 0; i < self->loose_count; i++) {
        self->loose[i].from = self->colliders[self->loose[i].index];
        self->loose[i].changed = false;
    }
    self->changes = 0;
    self->unplanned = true;
}

static void face(const mt_emitter *emitter, const mt_piece *piece, mt_motion *motion) {
    const mt_obstacles *self = mt_pools_of(emitter)->obstacles;
    const mote_transform space = mt_shown_space(emitter);
    const mote_transform axes = {space.x, space.y, space.z};
    const mote_transform inverse = mt_frame_in(&axes, &MT_NO_TRANSFORM);
    const float scale = mt_transform_scale(&space), stretch = mt_transform_stretch(&space);
    const float shrink = mt_transform_stretch(&inverse);
    // A local emitter with a scale of 0 has no space to bring them into.
    const bool meets = self->count > 0 && shrink > 0 && shrink < FURTHEST;
    const double pace = piece->whole > 0 ? 1 / piece->whole : 0;
    motion->obstacles = self;
    if (!meets) {
        return;
    }
    motion->outlook = (mt_outlook){
        space,
        inverse,
        .radius = emitter->recipe->settings.particle_radius * scale,
        .gone = (float)fmax((piece->whole - piece->left - piece->dt) * pace, 0),
        .pace = (float)pace,
        .shrink = shrink,
        .stretch = stretch,
        .even = stretch * shrink < 1 + EVEN,
        .grain = self->grain,
        .meets = true,
    };
}

// At the most, for a plane or a container.
static float depth_in(const mote_collider *collider, mote_vec3 point) {
    const mote_vec3 away = vec3_subtract(point, collider->center), size = collider->size;
    if (collider->shape == MOTE_COLLIDER_PLANE) {
        return fmaxf(
            vec3_dot(away, vec3_unit(collider->normal)) * (collider->inside ? 1.0f : -1.0f), 0);
    }
    const float room = collider->shape == MOTE_COLLIDER_BOX
                           ? fminf(size.x, fminf(size.y, size.z)) / 2
                           : collider->radius;
    return fmaxf((float)vec3_length(away) - room, 0);
}

static float push(const mt_instance *instance, double dt) {
    const mt_obstacles *self = instance->pools->obstacles;
    float radius = -1;
    for (uint32_t i = 0; i < instance->design->count; i++) {
        const mt_emitter *emitter = &instance->emitters[i];
        if (mt_meets_world(emitter)) {
            const float scale =
                mt_is_local(emitter) ? mt_root_of(emitter)->recipe->settings.scale : 1;
            radius = fmaxf(radius, emitter->recipe->settings.particle_radius * scale);
        }
    }
    if (radius < 0 || self->count == 0) {
        return 0;
    }
    const mote_bounds bounds = mt_bounds_of(instance);
    const float grown = 2 * radius * mt_transform_stretch(&instance->frame);
    const mote_vec3 half = vec3_scale((mote_vec3){1, 1, 1}, bounds.radius + grown);
    const mt_box box = {vec3_subtract(bounds.center, half), vec3_add(bounds.center, half)};
    float far =
        grown + fmaxf(most_within(&self->lifts, &box), most_within(&self->loose_lifts, &box));
    for (uint32_t i = 0; i < self->boundless_count; i++) {
        far += depth_in(&self->colliders[self->boundless[i]], bounds.center);
    }
    return far + most_within(&self->flings, &box) * (float)(instance->lifetime / dt + 1);
}

static const mt_obstacle_calls calls = {plan, arrive, face, push, &mt_cpu_searcher};
