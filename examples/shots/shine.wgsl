// A slanting band of light crosses whatever lies beneath, and leaves clear parts clear.
@group(0) @binding(0) var beneath: texture_2d<f32>;
@group(0) @binding(1) var blend: sampler;
@group(0) @binding(2) var<uniform> sweep: f32; // How far it has come. @range 0 1

@fragment
fn shine(@location(0) uv: vec2f) -> @location(0) vec4f {
    let below = textureSample(beneath, blend, uv);
    let away = uv.x + 0.3 * (uv.y - 0.5) - mix(-0.3, 1.3, sweep);
    return vec4f(below.rgb * (1 + 0.9 * exp(-400 * away * away)), below.a);
}
