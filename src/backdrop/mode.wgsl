// needs: backdrop/frame backdrop/particle
@group(0) @binding(1) var<storage> backdrop_particles: array<BackdropParticle>;
@group(0) @binding(2) var<storage> backdrop_density: array<f32>;
@group(0) @binding(3) var<storage> backdrop_velocity: array<vec2f>;
@group(0) @binding(4) var<storage> backdrop_edges: array<BackdropEdge>;
@group(0) @binding(5) var<storage> backdrop_triangles: array<u32>;
@group(0) @binding(6) var<storage> backdrop_links: array<BackdropLink>;

fn backdrop_position(index: u32) -> vec2f {
    let particle = backdrop_particles[index];
    return particle.position + particle.velocity * backdrop.lead * backdrop.step_fraction;
}

fn backdrop_clip(point: vec2f) -> vec4f {
    return vec4f((point / backdrop.size - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0);
}

// A corner of a four-vertex strip, from -1 to 1.
fn backdrop_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0 - 1.0;
}

// Premultiplied, and deeper on a light background.
fn backdrop_ink(color: vec4f, opacity: f32) -> vec4f {
    let deep = color.rgb * (0.55 + 0.35 * color.rgb);
    return vec4f(mix(color.rgb, deep, backdrop.light), 1.0) * color.a * opacity;
}

// How much of a pixel a line covers, at a distance from its middle.
fn backdrop_stroke(away: f32, width: f32) -> f32 {
    let pixel = backdrop.pixel;
    return saturate((0.5 * max(width, pixel) - abs(away)) / pixel + 0.5) * min(width / pixel, 1.0);
}

fn backdrop_flow(point: vec2f) -> vec2f {
    let nodes = BACKDROP_VELOCITY_NODES;
    let place = saturate(point / backdrop.size) * vec2f(nodes - 1);
    let cell = min(vec2i(place), nodes - 2);
    let t = place - vec2f(cell);
    let top = cell.y * nodes.x + cell.x;
    let bottom = top + nodes.x;
    return mix(mix(backdrop_velocity[top], backdrop_velocity[top + 1], t.x),
               mix(backdrop_velocity[bottom], backdrop_velocity[bottom + 1], t.x), t.y);
}
