// 1 on bricks and 0 on joints; `mortar` and the softness `fw` are fractions of a brick.
// needs: math/step_aa
fn brick(uv: vec2f, cells: vec2f, mortar: f32, fw: f32) -> f32 {
    let at = uv * cells;
    let within = fract(vec2f(at.x + 0.5 * floor(at.y), at.y));
    let to_joint = min(within, 1.0 - within);
    return step_aa(0.5 * mortar, min(to_joint.x, to_joint.y), fw);
}
