// Hot air bends the layers beneath, in a column above `flame`.
@group(0) @binding(0) var beneath: texture_2d<f32>;
@group(0) @binding(1) var blend: sampler;
@group(0) @binding(2) var<uniform> time: f32;
@group(0) @binding(3) var<uniform> flame: vec2f; // Where the heat starts. @default 0.5 0.8

@fragment
fn haze(@location(0) uv: vec2f) -> @location(0) vec4f {
    let away = (uv - flame) * vec2f(16, 4) + vec2f(0, 0.9);
    let ripple = simplex2(uv * vec2f(35, 45) + vec2f(0, 6 * time));
    return textureSample(beneath, blend, uv + 0.003 * ripple * exp(-dot(away, away)));
}
