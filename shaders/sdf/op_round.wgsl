// Grows a shape by r, which rounds its edges.
fn op_round(d: f32, r: f32) -> f32 {
    return d - r;
}
