// The middle sample c11, plus `amount` times its difference from the mean of all nine.
fn sharpen_3x3(c00: vec3f, c10: vec3f, c20: vec3f, c01: vec3f, c11: vec3f,
               c21: vec3f, c02: vec3f, c12: vec3f, c22: vec3f, amount: f32) -> vec3f {
    let mean = (c00 + c10 + c20 + c01 + c11 + c21 + c02 + c12 + c22) / 9.0;
    return c11 + amount * (c11 - mean);
}
