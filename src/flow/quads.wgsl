// needs: flow/particle compute/splat/light
// Small dots cost by the triangle and the instance, not by the pixel. So each is one triangle
// around its circle, and an instance holds many.
@group(1) @binding(1) var<storage> particles: array<vec2u>;

const DOTS_IN_AN_INSTANCE = 64u;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) offset: vec2f, // in radii
    @location(1) @interpolate(flat) light: u32,
}

@vertex
fn corner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Corner {
    let index = instance * DOTS_IN_AN_INSTANCE + vertex / 3u;
    if index >= chunk.count {
        return Corner(vec4f(2.0, 2.0, 0.0, 1.0), vec2f(), 0u);
    }
    let spot = particle_dot(unpack_particle(particles[index]), dot_exposure());
    let side = f32(vertex % 3u) - 1.0;
    let offset = vec2f(side * 1.7320508, 2.0 - 3.0 * abs(side));
    let thin = saturate(dot_radius());
    let radius = max(dot_radius(), 1.0);
    let pixel = spot.centre + offset * radius;
    let clip = (pixel / splat_view.size - 0.5) * vec2f(2.0, -2.0);
    return Corner(vec4f(clip, 0.0, 1.0), offset, pack_light(spot.light * (thin * thin)));
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
    let coverage = 1.0 - smoothstep(0.4, 1.0, length(corner.offset));
    let light = min(unpack_light(corner.light) * coverage, vec3f(1.0));
    return vec4f(light, max(light.r, max(light.g, light.b)));
}
