#include "search.h"

// The corner of a box that is grown by a particle's radius is this many radii out.
#define CORNER 1.7321f

static float least(float a, float b) {
    return a < b ? a : b;
}

static float most(float a, float b) {
    return a > b ? a : b;
}

static mote_vec3 plus_times(mote_vec3 a, mote_vec3 b, float factor) {
    return vec3_add(a, vec3_scale(b, factor));
}

static float extent(const mt_outlook *outlook, mote_vec3 position) {
    const mote_vec3 offset = transform_vector(&outlook->to_world, position);
    return (vec3_largest(outlook->to_world.position) + vec3_largest(offset) + outlook->grain +
            outlook->radius) *
           outlook->shrink;
}

static float slowness_of(float way) {
    return 1 / (fabsf(way) > 1e-15f ? way : 1e-15f);
}

static uint32_t cell_of(const mt_grid *grid, mote_vec3 point, uint32_t axis) {
    const float place = (vec3_part(point, axis) - vec3_part(grid->corner, axis)) * grid->density;
    return (uint32_t)least(most(place, 0), (float)(grid->cells[axis] - 1));
}

static void begin(mt_search *search, const mt_motion *motion, mote_vec3 position, mote_vec3 coast,
                  mote_vec3 fall, float skin) {
    const mt_outlook *outlook = &motion->outlook;
    const mt_grid *grid = &motion->obstacles->grid;
    const mote_vec3 way = transform_vector(&outlook->to_world, coast);
    const mote_vec3 sag = vec3_scale(transform_vector(&outlook->to_world, fall), 0.5f);
    const mote_vec3 start = vec3_add(transform_point(&outlook->to_world, position), sag);
    const float margin = CORNER * outlook->radius + 4 * skin * outlook->stretch;
    const mote_vec3 half = vec3_add(vec3_magnitudes(sag), (mote_vec3){margin, margin, margin});
    search->low = vec3_subtract(start, half);
    search->high = vec3_add(start, half);
    search->slowness = (mote_vec3){slowness_of(way.x), slowness_of(way.y), slowness_of(way.z)};
    search->part = 1;
    search->node = search->end = search->taken = 0;
    if (vec3_largest(plus_times(half, vec3_magnitudes(way), 0.5f)) * grid->density < 0.5f) {
        const mote_vec3 middle = plus_times(start, way, 0.5f);
        search->shortcuts =
            motion->obstacles
                ->cells[(cell_of(grid, middle, 2) * grid->cells[1] + cell_of(grid, middle, 1)) *
                            grid->cells[0] +
                        cell_of(grid, middle, 0)];
    } else {
        search->end = grid->still_nodes;
        search->taken = MT_SHORTCUTS;
    }
}

static bool crosses(const mt_search *search, const mt_node *node) {
    const mote_vec3 a = vec3_subtract(node->low, search->high),
                    b = vec3_subtract(node->high, search->low);
    const mote_vec3 by = search->slowness;
    const mote_vec3 p = {a.x * by.x, a.y * by.y, a.z * by.z},
                    q = {b.x * by.x, b.y * by.y, b.z * by.z};
    const float enters = most(most(least(p.x, q.x), least(p.y, q.y)), most(least(p.z, q.z), 0));
    const float leaves =
        least(least(most(p.x, q.x), most(p.y, q.y)), least(most(p.z, q.z), search->part));
    return enters <= leaves;
}

static bool next(mt_search *search, const mt_obstacles *obstacles, uint32_t *number) {
    for (;;) {
        while (search->node < search->end) {
            const mt_node *node = &obstacles->nodes[search->node];
            const bool crossed = crosses(search, node);
            search->node = crossed ? search->node + 1 : node->after;
            if (crossed && node->solid != MT_NO_SOLID) {
                *number = MT_FIRST_OBSTACLE + node->solid;
                return true;
            }
        }
        if (search->taken > MT_SHORTCUTS) {
            return false;
        }
        if (search->taken < MT_SHORTCUTS && search->shortcuts[search->taken] != MT_NO_SOLID) {
            search->node = search->shortcuts[search->taken++];
            search->end = obstacles->nodes[search->node].after;
        } else {
            search->node = obstacles->grid.still_nodes;
            search->end = obstacles->grid.nodes;
            search->taken = MT_SHORTCUTS + 1;
        }
    }
}

