// Diffuse light that brightens at grazing angles on rough surfaces, with n·l / π (Burley).
fn disney_diffuse(n: vec3f, l: vec3f, v: vec3f, roughness: f32) -> f32 {
    let cosines = clamp(vec2f(dot(n, l), dot(n, v)), vec2f(0.0), vec2f(1.0));
    let grazing = 0.5 + roughness * (1.0 + dot(l, v)); // 1 + l·v is twice the square of l·h
    let m = 1.0 - cosines;
    let factors = 1.0 + (grazing - 1.0) * m * m * m * m * m;
    return factors.x * factors.y * cosines.x / 3.14159265;
}
