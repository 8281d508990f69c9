// A chessboard of 0 and 1, with 0 in the first cell.
fn checker(uv: vec2f, cells: f32) -> f32 {
    let cell = floor(uv * cells);
    return 2.0 * fract(0.5 * (cell.x + cell.y));
}
