// The shapes of colliders, for one vector width: where their surfaces are, and how long a particle
// can fly before it may reach one. solids.wgsl does the same.
#ifndef MT_EMITTER_KERNEL_SOLIDS_H
#define MT_EMITTER_KERNEL_SOLIDS_H

#include "lanes.h"
#include "particles/model/vec3.h"

// A particle, at a time within the step.
typedef struct probe {
    vectors position, velocity;
    floats time;
    // Nearer than this to a surface is touching it. Particles are kept half as far out, so that
    // rounding cannot take them through.
    floats skin;
} probe;

// A surface, where it is nearest.
typedef struct face {
    floats gap;     // negative in the solid
    vectors normal; // out of the solid
    vectors velocity;
} face;

INLINE vectors from_center(const mt_solid *solid, const probe *at) {
    return minus(at->position, plus_times(all3(solid->center), all3(solid->velocity), at->time));
}

INLINE vectors vector_at(const mt_solid *solid, const probe *at) {
    return plus_times(all3(solid->vector), all3(solid->change), at->time);
}

INLINE floats radius_at(const mt_solid *solid, const probe *at) {
    return larger(solid->radius + solid->growth * at->time, all(1e-15f));
}

// `normal` and `growth` point out of the shape, which may be the side that is solid.
INLINE face face_at(const mt_solid *solid, floats distance, vectors normal, floats growth) {
    return (face){distance * solid->side, times(normal, all(solid->side)),
                  plus_times(all3(solid->velocity), normal, growth)};
}

INLINE vectors axis_at(const mt_solid *solid, const probe *at, uint32_t axis) {
    const vectors first = all3(solid->axes[axis]);
    return solid->tilts ? plus_times(first, all3(solid->turns[axis]), at->time) : first;
}

BULKY face box_face(const mt_solid *solid, const probe *at, uint32_t axis, floats sign) {
    const vectors r = from_center(solid, at), normal = times(axis_at(solid, at, axis), sign);
    const float change = vec3_part(solid->change, axis);
    const floats distance = dot(r, normal) - (vec3_part(solid->vector, axis) + change * at->time);
    if (!solid->tilts) {
        return face_at(solid, distance, normal, all(change));
    }
    const floats shrink = 1 / length(normal);
    return face_at(solid, distance * shrink, times(normal, shrink),
                   (change - sign * dot(r, all3(solid->turns[axis]))) * shrink);
}

BULKY face facing_side(const mt_solid *solid, const probe *at, uint32_t axis) {
    return box_face(solid, at, axis, signs(dot(from_center(solid, at), axis_at(solid, at, axis))));
}

// The point inside a round solid that its surface is about: a sphere's centre, or the nearest point
// of a capsule's line.
typedef struct heart {
    vectors away, velocity; // to the particle, and of the point
    vectors line;           // of a capsule: a unit vector, or zeros
    floats place, half;     // the particle's along that, and where the caps start
} heart;

BULKY heart heart_of(const mt_solid *solid, const probe *at) {
    heart it = {from_center(solid, at), all3(solid->velocity)};
    if (solid->shape == MOTE_COLLIDER_CAPSULE) {
        const vectors half = vector_at(solid, at);
        it.half = larger(length(half), all(1e-18f));
        it.line = times(half, 1 / it.half);
        it.place = dot(it.away, it.line);
        const floats nearest = larger(smaller(it.place, it.half), -it.half);
        it.away = plus_times(it.away, it.line, -nearest);
        it.velocity = plus_times(it.velocity, all3(solid->change), nearest / it.half);
    }
    return it;
}

// The part of `v` that the surface curves along.
INLINE vectors curving(const mt_solid *solid, const heart *about, vectors v) {
    if (solid->shape != MOTE_COLLIDER_CAPSULE) {
        return v;
    }
    return plus_times(v, about->line,
                      only(magnitude(about->place) < about->half, -dot(v, about->line)));
}

INLINE floats curving_squared(const mt_solid *solid, const probe *at, vectors v) {
    const heart about = heart_of(solid, at);
    const vectors part = curving(solid, &about, v);
    return dot(part, part);
}

BULKY face round_face(const mt_solid *solid, const probe *at, const heart *about) {
    const floats distance = length(about->away);
    const mote_vec3 any = solid->axes[solid->shape == MOTE_COLLIDER_SPHERE];
    const vectors normal = choose3(distance > 0, times(about->away, 1 / distance), all3(any));
    return (face){(distance - radius_at(solid, at)) * solid->side, times(normal, all(solid->side)),
                  plus_times(about->velocity, normal, all(solid->growth))};
}

