// The colour that pack_rgb8 encoded.
fn unpack_rgb8(p: u32) -> vec3f {
    return unpack4x8unorm(p).rgb;
}
