// needs: particles/model/leg
// traits: pushes
// Works out a particle's next velocity in polar terms, and turns it by Cayley's form of a rotation,
// with which a leg of any length ends on the circle.

struct EmitterFieldOrbit {
    center: vec3f,   // A point on the axis
    strength: f32,   // How quickly particles fall into step @default 4 @range 0 1e9 @unit 1/s
    axis: vec3f,     // What they circle, anticlockwise from its tip @default 0,1,0 @as direction
    turn_speed: f32, // How fast they circle @default 2 @range -1e4 1e4 @unit radians/s
    radius: f32,     // The distance from the axis that they seek; with 0, each holds its own @default 2 @range 0 1e9
}

fn emitter_field_orbit(own: EmitterFieldOrbit, leg: EmitterLeg, air: EmitterAir) -> EmitterAir {
    let span = max(leg.span, 1e-9);
    let r = cross(cross(own.axis, leg.start - own.center), own.axis);
    let distance = length(r);
    // From the axis, the way out is the way that it is going; or any.
    let leaving = cross(cross(own.axis, leg.velocity + (emitter_chance(leg, 1u) - 0.5) * 1e-6), own.axis);
    let out = select(leaving / max(length(leaving), 1e-18), r / max(distance, 1e-18), distance > 1e-9);
    let ahead = cross(own.axis, out);
    let now = vec2f(dot(leg.velocity, out), dot(leg.velocity, ahead));

    let halfway = max(distance + now.x * span * 0.5, 1e-9);
    let seeking = select(0.0, own.strength / (4.0 + own.strength * span), own.radius > 0.0);
    let wanted = vec2f((own.radius - halfway) * seeking, own.turn_speed * halfway);
    let steering = (wanted - now) * (own.strength * emitter_flight(own.strength, span).first / span);
    let next = now + steering * span;

    let turning = (now.y + next.y) * 0.5 / max(halfway, distance * 0.5);
    let tangent = clamp(turning * span * 0.5, -1.0, 1.0);
    let bend = (vec2f(-next.y, next.x) - next * tangent) * (2.0 * tangent / (span * (1.0 + tangent * tangent)));
    let push = steering + bend;
    return EmitterAir(out * push.x + ahead * push.y, 0.0, max(0.25 * distance, length(leg.velocity) * (1.0 / 240.0)) + 1e-6);
}

fn emitter_field_orbit_pull(own: EmitterFieldOrbit) -> EmitterPull {
    return EmitterPull(0.0, 0.0, 0.0, abs(own.turn_speed) + select(0.0, own.strength / 4.0, own.radius > 0.0) + 1e-9, own.center, own.radius);
}
