// Scales a point about a pivot.
fn scale2(p: vec2f, pivot: vec2f, s: vec2f) -> vec2f {
    return pivot + (p - pivot) * s;
}
