// needs: random/counter
// What a program and the engine both know by the same name. Their scalars are the first columns of
// program.h.

struct Particle {
    position: vec3f,
    velocity: vec3f,
    color: vec4f,
    size: f32,
    rotation: f32,
    age: f32,
    life: f32,
    id: u32,
    hit: bool, // it met a collider in this step
}

struct EmitterOutcome {
    moment: f32, // seconds from the start of the step to its birth
    killed: bool,
    raised: bool,
    event: u32,
    before: vec3f, // where it was before the step
    lists: vec4u,  // on the CPU, where each search has put what it found
}

var<private> particle: Particle;
var<private> emitter_outcome: EmitterOutcome;
