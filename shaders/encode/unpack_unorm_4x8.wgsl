// The four channels that pack_unorm_4x8 encoded.
fn unpack_unorm_4x8(p: u32) -> vec4f {
    return unpack4x8unorm(p);
}
