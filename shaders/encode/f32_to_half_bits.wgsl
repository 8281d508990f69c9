// The nearest IEEE 754 binary16, in the low 16 bits; too large a number gives infinity.
fn f32_to_half_bits(x: f32) -> u32 {
    // Not pack2x16float, whose rounding and overflow differ between GPUs.
    let bits = bitcast<u32>(x);
    let size = bits & 0x7fffffffu;
    var rounded = 0x7c00u;
    if size > 0x7f800000u {
        rounded = 0x7e00u;
    } else if size < 0x38800000u {
        rounded = u32(round(abs(x) * 16777216.0));
    } else if size < 0x47800000u {
        rounded = (size - 0x38000000u + 0xfffu + ((size >> 13u) & 1u)) >> 13u;
    }
    return ((bits >> 16u) & 0x8000u) | rounded;
}
