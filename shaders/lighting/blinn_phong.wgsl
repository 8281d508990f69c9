// A highlight from the half vector; l and v point away from the surface (Blinn).
fn blinn_phong(n: vec3f, l: vec3f, v: vec3f, shine: f32) -> f32 {
    let halfway = normalize(l) + normalize(v);
    return pow(max(dot(normalize(n), halfway) / max(length(halfway), 1e-10), 0.0), shine);
}
