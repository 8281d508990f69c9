// Folds the right half of uv onto the left.
fn mirror_x(uv: vec2f) -> vec2f {
    return vec2f(0.5 - abs(uv.x - 0.5), uv.y);
}
