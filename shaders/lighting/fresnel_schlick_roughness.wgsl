// Schlick's reflectance, with less at the edges of rough surfaces (Lagarde).
fn fresnel_schlick_roughness(cos_theta: f32, f0: vec3f, roughness: f32) -> vec3f {
    let m = clamp(1.0 - cos_theta, 0.0, 1.0);
    return f0 + (max(vec3f(1.0 - roughness), f0) - f0) * (m * m * m * m * m);
}
