// needs: color/srgb_to_linear
// Draws what mote_world_vertices gives.
struct Seen {
    view: mat4x4f,
    projection: mat4x4f,
}

@group(0) @binding(0) var<uniform> seen: Seen;
@group(0) @binding(1) var<uniform> decodes: u32; // the image is encoded, and the target is linear
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var image_sampler: sampler;

struct Painted {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn place_triangle(@location(0) position: vec3f, @location(1) uv: vec2f, @location(2) color: vec4f) -> Painted {
    return Painted(seen.projection * (seen.view * vec4f(position, 1.0)), uv, color);
}

@fragment
fn paint_triangle(in: Painted) -> @location(0) vec4f {
    let texel = textureSample(image, image_sampler, in.uv);
    if decodes == 0u {
        return in.color * texel;
    }
    return in.color * vec4f(srgb_to_linear(texel.rgb / max(texel.a, 1e-6)) * texel.a, texel.a);
}
