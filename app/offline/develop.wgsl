// Turns what a scene drew, premultiplied and display-encoded, into the pixels of a file.
// needs: color/srgb_to_linear dither/bayer8x8
@group(0) @binding(0) var canvas: texture_2d<f32>;
@group(0) @binding(1) var<uniform> surround: vec4f; // what a sheet's cell fades to

override factor = 1u;        // of supersampling
override straight = false;   // alpha is not premultiplied
override holds_light = false; // added light gets the least alpha that holds it
override dithers = false;
override fades = false;
override was_linear = false; // the scene blended in linear light, and encoded the premultiplied result

const FADE_SHARE = 0.1; // of a cell's side

// The outermost pixels are wholly gone, so that filtering brings nothing in from a neighbour.
fn faded(color: vec4f, pixel: vec2f) -> vec4f {
    let size = vec2f(textureDimensions(canvas) / factor);
    let margin = ceil(size / 128.0);
    let inside = (min(pixel, size - pixel) - margin) / (size * FADE_SHARE);
    let kept = smoothstep(vec2f(0.0), vec2f(1.0), inside);
    return mix(surround, color, kept.x * kept.y);
}

// A NaN is found by its bits, since a compiler may assume that no comparison meets one.
fn sample_of(pixel: vec2f, index: u32, brightest: f32) -> vec4f {
    let texel = textureLoad(canvas, vec2u(pixel) * factor + vec2u(index % factor, index / factor), 0);
    let broken = (bitcast<vec4u>(texel) & vec4u(0x7fffffffu)) > vec4u(0x7f800000u);
    let color = clamp(select(texel, vec4f(), broken), vec4f(), vec4f(vec3f(brightest), 1.0));
    if fades {
        return faded(color, pixel);
    }
    return color;
}

fn with_alpha_for_light(color: vec4f) -> vec4f {
    let light = saturate(max(color.r, max(color.g, color.b)));
    return vec4f(color.rgb, select(color.a, max(color.a, light), holds_light));
}

fn shown_at(pixel: vec2f) -> vec4f {
    var sum = vec4f();
    for (var i = 0u; i < factor * factor; i++) {
        sum += sample_of(pixel, i, 1.0);
    }
    return with_alpha_for_light(sum / f32(factor * factor));
}

// `noise` is from -1 to 1. It stays short of half a level by what a half float may be out, so that
// it never moves an exact level.
fn to_levels(color: vec4f, top: f32, noise: f32) -> vec4u {
    return vec4u(color * top + 0.5 + noise * (0.48 - min(0.25 * color, vec4f(0.125))));
}

fn to_file(color: vec4f, top: f32, noise: f32) -> vec4u {
    let levels = to_levels(color, top, noise);
    if !straight || levels.a == 0u {
        return levels;
    }
    return vec4u(to_levels(saturate(color / color.a), top, noise).rgb, levels.a);
}

// An ordered pattern compresses far better than noise, and at half a level it cannot be seen.
fn dither_at(pixel: vec2f) -> f32 {
    return fract(bayer8x8(vec2i(pixel)) + 0.5) * 2.0 - 63.0 / 64.0;
}

@fragment
fn bytes(@builtin(position) pixel: vec4f) -> @location(0) vec4u {
    return to_file(shown_at(pixel.xy), 255.0, select(0.0, dither_at(pixel.xy), dithers));
}

@fragment
fn words(@builtin(position) pixel: vec4f) -> @location(0) vec4u {
    return to_file(shown_at(pixel.xy), 65535.0, 0.0);
}

// What alpha holds is a colour that covers part of the pixel. What lies above that is added light.
fn to_linear(color: vec4f) -> vec4f {
    let alpha = vec3f(select(color.a, 0.0, was_linear));
    let covering = srgb_to_linear(min(color.rgb, alpha) / max(alpha, vec3f(1e-9))) * alpha;
    return vec4f(covering + srgb_to_linear(max(color.rgb, alpha)) - srgb_to_linear(alpha), color.a);
}

@fragment
fn halves(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    var sum = vec4f();
    for (var i = 0u; i < factor * factor; i++) {
        sum += to_linear(sample_of(pixel.xy, i, 100.0));
    }
    return with_alpha_for_light(sum / f32(factor * factor));
}
