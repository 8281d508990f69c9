// Interleaves the low 16 bits of x and y, with x in the even bits (Morton).
fn morton2d(x: u32, y: u32) -> u32 {
    var v = vec2u(x, y) & vec2u(0xffffu);
    v = (v | (v << vec2u(8u))) & vec2u(0x00ff00ffu);
    v = (v | (v << vec2u(4u))) & vec2u(0x0f0f0f0fu);
    v = (v | (v << vec2u(2u))) & vec2u(0x33333333u);
    v = (v | (v << vec2u(1u))) & vec2u(0x55555555u);
    return v.x | (v.y << 1u);
}
