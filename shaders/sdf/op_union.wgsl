// Both shapes.
fn op_union(a: f32, b: f32) -> f32 {
    return min(a, b);
}
