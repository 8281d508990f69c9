// needs: particles/gpu/table
// A step's plan, and motion under the acceleration push - damping v, as in kernel_flight.h.

// See mt_motion and mt_surroundings in forces.h.
struct EmitterMotion {
    gravity: vec3f,
    dt: f32,
    time: f32,
    ticks: vec2u,
    trail_since: f32,
    trail_count: u32,
    trail_head: u32,
    extent: f32,
    roll_speed: f32,
    solid_count: u32,
    force_count: u32,
    trail_gap: f32,
    drain: f32,
    has_edges: u32,
    kill_drain: f32,
    plane: vec3f,
    // Lines of the table:
    space: u32,
    forces: u32,
    solids: u32,
    row: u32,
}

var<private> emitter_motion: EmitterMotion;

const EMITTER_ROW_LINES = 5u;
const EMITTER_SPACE_LINES = 4u;
const EMITTER_SURROUNDINGS_LINES = 3u;
const EMITTER_FORCE_LINES = 6u;

// See packed_row in round.c.
fn emitter_load_motion(row: u32) {
    let pull = emitter_floats(row + 2u);
    let clock = emitter_table[row + 3u];
    let lines = emitter_table[row + 4u];
    let space = select(lines.y, row + EMITTER_ROW_LINES, EMITTER_ALONE);
    let around = select(lines.x, space + EMITTER_SPACE_LINES, EMITTER_ALONE);
    let a = emitter_table[around];
    let b = emitter_table[around + 1u];
    let forces = around + EMITTER_SURROUNDINGS_LINES;
    emitter_motion = EmitterMotion(
        pull.xyz,
        pull.w,
        bitcast<f32>(clock.x),
        clock.yz,
        bitcast<f32>(clock.w),
        lines.z & 255u,
        lines.z >> 8u,
        bitcast<f32>(a.x),
        bitcast<f32>(a.y),
        a.z,
        a.w,
        bitcast<f32>(b.x),
        bitcast<f32>(b.y),
        b.z,
        bitcast<f32>(b.w),
        emitter_floats(around + 2u).xyz,
        space,
        forces,
        forces + a.w * EMITTER_FORCE_LINES,
        row,
    );
}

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

fn emitter_force(index: u32) -> EmitterForce {
    let line = emitter_motion.forces + index * EMITTER_FORCE_LINES;
    let a = emitter_floats(line);
    let b = emitter_floats(line + 1u);
    let c = emitter_floats(line + 2u);
    let d = emitter_floats(line + 3u);
    let e = emitter_table[line + 4u];
    let f = emitter_table[line + 5u];
    return EmitterForce(a.xyz, a.w, b.xyz, b.w, c.xyz, c.w, d.xyz, d.w, e.x, e.y, e.z, e.w, f.x, bitcast<f32>(f.y));
}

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
