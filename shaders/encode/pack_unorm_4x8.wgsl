// Four channels in 0 to 1 as 8 bits each, red lowest.
fn pack_unorm_4x8(c: vec4f) -> u32 {
    return pack4x8unorm(c);
}
