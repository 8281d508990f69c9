// 1 on strands that run across and down in alternate cells; the softness `fw` is a fraction of a cell.
// needs: math/checker math/step_aa
fn weave(uv: vec2f, cells: f32, fw: f32) -> f32 {
    let d = abs(fract(uv * cells) - 0.5);
    return 1.0 - step_aa(0.35, mix(d.y, d.x, checker(uv, cells)), fw);
}
