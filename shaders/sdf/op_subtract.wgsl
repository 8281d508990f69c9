// Shape a without shape b.
fn op_subtract(a: f32, b: f32) -> f32 {
    return max(a, -b);
}
