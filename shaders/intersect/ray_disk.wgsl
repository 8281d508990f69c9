// The distance along a ray to a disc with normal n; -1 if it misses.
fn ray_disk(ro: vec3f, rd: vec3f, center: vec3f, n: vec3f, r: f32) -> f32 {
    let rate = dot(rd, n);
    if abs(rate) < 1e-8 {
        return -1.0;
    }
    let t = dot(center - ro, n) / rate;
    return select(-1.0, t, t >= 0.0 && distance(ro + t * rd, center) <= r);
}
