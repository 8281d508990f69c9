// Where a ray enters and leaves an endless cylinder about the y axis; both -1 if it misses.
fn ray_cylinder(ro: vec3f, rd: vec3f, r: f32) -> vec2f {
    let a = dot(rd.xz, rd.xz);
    let b = dot(ro.xz, rd.xz);
    let discriminant = b * b - a * (dot(ro.xz, ro.xz) - r * r);
    if a < 1e-20 || discriminant < 0.0 {
        return vec2f(-1.0);
    }
    let t = (vec2f(-1.0, 1.0) * sqrt(discriminant) - b) / a;
    return select(t, vec2f(-1.0), t.y < 0.0);
}
