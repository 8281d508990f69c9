// Turns the hue in YIQ's colour plane, keeping luma; a positive angle takes red towards green.
fn hue_shift(c: vec3f, radians: f32) -> vec3f {
    let to_yiq = mat3x3f(0.299, 0.5959, 0.2115, 0.587, -0.2746, -0.5227, 0.114, -0.3213, 0.3112);
    let to_rgb = mat3x3f(1.0, 1.0, 1.0, 0.95605, -0.27205, -1.10670, 0.62075, -0.64721, 1.70442);
    let yiq = to_yiq * c;
    let turned = cos(radians) * yiq.yz + sin(radians) * vec2f(yiq.z, -yiq.y);
    return to_rgb * vec3f(yiq.x, turned);
}
