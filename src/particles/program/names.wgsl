// needs: particles/program/particle
// The names that a program can use. One that it declares itself takes the place of the one here.

// See mt_program_inputs in program.h.
struct EmitterInputs {
    time: f32,
    dt: f32,
    key: u32,
    step: u32,
    @size(48) for_the_engine: vec4u,
    pointer_position: vec3f,
    pointer_over: u32,
    pointer_velocity: vec3f,
    pointer_down: u32,
    to_world: mat4x3f,
    from_world: mat4x3f,
    tint: vec4f,
    seed: u32,
    to_cells: mat4x3f,
    cells: vec3u,
    first_cell: u32,
    per_volume: f32,
    wraps: u32,
    searches: array<vec4u, 4>,
}

@group(0) @binding(999) var<uniform> emitter_inputs: EmitterInputs;

struct EmitterPointer {
    position: vec3f,
    velocity: vec3f,
    over: bool,
    down: bool,
}

struct EmitterInstance {
    position: vec3f,
    to_world: mat4x3f,
    from_world: mat4x3f,
    tint: vec4f,
    seed: u32,
}

var<private> time: f32;
var<private> pointer: EmitterPointer;
var<private> instance: EmitterInstance;
var<private> sprite: vec4f;

fn emitter_pointer() -> EmitterPointer {
    return EmitterPointer(
        emitter_inputs.pointer_position,
        emitter_inputs.pointer_velocity,
        emitter_inputs.pointer_over != 0u,
        emitter_inputs.pointer_down != 0u,
    );
}

fn emitter_instance() -> EmitterInstance {
    let to_world = emitter_inputs.to_world;
    return EmitterInstance(to_world[3], to_world, emitter_inputs.from_world, emitter_inputs.tint, emitter_inputs.seed);
}

fn kill() {
    emitter_outcome.killed = true;
}

fn raise(value: u32) {
    emitter_outcome.raised = true;
    emitter_outcome.event = value;
}

// Which stream of its own a particle draws from, and how far it has come.
var<private> emitter_stream: u32;
var<private> emitter_drawn: u32;

fn emitter_random_in(stream: u32, index: u32) -> f32 {
    return random_unit(random_keyed(random_keyed(random_keyed(emitter_inputs.key, stream), particle.id), index));
}

fn emitter_random() -> f32 {
    emitter_drawn++;
    return emitter_random_in(emitter_stream, emitter_drawn);
}

fn random() -> f32 {
    return emitter_random();
}

fn random_between(low: f32, high: f32) -> f32 {
    return low + (high - low) * emitter_random();
}

fn random_direction() -> vec3f {
    let z = 2.0 * emitter_random() - 1.0;
    let angle = 6.28318531 * emitter_random() - 3.14159265;
    return vec3f(vec2f(cos(angle), sin(angle)) * sqrt(1.0 - z * z), z);
}

fn random_fixed(index: u32) -> f32 {
    return emitter_random_in(0xffffffffu, index);
}

// For the functions that call a program's.
fn emitter_time_lived() -> f32 {
    let age = particle.age;
    return select(select(0.0, age, age > 0.0), emitter_inputs.dt, age >= emitter_inputs.dt);
}
