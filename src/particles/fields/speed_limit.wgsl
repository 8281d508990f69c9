// needs: particles/model/leg
// traits: last
// A wind, at the limit, the way that a particle would be going by the end of its leg.

struct EmitterFieldSpeedLimit {
    speed: f32,    // The fastest that particles go @default 1 @range 0 1e9 @unit units/s
    strength: f32, // How quickly they lose any more; low values brake softly @default 100000 @range 0 1e9 @unit 1/s
}

fn emitter_field_speed_limit(own: EmitterFieldSpeedLimit, leg: EmitterLeg, air: EmitterAir) -> EmitterAir {
    let flight = emitter_flight(air.damping, leg.span);
    let free = leg.velocity * flight.decay + air.push * flight.first;
    let speed = length(free);
    let allowed = free * (own.speed / max(speed, 1e-18));
    // A hard limit also cancels what the other fields would add.
    let hardness = 1.0 - emitter_flight(own.strength, leg.span).decay;
    let push = allowed * own.strength - (air.push - allowed * air.damping) * hardness;
    return EmitterAir(select(vec3f(), push, speed > own.speed), select(0.0, own.strength, speed > own.speed), EMITTER_ANY_ROOM);
}

fn emitter_field_speed_limit_pull(own: EmitterFieldSpeedLimit) -> EmitterPull {
    return emitter_pull(0.0, 0.0, 0.0);
}
