// The signed distance to a rectangle with corner radii for +x+y, +x-y, -x+y and -x-y (Quilez).
fn sdf2d_rounded_box(p: vec2f, b: vec2f, r: vec4f) -> f32 {
    let side = select(r.zw, r.xy, p.x > 0.0);
    let radius = select(side.y, side.x, p.y > 0.0);
    let beyond = abs(p) - b + radius;
    return length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

// The short name, which is dropped when the 2D and 3D entries are both joined.
fn rounded_box(p: vec2f, b: vec2f, r: vec4f) -> f32 {
    return sdf2d_rounded_box(p, b, r);
}
