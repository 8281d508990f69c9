// Both shapes, blended where their distances are within k: a quadratic smooth minimum (Quilez).
fn op_smooth_union(a: f32, b: f32, k: f32) -> f32 {
    let overlap = max(k - abs(a - b), 0.0);
    return min(a, b) - overlap * overlap / max(4.0 * k, 1e-20);
}
