// The signed distance along a ray to the plane dot(p, n) + d = 0; 1e30 if they are parallel.
fn ray_plane(ro: vec3f, rd: vec3f, n: vec3f, d: f32) -> f32 {
    let rate = dot(rd, n);
    if abs(rate) < 1e-8 {
        return 1e30;
    }
    return -(dot(ro, n) + d) / rate;
}
