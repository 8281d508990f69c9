// The signed distance to a ring of middle radius r and half width th.
fn ring(p: vec2f, r: f32, th: f32) -> f32 {
    return abs(length(p) - r) - th;
}
