@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var blend: sampler;

fn appear() {
    let uv = particle.position.xy / vec2f(6, -4) + 0.5;
    particle.color = textureSampleLevel(picture, blend, uv, 0);
}
