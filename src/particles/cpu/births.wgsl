// needs: particles/formulas/shapes particles/cpu/sources
// What kernel_birth.h needs besides the formulas that the GPU shares.

fn emitter_tinted(color: u32, tint: vec4f) -> u32 {
    return pack4x8unorm(unpack4x8unorm(color) * tint);
}
