// In hexagons 1 / scale wide: the distance to the edge (0 to 0.5), then the cell's two whole numbers.
fn hexgrid(uv: vec2f, scale: f32) -> vec3f {
    let at = uv * scale;
    let spacing = vec2f(1.0, 1.73205081);
    // The centres make two rectangular grids.
    let even = round(at / spacing);
    let odd = floor(at / spacing) + 0.5;
    let center = select(odd, even, distance(at, even * spacing) < distance(at, odd * spacing));
    let d = abs(at - center * spacing);
    return vec3f(0.5 - max(d.x, dot(d, 0.5 * spacing)), center.x - center.y, 2.0 * center.y);
}
