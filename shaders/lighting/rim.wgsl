// A glow that grows from 0 to 1 as the normal turns from the viewer.
fn rim(n: vec3f, v: vec3f, power: f32) -> f32 {
    return pow(clamp(1.0 - dot(normalize(n), normalize(v)), 0.0, 1.0), power);
}
