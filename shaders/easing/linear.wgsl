// No easing: gives t.
fn linear(t: f32) -> f32 {
    return t;
}
