// A 2 by 2 turn of `a` radians, taking x towards y.
fn rotate_2d(a: f32) -> mat2x2f {
    return mat2x2f(cos(a), sin(a), -sin(a), cos(a));
}
