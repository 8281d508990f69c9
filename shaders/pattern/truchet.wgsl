// The distance, in tiles, to quarter circles that join up at random (Truchet; Smith).
// needs: noise/lattice
fn truchet(uv: vec2f, scale: f32) -> f32 {
    let cell = floor(uv * scale);
    var within = uv * scale - cell;
    if noise_lattice2(cell).x < 0.5 {
        within.x = 1.0 - within.x;
    }
    return min(abs(length(within) - 0.5), abs(length(1.0 - within) - 0.5));
}
