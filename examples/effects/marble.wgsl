// Stirs a bath. Its picture holds how far each point has been carried, not colours, which would
// blur to grey; the next pass looks up the stripe that each point started in.
struct Stirring {
    time: f32,
    resolution: vec2f,
    stir: f32,
}

@group(0) @binding(0) var<uniform> u: Stirring;
@group(0) @binding(1) var bath: texture_2d<f32>;
@group(0) @binding(2) var smoothly: sampler;

fn height(p: vec2f) -> f32 {
    return simplex3(vec3f(p * 1.3, u.time * 0.06));
}

@fragment
fn stir(@location(0) uv: vec2f) -> @location(0) vec4f {
    let shape = u.resolution / u.resolution.y;
    let p = uv * shape;
    let near = vec2f(0.01, 0.0);
    let along = vec2f(height(p + near.yx) - height(p - near.yx), height(p - near) - height(p + near));
    let carried = along * u.stir * 0.05 / shape;
    let before = textureSample(bath, smoothly, uv - carried).xy;
    return vec4f((before - carried) * 0.994, 0.0, 1.0);
}
