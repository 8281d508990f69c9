// The signed distance to a ring in the xz plane, of radius t.x and with a tube of radius t.y.
fn torus(p: vec3f, t: vec2f) -> f32 {
    return length(vec2f(length(p.xz) - t.x, p.y)) - t.y;
}
