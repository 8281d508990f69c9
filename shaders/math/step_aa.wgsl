// A step that eases over `w` on either side of the edge.
fn step_aa(edge: f32, x: f32, w: f32) -> f32 {
    let soft = max(w, 1e-9);
    return smoothstep(-soft, soft, x - edge);
}
