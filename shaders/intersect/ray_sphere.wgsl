// Where a unit ray enters and leaves a sphere; both -1 if it misses.
fn ray_sphere(ro: vec3f, rd: vec3f, center: vec3f, radius: f32) -> vec2f {
    let middle = dot(center - ro, rd);
    let miss = center - ro - middle * rd;
    let reach = radius * radius - dot(miss, miss);
    let t = middle + vec2f(-1.0, 1.0) * sqrt(max(reach, 0.0));
    return select(t, vec2f(-1.0), reach < 0.0 || t.y < 0.0);
}
