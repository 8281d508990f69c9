// mote view sdf2d/circle examples/sunset.wgsl --set sun=gold
@group(0) @binding(0) var<uniform> time: f32;
@group(0) @binding(1) var<uniform> resolution: vec2f;
@group(0) @binding(2) var<uniform> sun: vec3f;

@fragment
fn paint(@location(0) uv: vec2f) -> @location(0) vec4f {
    var p = (uv - vec2f(0.5, 0.6)) * resolution / resolution.y;
    let depth = max(p.y, 0.0);
    let ripple = sin(9.0 / (depth + 0.06) + time * 1.5) * sin(p.x * 7.0 + 2.0 / (depth + 0.1) - time);
    p = vec2f(p.x + ripple * depth * 0.3, abs(p.y));

    let edge = circle(p - vec2f(0.0, 0.13), 0.1);
    let sky = mix(vec3f(0.95, 0.4, 0.3), vec3f(0.1, 0.08, 0.3), saturate(p.y * 1.7 + p.x * p.x * 0.5));
    let glow = 0.6 * exp(-7.0 * max(edge, 0.0)) + 0.6 * saturate(-edge * resolution.y);
    return vec4f((sky + sun * glow) * select(1.0, 0.72 - depth, depth > 0.0), 1.0);
}
