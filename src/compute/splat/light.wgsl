// A small triangle costs by its vertices' outputs: on an H100, a fourth number adds half again.
// So a dot's light, which is never negative, travels in one word, as floats of 11, 11 and 10 bits.
const LIGHT_DROPPED = vec3u(4u, 4u, 5u); // the low bits of a half
const LIGHT_PLACE = vec3u(0u, 11u, 22u);

fn pack_light(light: vec3f) -> u32 {
    let kept = clamp(light, vec3f(), vec3f(6e4));
    let red_green = pack2x16float(kept.rg);
    let halves = vec3u(red_green, red_green >> 16u, pack2x16float(kept.bb)) & vec3u(0x7fffu);
    let bits = ((halves + vec3u(8u, 8u, 16u)) >> LIGHT_DROPPED) << LIGHT_PLACE;
    return bits.r | bits.g | bits.b;
}

fn unpack_light(word: u32) -> vec3f {
    let halves = ((vec3u(word) >> LIGHT_PLACE) & vec3u(0x7ffu)) << LIGHT_DROPPED;
    return vec3f(unpack2x16float(halves.r | (halves.g << 16u)), unpack2x16float(halves.b).x);
}
