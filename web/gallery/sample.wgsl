// uses: noise/simplex3 gradient/palette_iq
// Mote fills in time, resolution and mouse. Other uniforms
// and overrides appear in the panel.
struct Uniforms {
    time: f32,
    resolution: vec2f,
    hue: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

override folds: f32 = 7.0;

@fragment
fn silk(@location(0) uv: vec2f) -> @location(0) vec4f {
    let p = uv * u.resolution / u.resolution.y;
    let warp = simplex3(vec3f(p * 0.7, u.time * 0.05));
    let height = simplex3(vec3f(p * 0.5 + warp * 0.4, 3.0));
    let wave = fract(height * folds + u.time * 0.1);
    let edge = smoothstep(0.0, 0.03, 1.0 - wave);

    let color = palette_iq(
        u.hue + 0.3 * height + 0.25 * uv.x,
        vec3f(0.55, 0.4, 0.7), vec3f(0.45, 0.35, 0.3),
        vec3f(1.0), vec3f(0.6, 0.95, 0.05));
    return vec4f(color * (0.2 + 0.75 * wave * wave * edge), 1.0);
}