INLINE ints keeps_apart(face side, const probe *at) {
    return side.gap > at->skin * 0.25f;
}

INLINE floats speed_away(face from, vectors velocity) {
    return dot(minus(velocity, from.velocity), from.normal);
}

// At an edge, the side that the particle approaches least, so that it slides from box to box.
INLINE face box_outside(const mt_solid *solid, const probe *at) {
    face best = facing_side(solid, at, 0);
    floats widest = best.gap;
#pragma GCC unroll 2
    for (uint32_t axis = 1; axis < 3; axis++) {
        const face side = facing_side(solid, at, axis);
        const ints both = keeps_apart(side, at) & keeps_apart(best, at);
        const ints better =
            (both & (speed_away(side, at->velocity) > speed_away(best, at->velocity))) |
            (~both & (side.gap > best.gap));
        best = (face){choose(better, side.gap, best.gap), choose3(better, side.normal, best.normal),
                      choose3(better, side.velocity, best.velocity)};
        widest = larger(side.gap, widest);
    }
    best.gap = choose(widest < at->skin, best.gap, widest);
    return best;
}

BULKY face face_of(const mt_solid *solid, uint32_t index, const probe *at) {
    if (solid->shape == MOTE_COLLIDER_BOX) {
        return solid->faces > 1 ? box_face(solid, at, index / 2, all(index % 2 ? 1 : -1))
                                : box_outside(solid, at);
    }
    const vectors r = from_center(solid, at);
    if (solid->shape == MOTE_COLLIDER_PLANE) {
        if (!solid->tilts) {
            return face_at(solid, dot(r, all3(solid->vector)), all3(solid->vector), all(0));
        }
        const vectors tilted = vector_at(solid, at);
        const floats shrink = 1 / length(tilted);
        const vectors normal = times(tilted, shrink);
        return face_at(solid, dot(r, normal), normal, -dot(r, all3(solid->change)) * shrink);
    }
    const heart about = heart_of(solid, at);
    return round_face(solid, at, &about);
}

// The rest of a leg, from the probe. By the time t the particle has moved by
// velocity t + acceleration e(t), where e(t) is t²/2, or with damping less.
typedef struct course {
    vectors velocity, acceleration;
    floats time; // to the end of the leg
    floats lag;  // e(time) / time
    floats ease; // e(time) / (time²/2)
} course;

// When gap + speed t + acceleration t²/2 first falls to 0.
INLINE floats first_zero(floats gap, floats speed, floats acceleration) {
    const floats discriminant = speed * speed - 2 * acceleration * gap;
    const floats sum = root(larger(discriminant, all(0))) + magnitude(speed);
    const ints leaving = speed > 0;
    const ints reaches = (acceleration < 0) | (~leaving & (discriminant > 0));
    return choose(reaches, choose(leaving, sum, 2 * gap) / choose(leaving, -acceleration, sum),
                  all(NEVER));
}

// When gap + speed t + pull e(t) + bend t²/2 can first be 0: never too late, and with no damping
// exact. It rests on e(t) being at least t² lag / time, and at most t²/2 and t lag.
BULKY floats time_to_close(floats gap, floats speed, floats pull, floats bend, const course *way) {
    const ints slowing = pull > 0;
    const floats eased = choose(slowing, pull * way->ease, pull);
    const floats by_curve = first_zero(gap, speed, eased + bend);
    const ints stiff = ~slowing & (way->ease < 0.8f);
    return lane_bits(stiff)
               ? choose(stiff, larger(first_zero(gap, speed + pull * way->lag, bend), by_curve),
                        by_curve)
               : by_curve;
}

INLINE floats gap_to_close(face to, const probe *at) {
    return larger(to.gap - at->skin * 0.5f, at->skin * 0.125f);
}

INLINE floats time_to_plane(face to, const probe *at, const course *way) {
    return time_to_close(gap_to_close(to, at), speed_away(to, way->velocity),
                         dot(way->acceleration, to.normal), all(0), way);
}

// Until the particle is `past` the part of a capsule that it is beside: the middle, or a cap.
INLINE floats time_beside(const heart *about, floats past, const course *way) {
    const vectors outward = times(about->line, signs(about->place));
    const floats speed = dot(minus(way->velocity, about->velocity), outward);
    const floats pull = dot(way->acceleration, outward), place = magnitude(about->place);
    const ints middle = place < about->half;
    const floats inward = time_to_close(place + choose(middle, about->half, -about->half) + past,
                                        speed, pull, all(0), way);
    const floats out = time_to_close(about->half - place + past, -speed, -pull, all(0), way);
    return choose(middle, smaller(inward, out), inward);
}

