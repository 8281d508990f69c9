// Folds the half of uv past y = 0.5 onto the other.
fn mirror_y(uv: vec2f) -> vec2f {
    return vec2f(uv.x, 0.5 - abs(uv.y - 0.5));
}
