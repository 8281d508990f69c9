// The inverse square root, finite at 0 and below.
fn rsqrt(x: f32) -> f32 {
    return inverseSqrt(max(x, 1e-20));
}
