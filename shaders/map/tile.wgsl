// The position, in 0 to 1, within one of a grid of cells.
fn tile(uv: vec2f, cells: vec2f) -> vec2f {
    return fract(uv * cells);
}
