// Point k of n that fill the unit disc as a sunflower's seeds do (Vogel).
fn vogel_disk(k: u32, n: u32) -> vec2f {
    // The golden angle in turns, as a 32-bit fraction, stays exact for any k.
    let angle = f32(k * 0x61c88647u) * (6.28318531 / 4294967296.0);
    return sqrt((f32(k) + 0.5) / f32(max(n, 1u))) * vec2f(cos(angle), sin(angle));
}
