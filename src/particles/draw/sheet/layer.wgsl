// needs: particles/draw/sheet/plan
// What blended marks do to the colour behind a pixel: min(color + through * behind, ceiling). The
// ceiling is for a target that cuts light off at 1 after each particle, as quads would find it.

struct Layer {
    color: vec3f,
    through: f32,
    ceiling: vec3f,
}

const NO_CEILING = 6e4; // a half holds it

fn pack_layer(layer: Layer) -> vec4u {
    let color = min(layer.color, vec3f(NO_CEILING));
    return vec4u(pack2x16float(color.rg), pack2x16float(vec2f(color.b, layer.through)), pack2x16float(layer.ceiling.rg), pack2x16float(layer.ceiling.bb));
}

fn unpack_layer(words: vec4u) -> Layer {
    let both = unpack2x16float(words.y);
    return Layer(vec3f(unpack2x16float(words.x), both.x), both.y, vec3f(unpack2x16float(words.z), unpack2x16float(words.w).x));
}

fn layer_at(pixel: vec2u) -> u32 {
    return pixel.y * plan.size.x + pixel.x;
}
