// needs: compute/item_index
// Both snapshots are the density grid, the velocity grid, then the particles, as floats.
struct Blend {
    stretch: vec2f,
    amount: f32,
}

@group(0) @binding(0) var<uniform> blend: Blend;
@group(0) @binding(1) var<storage, read_write> previous: array<f32>;
@group(0) @binding(2) var<storage> next: array<f32>;
@group(0) @binding(3) var<storage, read_write> density: array<f32>;
@group(0) @binding(4) var<storage, read_write> velocity: array<f32>;
@group(0) @binding(5) var<storage, read_write> particles: array<f32>;

const VELOCITY = 81u * 51u;
const PARTICLES = VELOCITY + 2u * 61u * 39u;

// Positions follow the canvas's size, and colours change at once.
fn blended(i: u32) -> f32 {
    let field = select(2u, (i - PARTICLES) % 8u, i >= PARTICLES);
    let amount = select(blend.amount, 1.0, field >= 4u);
    return (previous[i] * (1.0 - amount) + next[i] * amount) * vec3f(blend.stretch, 1.0)[min(field, 2u)];
}

@compute @workgroup_size(64)
fn latch(@builtin(global_invocation_id) id: vec3u) {
    let i = item_index(id);
    if i < arrayLength(&next) {
        previous[i] = blended(i);
    }
}

@compute @workgroup_size(64)
fn show(@builtin(global_invocation_id) id: vec3u) {
    let i = item_index(id);
    if i < VELOCITY {
        density[i] = blended(i);
    } else if i < PARTICLES {
        velocity[i - VELOCITY] = blended(i);
    } else if i < arrayLength(&next) {
        particles[i - PARTICLES] = blended(i);
    }
}
