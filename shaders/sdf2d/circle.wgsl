// The signed distance to a circle about the origin.
fn circle(p: vec2f, r: f32) -> f32 {
    return length(p) - r;
}
