// The least that draws the instances of sprites.c. The two sizes match it and bench.h.
const PAGE = 64.0;
const VIEW = vec2f(1920.0, 1080.0);

@group(0) @binding(0) var atlas: texture_2d_array<f32>;
@group(0) @binding(1) var filtering: sampler;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) tint: vec4f,
    @location(2) @interpolate(flat) layer: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) axes: vec4f, @location(1) origin: vec2f,
          @location(2) tint: vec4f, @location(3) layer: u32, @location(4) texels: vec4u) -> Varyings {
    let corner = vec2f(vec2u(index >> 1u, index & 1u));
    let pixel = origin + axes.xy * corner.x + axes.zw * corner.y;
    let uv = (vec2f(texels.xy) + corner * vec2f(texels.zw)) / PAGE;
    return Varyings(vec4f((pixel / VIEW - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0), uv, tint, layer);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return textureSampleLevel(atlas, filtering, in.uv, in.layer, 0.0) * in.tint;
}
