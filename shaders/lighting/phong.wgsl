// A highlight from the reflected light; l and v point away from the surface (Phong).
fn phong(n: vec3f, l: vec3f, v: vec3f, shine: f32) -> f32 {
    return pow(max(dot(reflect(-normalize(l), normalize(n)), normalize(v)), 0.0), shine);
}
