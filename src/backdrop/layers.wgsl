// needs: backdrop/frame
struct Look {
    weights: vec2f,
    glow: f32,
    bloom: f32,
    background: vec4f,
    aberration: f32,
    tint: f32,
    distortion: f32,
    linear: u32,
    blur: f32,
    texel: f32,
    pane_count: u32,
    panes: array<vec4f, 8>,
    radii: array<vec4f, 2>,
}

@group(0) @binding(1) var<uniform> look: Look;
@group(0) @binding(2) var smoothly: sampler;
@group(0) @binding(3) var first: texture_2d<f32>;
@group(0) @binding(4) var second: texture_2d<f32>;
@group(0) @binding(5) var blurred: texture_2d<f32>;

fn layers_at(uv: vec2f) -> vec4f {
    var ink = vec4f();
    if look.weights.x > 0.0 {
        ink += textureSampleLevel(first, smoothly, uv, 0.0) * look.weights.x;
    }
    if look.weights.y > 0.0 {
        ink += textureSampleLevel(second, smoothly, uv, 0.0) * look.weights.y;
    }
    return ink;
}

fn blurred_at(uv: vec2f) -> vec4f {
    return textureSampleLevel(blurred, smoothly, uv, 0.0);
}
