// The middle of the grid cell that uv is in.
fn pixelate_uv(uv: vec2f, cells: vec2f) -> vec2f {
    return (floor(uv * cells) + 0.5) / cells;
}
