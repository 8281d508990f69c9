// A pixel's sums, in units of light, are split in two so that a dot costs one atomic.
// Its low word holds a flag in bit 0, then 10 bits of red, 10 of green and 11 of blue. What does
// not fit goes to its three high words, and sets the flag. Those hold twice a signed amount, and
// in bit 0, that the channel is saturated.
struct SplatView {
    size: vec2f,
    pixel_ratio: f32,
    units: f32, // in a light of 1
    width: u32,
    one_pixel_radius: f32, // dots up to this large go to one pixel
    roll_off: u32,
}

@group(3) @binding(0) var<uniform> splat_view: SplatView;

const SPLAT_FULL = 0x10000000u;

fn splat_fields(word: u32) -> vec3u {
    return vec3u((word >> 1u) & 1023u, (word >> 11u) & 1023u, word >> 21u);
}
