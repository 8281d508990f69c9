// Moves the point so that a shape is drawn out by h on both sides (Quilez).
fn op_elongate(p: vec3f, h: vec3f) -> vec3f {
    return p - clamp(p, -h, h);
}
