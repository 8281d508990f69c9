// Three channels in 0 to 1 as 8 bits each, red lowest.
fn pack_rgb8(c: vec3f) -> u32 {
    return pack4x8unorm(vec4f(c, 0.0));
}
