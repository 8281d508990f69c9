// (t, u, v, 1) where a ray meets a + u (b - a) + v (c - a); all -1 if it misses (Möller, Trumbore).
fn ray_triangle(ro: vec3f, rd: vec3f, a: vec3f, b: vec3f, c: vec3f) -> vec4f {
    let across = cross(rd, c - a);
    let volume = dot(b - a, across);
    if abs(volume) < 1e-20 {
        return vec4f(-1.0);
    }
    let lever = cross(ro - a, b - a);
    let hit = vec3f(dot(c - a, lever), dot(ro - a, across), dot(rd, lever)) / volume;
    return select(vec4f(-1.0), vec4f(hit, 1.0), all(hit >= vec3f(0.0)) && hit.y + hit.z <= 1.0);
}
