// A step's plan, and motion under the acceleration push - damping v, as in kernel_flight.h.

struct EmitterMotion {
    gravity: vec3f,
    dt: f32,
    time: f32,
    extent: f32,
    roll_speed: f32,
    solid_count: u32,
    ticks: vec2u,
    trail_count: u32,
    trail_head: u32,
    trail_since: f32,
    trail_gap: f32,
    drain: f32,
    force_count: u32,
    @size(16) has_edges: u32,
}

@group(0) @binding(6) var<uniform> emitter_motion: EmitterMotion;

struct EmitterForce {
    vector: vec3f,
    strength: f32,
    center: vec3f,
    reach: f32, // min_distance, or the frequency
    volume_center: vec3f,
    volume_radius: f32,
    volume_half: vec3f,
    falloff: f32,
    kind: u32,
    key: u32,
    octaves: u32,
    bounded: u32,
    sharp: u32,
    tight_energy: f32,
}

@group(0) @binding(5) var<uniform> emitter_forces: array<EmitterForce, 16>;

const EMITTER_NEVER = 1e30;
const EMITTER_ANY_ROOM = 1e18;
const EMITTER_PLACE_ERROR = 1e-6;
const EMITTER_TRAVEL_ERROR = 4e-6;

// The time is that of its middle, in the step.
struct EmitterLeg {
    start: vec3f,
    middle: vec3f,
    time: f32,
}

fn emitter_largest(v: vec3f) -> f32 {
    return max(max(abs(v.x), abs(v.y)), abs(v.z));
}

// Keeps a compiler from regrouping sums across it, which would change how they round.
fn emitter_opaque(v: vec3f) -> vec3f {
    return min(v, vec3f(EMITTER_NEVER));
}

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
