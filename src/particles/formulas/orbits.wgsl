// needs: particles/formulas/volumes particles/fields/radial
// What radial fields need besides their push, on either processor: legs that are short beside the
// distance from a centre, and the energy that their potentials give.

// A leg may be this part of the distance from a centre.
const EMITTER_RADIAL_ROOM = 0.2;

struct EmitterOrbit {
    frame: vec3f, // the velocity of the nearest centre
    room: f32,
    tight: bool, // it is bound to a centre, and circles it too fast to be seen
}

// Adds one radial field.
fn emitter_orbit_with(
    orbit: EmitterOrbit,
    force: EmitterForce,
    radial: EmitterFieldRadial,
    position: vec3f,
    velocity: vec3f,
    time: f32,
) -> EmitterOrbit {
    let weight = emitter_force_at(force, position);
    let distance = length(emitter_from_radial(radial, position, time));
    let limited = max(distance, radial.min_distance);
    let nearest = weight > 0.0 && EMITTER_RADIAL_ROOM * limited < orbit.room;
    let own = velocity - radial.velocity;
    let spare = (0.5 * dot(own, own) - radial.tight_energy) * limited * limited;
    return EmitterOrbit(
        select(orbit.frame, radial.velocity, nearest),
        select(orbit.room, EMITTER_RADIAL_ROOM * limited, nearest),
        orbit.tight || spare < radial.strength * weight * (distance - 2.0 * limited),
    );
}

// A leg as it was flown. `shift` is its way before rounding took it to `end`.
struct EmitterFlown {
    start: vec3f,
    middle: vec3f,
    end: vec3f,
    shift: vec3f,
    time: f32, // of its start
    span: f32,
    middle_time: f32,
}

// The work that a radial field does along a leg, less what its push at the middle does. The
// potentials are never subtracted: far from the centre, that would leave only rounding errors.
fn emitter_missed_work(force: EmitterForce, radial: EmitterFieldRadial, flown: EmitterFlown) -> f32 {
    let drift = radial.velocity * flown.span;
    let r0 = emitter_from_radial(radial, flown.start, flown.time);
    let shift = flown.shift - drift;
    // Near a centre, even the rounding of a position is much work.
    let grain = 0.25 * EMITTER_PLACE_ERROR * emitter_largest(flown.start);
    let moved = select(shift, emitter_opaque(flown.end) - flown.start - drift, dot(shift, shift) > grain * grain);
    let r1 = r0 + moved;
    let d = vec2f(length(r0), length(r1));
    let core = radial.min_distance;
    let further = dot(r0 + r1, moved) / (d.x + d.y + 1e-30);
    let far = max(d, vec2f(core));
    let outside = min(d.x, d.y) > core;
    let outer = select(far.y - far.x, further, outside);
    let work = outer / (far.x * far.y) + select((further - outer) / (core * core), 0.0, outside);
    var leg: EmitterLeg;
    leg.middle = flown.middle;
    leg.time = flown.middle_time;
    let missed = radial.strength * work - dot(emitter_field_radial(radial, leg, EmitterAir()).push, shift);
    if force.bounded == 0u {
        return missed;
    }
    return missed * emitter_volume_weight(force, emitter_past_on_leg(force, flown.start, flown.middle));
}
