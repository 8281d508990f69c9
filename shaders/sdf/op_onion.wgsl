// Turns a solid into a shell that reaches t on both sides of its surface (Quilez).
fn op_onion(d: f32, t: f32) -> f32 {
    return abs(d) - t;
}
