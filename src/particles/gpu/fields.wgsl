// needs: particles/gpu/flight
// Sums fields. kernel.c writes the calls to those in fields/.

fn emitter_still_air() -> EmitterAir {
    return EmitterAir(emitter_motion.gravity, 0.0, EMITTER_ANY_ROOM);
}

// The particle that an invocation is moving, as a leg that has yet to be placed.
var<private> emitter_traveller: EmitterLeg;

fn emitter_leg_from(start: vec3f, velocity: vec3f, time: f32, span: f32) -> EmitterLeg {
    var leg = emitter_traveller;
    leg.start = start;
    leg.middle = start + velocity * (span * 0.5);
    leg.velocity = velocity;
    leg.span = span;
    leg.time = time + span * 0.5;
    leg.dt = emitter_motion.dt;
    leg.clock = emitter_motion.time + emitter_motion.dt * 0.5;
    return leg;
}

// Adds field `i`, which gives `own` where it is whole.
fn emitter_add(air: EmitterAir, i: u32, leg: EmitterLeg, own: EmitterAir) -> EmitterAir {
    var strength = emitter_force(i).strength;
    var room = own.room;
    if emitter_force(i).bounded != 0u {
        let past = emitter_past_on_leg(emitter_force(i), leg.start, leg.middle);
        let weight = emitter_volume_weight(emitter_force(i), past);
        strength *= weight;
        room = min(select(EMITTER_ANY_ROOM, room, weight > 0.0), emitter_volume_room(emitter_force(i), past));
    }
    return EmitterAir(air.push + own.push * strength, air.damping + own.damping * strength, min(air.room, room));
}

fn emitter_custom(air: EmitterAir, i: u32, leg: EmitterLeg, own: vec3f) -> EmitterAir {
    return emitter_add(air, i, leg, EmitterAir(own, 0.0, EMITTER_ANY_ROOM));
}

// How much of field `i` there is at a place.
fn emitter_weight(i: u32, position: vec3f) -> f32 {
    return emitter_force_at(emitter_force(i), position);
}

fn emitter_part_to_edges(start: vec3f, shift: vec3f, coast: vec3f) -> f32 {
    var least = EMITTER_NEVER;
    for (var i = 0u; i < emitter_motion.force_count; i++) {
        if emitter_force(i).sharp != 0u {
            least = emitter_nearer_edge(emitter_force(i), start, shift, least);
        }
    }
    return emitter_part_of_time(least, shift, coast);
}

fn emitter_kept_to_plane(air: EmitterAir) -> EmitterAir {
    let plane = emitter_motion.plane;
    return EmitterAir(air.push - plane * dot(air.push, plane), air.damping, air.room);
}