// By the square of the distance from the heart, with the mean speed at its worst.
INLINE floats time_to_round(const mt_solid *solid, const probe *at, const course *way) {
    const heart about = heart_of(solid, at);
    const face to = round_face(solid, at, &about);
    const floats radius = radius_at(solid, at), distance = length(about.away);
    const vectors v = curving(solid, &about, minus(way->velocity, about.velocity));
    const vectors gain = times(curving(solid, &about, way->acceleration), way->lag);
    const vectors last = plus(v, gain);
    const floats squared = solid->side > 0
                               ? larger(dot(v, v) + smaller(2 * dot(v, gain), all(0)), all(0))
                               : larger(dot(v, v), dot(last, last));
    const floats time =
        time_to_close(gap_to_close(to, at) * (distance + radius) * 0.5f,
                      distance * dot(v, to.normal) - solid->side * solid->growth * radius,
                      distance * dot(way->acceleration, to.normal),
                      solid->side * (squared - solid->growth * solid->growth), way);
    if (solid->shape == MOTE_COLLIDER_SPHERE) {
        return time;
    }
    // That far past the start of a cap, it and the middle are an eighth of a skin apart.
    return smaller(time_beside(&about, 0.5f * root(at->skin * radius), way), time);
}

// How fast a face can come nearer.
INLINE floats speed_of(const mt_solid *solid, face surface) {
    return solid->tilts ? solid->speed + 2 * length(surface.velocity) : all(solid->speed);
}

// The sweeps take a solid not to turn, which is true within its `give` for only so long.
INLINE floats time_unturned(const mt_solid *solid, floats gap, const course *way) {
    const floats closing =
        length(way->velocity) + length(way->acceleration) * way->lag + solid->speed;
    return larger(root(solid->give / (solid->spin * closing)), gap / closing);
}

// Conservative advancement (Mirtich, 1996): the particle is clear of the face for this long.
BULKY floats time_to_face(const mt_solid *solid, uint32_t index, const probe *at,
                          const course *way) {
    floats time = all(0);
    if (mt_solid_is_round(solid)) {
        time = time_to_round(solid, at, way);
    } else if (solid->shape == MOTE_COLLIDER_PLANE || solid->faces > 1) {
        time = time_to_plane(face_of(solid, index, at), at, way);
    } else {
        for (uint32_t axis = 0; axis < 3; axis++) {
            const face side = facing_side(solid, at, axis);
            time = larger(only(keeps_apart(side, at), time_to_plane(side, at, way)), time);
        }
    }
    return solid->spin > 0 ? smaller(time_unturned(solid, face_of(solid, index, at).gap, way), time)
                           : time;
}

INLINE floats time_to_end(floats half, floats place, floats speed, floats skin) {
    return choose(speed != 0, (half - place * signs(speed) + 2 * skin) / magnitude(speed),
                  all(NEVER));
}

// How long a particle that slides on a solid can be taken to be on one plane.
INLINE floats time_on_face(const mt_solid *solid, const probe *at, vectors along) {
    if (solid->shape == MOTE_COLLIDER_SPHERE) {
        return 0.25f * radius_at(solid, at) / length(along);
    }
    if (solid->shape == MOTE_COLLIDER_CAPSULE) {
        const heart about = heart_of(solid, at);
        const floats bend = 0.25f * radius_at(solid, at);
        const floats straight =
            larger(about.half - about.place * signs(dot(along, about.line)), all(0));
        return smaller(bend / length(curving(solid, &about, along)),
                       (straight + 0.25f * bend) / magnitude(dot(along, about.line)));
    }
    if (solid->shape == MOTE_COLLIDER_PLANE || solid->faces > 1) {
        return all(NEVER);
    }
    const vectors r = from_center(solid, at), half = vector_at(solid, at);
    const vectors x = axis_at(solid, at, 0), y = axis_at(solid, at, 1), z = axis_at(solid, at, 2);
    return smaller(time_to_end(half.x, dot(r, x), dot(along, x), at->skin),
                   smaller(time_to_end(half.y, dot(r, y), dot(along, y), at->skin),
                           time_to_end(half.z, dot(r, z), dot(along, z), at->skin)));
}

#endif
