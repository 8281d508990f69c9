// Grain in [-1, 1) that differs for every uv and every seed.
// needs: random/counter
fn film_grain(uv: vec2f, seed: f32) -> f32 {
    let key = random_mix(bitcast<u32>(seed) + 0x9e3779b9u);
    let bits = random_keyed(random_keyed(key, bitcast<u32>(uv.x)), bitcast<u32>(uv.y));
    return 2.0 * random_unit(bits) - 1.0;
}