// What measures along a normal of the world's, in the particle's space.
static mote_vec3 measure_of(const mt_outlook *outlook, mote_vec3 normal) {
    const mote_transform *space = &outlook->to_world;
    return (mote_vec3){vec3_dot(space->x, normal), vec3_dot(space->y, normal),
                       vec3_dot(space->z, normal)};
}

// Gives the particle's units in one of the world's, along that normal.
static float bring_normal(const mt_outlook *outlook, mote_vec3 *normal, mote_vec3 *turn) {
    const mote_vec3 measure = measure_of(outlook, plus_times(*normal, *turn, outlook->gone));
    const float units = 1 / sqrtf(vec3_dot(measure, measure));
    *normal = vec3_scale(measure, units);
    *turn = vec3_scale(measure_of(outlook, *turn), units * outlook->pace);
    return units;
}

// A stretched space would make an ellipsoid of a round solid. Its tangent plane stays a plane.
static void flatten(const mt_outlook *outlook, mote_vec3 position, float time, mt_solid *solid) {
    const float part = outlook->gone + outlook->pace * time;
    const mote_vec3 half = plus_times(solid->vector, solid->change, part);
    const mote_vec3 r = vec3_subtract(transform_vector(&outlook->to_world, position),
                                      plus_times(solid->center, solid->velocity, part));
    const float along = most(least(vec3_dot(r, half) / most(vec3_dot(half, half), 1e-30f), 1), -1);
    const mote_vec3 away = plus_times(r, half, -along);
    const mote_vec3 normal = vec3_dot(away, away) > 0 ? vec3_unit(away) : solid->axes[0];
    solid->center =
        plus_times(plus_times(solid->center, solid->vector, along), normal, solid->radius);
    solid->velocity =
        plus_times(plus_times(solid->velocity, solid->change, along), normal, solid->growth);
    solid->shape = MOTE_COLLIDER_PLANE;
    solid->vector = normal;
    solid->change = (mote_vec3){0};
    solid->tilts = 0;
    solid->spin = 0;
}

static void bring(const mt_motion *motion, uint32_t number, mote_vec3 position, float time,
                  mt_solid *solid) {
    const mt_outlook *outlook = &motion->outlook;
    const float gone = outlook->gone, pace = outlook->pace;
    *solid = motion->obstacles->solids[number - MT_FIRST_OBSTACLE];
    solid->center = vec3_subtract(solid->center, outlook->to_world.position);
    if (mt_solid_is_round(solid) && !outlook->even) {
        flatten(outlook, position, time, solid);
    }
    const float grown = solid->side * outlook->radius;
    const mote_vec3 vector = plus_times(solid->vector, solid->change, gone);
    mote_vec3 center = plus_times(solid->center, solid->velocity, gone);
    if (solid->shape == MOTE_COLLIDER_PLANE) {
        center = plus_times(center, vector, grown);
        bring_normal(outlook, &solid->vector, &solid->change);
    } else if (solid->shape == MOTE_COLLIDER_BOX) {
        const mote_vec3 units = {bring_normal(outlook, &solid->axes[0], &solid->turns[0]),
                                 bring_normal(outlook, &solid->axes[1], &solid->turns[1]),
                                 bring_normal(outlook, &solid->axes[2], &solid->turns[2])};
        const mote_vec3 change = vec3_scale(solid->change, pace);
        solid->vector =
            (mote_vec3){most(vector.x + grown, 0) * units.x, most(vector.y + grown, 0) * units.y,
                        most(vector.z + grown, 0) * units.z};
        solid->change = (mote_vec3){change.x * units.x, change.y * units.y, change.z * units.z};
    } else {
        solid->vector = transform_vector(&outlook->from_world, vector);
        solid->change = vec3_scale(transform_vector(&outlook->from_world, solid->change), pace);
        solid->radius = (solid->radius + solid->growth * gone + grown) * outlook->shrink;
        solid->growth *= pace * outlook->shrink;
        bring_normal(outlook, &solid->axes[0], &solid->turns[0]);
    }
    solid->center = transform_vector(&outlook->from_world, center);
    solid->velocity = vec3_scale(transform_vector(&outlook->from_world, solid->velocity), pace);
    solid->speed = (solid->speed + CORNER * solid->spin * outlook->radius) * pace * outlook->shrink;
    solid->spin *= pace * outlook->shrink * outlook->stretch;
    solid->give /= outlook->stretch;
}

const mt_searcher mt_cpu_searcher = {
    extent, begin, next, bring, mt_stop_near_obstacles, mt_advance_among_obstacles};
