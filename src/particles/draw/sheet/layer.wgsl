// needs: particles/draw/sheet/plan
// What blended marks do to the colour behind a pixel: min(color + (through + bare) * behind, ceiling).
// The ceiling is for a target that cuts light off at 1 after each particle, as quads would find it.

struct Layer {
    color: vec3f,
    through: f32,
    ceiling: vec3f,
    bare: f32, // with MSAA: what shows on samples that are solid, so that no farther mark reaches them
}

const NO_CEILING = 6e4; // a half holds it

fn pack_layer(layer: Layer) -> vec4u {
    let color = min(layer.color, vec3f(NO_CEILING));
    return vec4u(pack2x16float(color.rg), pack2x16float(vec2f(color.b, layer.through)), pack2x16float(layer.ceiling.rg), pack2x16float(vec2f(layer.ceiling.b, layer.bare)));
}

fn unpack_layer(words: vec4u) -> Layer {
    let both = unpack2x16float(words.y);
    let last = unpack2x16float(words.w);
    return Layer(vec3f(unpack2x16float(words.x), both.x), both.y, vec3f(unpack2x16float(words.z), last.x), last.y);
}

fn layer_at(pixel: vec2u) -> u32 {
    return pixel.y * plan.size.x + pixel.x;
}
