// What two shapes share, blended over k (Quilez).
// needs: sdf/op_smooth_union
fn op_smooth_intersect(a: f32, b: f32, k: f32) -> f32 {
    return -op_smooth_union(-a, -b, k);
}
