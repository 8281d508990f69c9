// needs: color/srgb_to_linear
// Lays a premultiplied picture over a canvas. The blend modes are those of the W3C's "Compositing
// and Blending Level 1".

// As mt_layer_blend. With any later one, the picture takes the place of what is beneath.
const BLEND_ADD = 1u;
const BLEND_SCREEN = 2u;
const BLEND_MULTIPLY = 3u;

// As mt_encoding.
const LINEAR = 0u;
const ENCODED_PAINT = 1u;

struct Laying {
    // The picture's uv: at the canvas's top left, and for each pixel to the right and down.
    origin: vec2f,
    across: vec2f,
    down: vec2f,
    opacity: f32,
    blend: u32,
    decode: u32, // the picture's encoding, if the canvas is linear
    taps: u32,   // along each side of a pixel; 0 if its texels are the pixels
}

@group(0) @binding(0) var<uniform> laying: Laying;
@group(0) @binding(1) var smooth_sampler: sampler;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var beneath: texture_2d<f32>;

fn color_at(pixel: vec2f) -> vec4f {
    if laying.taps == 0u {
        return textureLoad(picture, vec2u(pixel), 0);
    }
    let part = 1.0 / f32(laying.taps);
    var sum = vec4f();
    for (var i = 0u; i < laying.taps * laying.taps; i++) {
        let at = floor(pixel) + (vec2f(vec2u(i % laying.taps, i / laying.taps)) + 0.5) * part;
        let uv = laying.origin + laying.across * at.x + laying.down * at.y;
        sum += textureSampleGrad(picture, smooth_sampler, uv, laying.across * part, laying.down * part);
    }
    return sum * (part * part);
}

fn coverage_at(pixel: vec2f) -> f32 {
    let uv = laying.origin + laying.across * pixel.x + laying.down * pixel.y;
    let pace = sqrt(laying.across * laying.across + laying.down * laying.down);
    let inside = saturate(uv / pace + 0.5) + saturate((1.0 - uv) / pace + 0.5) - 1.0;
    return saturate(inside.x * 1.001) * saturate(inside.y * 1.001);
}

fn decoded(color: vec4f) -> vec4f {
    let alpha = select(1.0, color.a, laying.decode == ENCODED_PAINT && color.a > 0.0);
    let light = srgb_to_linear(min(color.rgb / alpha, vec3f(100.0))) * alpha;
    return select(vec4f(light, color.a), color, laying.decode == LINEAR);
}

@fragment
fn lay(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let share = laying.opacity * coverage_at(position.xy);
    let own = decoded(color_at(position.xy)) * share;
    if laying.blend < BLEND_SCREEN {
        return vec4f(own.rgb, select(own.a, 0.0, laying.blend == BLEND_ADD));
    }
    let under = textureLoad(beneath, vec2u(position.xy), 0);
    let alpha = own.a + under.a - own.a * under.a;
    switch laying.blend {
        case BLEND_SCREEN: {
            return vec4f(own.rgb + under.rgb - saturate(own.rgb) * saturate(under.rgb), alpha);
        }
        case BLEND_MULTIPLY: {
            let alone = own.rgb * saturate(1.0 - under.a) + under.rgb * saturate(1.0 - own.a);
            return vec4f(own.rgb * under.rgb + alone, alpha);
        }
        default: { return own + under * (1.0 - share); }
    }
}
