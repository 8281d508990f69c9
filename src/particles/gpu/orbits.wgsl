// needs: particles/gpu/fields particles/fields/radial
// What radial fields need besides their push. kernel_orbits.h has the same, and says how it works.

const EMITTER_RADIAL = 3u;
const EMITTER_RADIAL_ROOM = 0.2;

struct EmitterOrbit {
    frame: vec3f,
    room: f32,
    tight: bool,
}

fn emitter_orbit_at(position: vec3f, velocity: vec3f, time: f32) -> EmitterOrbit {
    var orbit = EmitterOrbit(vec3f(), EMITTER_ANY_ROOM, false);
    for (var i = 0u; EMITTER_ATTRACTS && i < emitter_motion.force_count; i++) {
        if emitter_force(i).kind != EMITTER_RADIAL {
            continue;
        }
        let radial = emitter_own_radial(i);
        let weight = emitter_weight(i, position);
        let distance = length(emitter_from_radial(radial, position, time));
        let limited = max(distance, radial.min_distance);
        if weight > 0.0 && EMITTER_RADIAL_ROOM * limited < orbit.room {
            orbit.room = EMITTER_RADIAL_ROOM * limited;
            orbit.frame = radial.velocity;
        }
        let own = velocity - radial.velocity;
        let spare = (0.5 * dot(own, own) - radial.tight_energy) * limited * limited;
        orbit.tight = orbit.tight || spare < radial.strength * weight * (distance - 2.0 * limited);
    }
    return orbit;
}

fn emitter_missed_work(i: u32, leg: EmitterLeg, time: f32, span: f32, end: vec3f, flown: vec3f) -> f32 {
    let radial = emitter_own_radial(i);
    let drift = radial.velocity * span;
    let r0 = emitter_from_radial(radial, leg.start, time);
    let shift = flown - drift;
    let grain = 0.25 * EMITTER_PLACE_ERROR * emitter_largest(leg.start);
    let moved = select(shift, emitter_opaque(end) - leg.start - drift, dot(shift, shift) > grain * grain);
    let r1 = r0 + moved;
    let d = vec2f(length(r0), length(r1));
    let core = radial.min_distance;
    let further = dot(r0 + r1, moved) / (d.x + d.y + 1e-30);
    let far = max(d, vec2f(core));
    let outside = min(d.x, d.y) > core;
    let outer = select(far.y - far.x, further, outside);
    let work = outer / (far.x * far.y) + select((further - outer) / (core * core), 0.0, outside);
    let missed = radial.strength * work - dot(emitter_field_radial(radial, leg, emitter_still_air()).push, shift);
    if emitter_force(i).bounded == 0u {
        return missed;
    }
    return missed * emitter_volume_weight(i, emitter_past_on_leg(i, leg));
}

fn emitter_missed_energy(leg: EmitterLeg, time: f32, span: f32, end: vec3f, flown: vec3f) -> f32 {
    var missed = 0.0;
    for (var i = 0u; i < emitter_motion.force_count; i++) {
        if emitter_force(i).kind == EMITTER_RADIAL {
            missed += emitter_missed_work(i, leg, time, span, end, flown);
        }
    }
    return missed;
}
