// What the files in fields/ are given and give back, on either processor.

const EMITTER_ANY_ROOM = 1e18;

// A particle takes its step in legs: in one, unless a field changes quickly along its way.
struct EmitterLeg {
    start: vec3f,
    middle: vec3f,   // where its velocity alone takes it in half the span
    velocity: vec3f, // at the start
    span: f32,       // seconds; 0 for a sample
    time: f32,       // of its middle, since the step began
    dt: f32,         // of the step
    clock: f32,      // the emitter's time in the middle of the step
    key: u32,        // the emitter's random key
    id: u32,
    age: f32,        // when the step began
    life: f32,
}

// The acceleration is push - damping v, which is solved exactly, on a leg no longer than `room`.
struct EmitterAir {
    push: vec3f,
    damping: f32,
    room: f32,
}

// The worst that a field can do, for bounds: it gives this acceleration against this drag, and this
// speed besides. Or it draws particles to within `radius` of `center`, at `rate` times their distance.
struct EmitterPull {
    push: f32,
    drag: f32,
    speed: f32,
    rate: f32,
    center: vec3f,
    radius: f32,
}

fn emitter_pull(push: f32, drag: f32, speed: f32) -> EmitterPull {
    return EmitterPull(push, drag, speed, 0.0, vec3f(), 0.0);
}

// Through some time, a particle goes `first` v + `second` push, and ends at `decay` v + `first` push.
struct EmitterFlight {
    decay: f32,
    first: f32,
    second: f32,
}

fn emitter_flight(damping: f32, time: f32) -> EmitterFlight {
    let x = damping * time;
    if x > 0.69314718 {
        let decay = exp(-min(x, 80.0));
        let first = (1.0 - decay) / x;
        return EmitterFlight(decay, first * time, (1.0 - first) / x * time * time);
    }
    let tail = 1.0 / 720.0 - x * (1.0 / 5040.0 - x * (1.0 / 40320.0 - x * (1.0 / 362880.0)));
    let second = 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0 - x * tail)));
    let first = 1.0 - x * second;
    return EmitterFlight(1.0 - x * first, first * time, second * time * time);
}

// A spring to a point that is at `home` when the leg starts, and has the velocity `drift`. Its pull
// is taken half way along the leg that it causes, or for a stiff one at the end, so it never gains
// energy.
fn emitter_spring(leg: EmitterLeg, home: vec3f, drift: vec3f, wanted_rate: f32, ratio: f32) -> EmitterAir {
    let rate = min(wanted_rate, 1e4 / max(leg.span, 1e-9));
    let damping = 2.0 * ratio * rate;
    let flight = emitter_flight(damping, leg.span);
    let stiffness = rate * rate * flight.second;
    let along = (1.0 + stiffness) / (2.0 + stiffness);
    let away = leg.start - home + (leg.velocity - drift) * (along * flight.first);
    // It would otherwise shrink to a denormal number, which is many times slower.
    let kept = select(away, vec3f(), abs(away) < vec3f(1e-9));
    return EmitterAir(drift * damping - kept * (rate * rate / (1.0 + along * stiffness)), damping, EMITTER_ANY_ROOM);
}

// Three of a particle's own numbers, from 0 to 1.
fn emitter_chance(leg: EmitterLeg, purpose: u32) -> vec3f {
    var bits = leg.id * 0x9e3779b9u + leg.key + purpose;
    bits = (bits ^ (bits >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return (vec3f(vec3u(bits >> 22u, bits >> 12u, bits >> 2u) & vec3u(1023u)) + 0.5) / 1024.0;
}

// Takes the red, green and blue of a particle's colour a part of the way to others. It rounds at
// random, or a slow fade would never leave its first byte.
fn emitter_blend_color(leg: EmitterLeg, color: u32, wanted: vec3f, part: f32) -> u32 {
    let bytes = vec3f(vec3u(color, color >> 8u, color >> 16u) & vec3u(255u));
    let change = (round(wanted * 255.0) - bytes) * part;
    let blended = vec3u(bytes + floor(change + emitter_chance(leg, bitcast<u32>(leg.clock)).x));
    return (color & 0xff000000u) | blended.x | (blended.y << 8u) | (blended.z << 16u);
}
