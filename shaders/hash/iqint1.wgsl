// An integer to a number in [0, 1), by a cubic polynomial (Quilez, after Elias).
fn iqint1(n: u32) -> f32 {
    let x = n ^ (n << 13u);
    let bits = x * (x * x * 15731u + 789221u) + 1376312589u;
    return f32((bits >> 7u) & 0xffffffu) / 16777216.0;
}
