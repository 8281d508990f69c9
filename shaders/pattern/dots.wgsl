// 1 on a dot in the middle of each cell; `radius` and the softness `fw` are fractions of a cell.
// needs: math/step_aa
fn dots(uv: vec2f, cells: f32, radius: f32, fw: f32) -> f32 {
    return 1.0 - step_aa(radius, length(fract(uv * cells) - 0.5), fw);
}
