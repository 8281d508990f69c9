// Reflectance at an angle, from f0 head on (Schlick).
fn fresnel_schlick(cos_theta: f32, f0: vec3f) -> vec3f {
    let m = clamp(1.0 - cos_theta, 0.0, 1.0);
    return f0 + (1.0 - f0) * (m * m * m * m * m);
}
