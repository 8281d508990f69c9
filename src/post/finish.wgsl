// needs: post/look color/linear_to_srgb color/tonemap_aces color/tonemap_reinhard random/counter
struct PostFrame {
    grain_key: u32,
    linear_output: u32,
    dither: f32,
    alpha_for_light: f32, // 0 where a later pass gives it
}

@group(0) @binding(2) var<uniform> frame: PostFrame;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var glow: texture_2d<f32>;

fn tone_mapped(light: vec3f) -> vec3f {
    switch look.tone_map {
        case 1u: { return tonemap_aces(light); }
        case 2u: { return tonemap_reinhard(light); }
        case 3u: {
            let peak = brightest(light);
            return 1.0 - exp(-light - 0.06 * peak * peak / (1.0 + peak));
        }
        default: { return light; }
    }
}

// From -1 to 1.
fn noise_at(pixel: vec2f, key: u32) -> f32 {
    return random_unit(random_keyed(key, u32(pixel.x) + (u32(pixel.y) << 16u))) * 2.0 - 1.0;
}

// The picture, filtered over its sound texels alone: even at a weight of 0, a NaN would spread.
fn sound_tap(uv: vec2f) -> vec4f {
    let size = vec2f(textureDimensions(picture));
    let place = uv * size - 0.5;
    var sum = vec4f();
    var weights = vec4f(1e-30);
    for (var i = 0u; i < 4u; i++) {
        let corner = floor(place) + vec2f(vec2u(i & 1u, i >> 1u));
        let texel = textureLoad(picture, vec2u(clamp(corner, vec2f(), size - 1.0)), 0);
        let near = 1.0 - abs(corner - place);
        let weight = select(vec4f(near.x * near.y + 1e-7), vec4f(), broken(texel));
        sum += select(texel, vec4f(), broken(texel)) * weight;
        weights += weight;
    }
    return sum / weights;
}

// An overflow is as bright as can be, and a NaN is nothing.
fn mended(texel: vec4f) -> vec4f {
    let overflowed = bitcast<vec4u>(texel) <= vec4u(0x7f800000u);
    return select(texel, select(vec4f(), vec4f(60000.0), overflowed), broken(texel));
}

fn color_at(uv: vec2f) -> vec4f {
    let size = vec2f(textureDimensions(picture));
    let place = uv * size;
    let own = textureLoad(picture, vec2u(min(place, size - 1.0)), 0);
    var color = mended(own);
    if any(abs(fract(place) - 0.5) > vec2f(0.01)) {
        color = select(sound_tap(uv), color, broken(own)); // the pass is of another size
    }
    if look.aberration > 0.0 {
        let shift = (uv - 0.5) * (2.0 * look.aberration / length(size));
        color.r = sound_tap(uv - shift).r;
        color.b = sound_tap(uv + shift).b;
    }
    return color;
}

// `shown` is encoded for display.
fn written(shown: vec3f, coverage: f32, pixel: vec2f) -> vec4f {
    let color = max(shown + frame.dither * noise_at(pixel, 0u), vec3f(0.0));
    let alpha = saturate(max(coverage, brightest(color) * frame.alpha_for_light));
    if frame.linear_output != 0u {
        return vec4f(srgb_to_linear(color), alpha);
    }
    return vec4f(color, alpha);
}

@fragment
fn finish(@builtin(position) pixel: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    let color = color_at(uv);
    var light = light_of(color.rgb);
    if look.bloom > 0.0 {
        light += blurred(glow, uv, 0.5) * look.bloom;
    }
    let outward = length(uv - 0.5) * 1.4142136;
    light = tone_mapped(light * look.exposure) * (1.0 - look.vignette * smoothstep(0.3, 1.0, outward));

    // Grain, like film's, is strongest in the middle tones.
    let shown = linear_to_srgb(light);
    let middle = sqrt(saturate(shown) * saturate(1.0 - shown));
    return written(shown + middle * (0.5 * look.grain * noise_at(pixel.xy / look.pixel_ratio, frame.grain_key)), color.a, pixel.xy);
}

// The same where the settings change nothing, and the pass has the picture's size.
@fragment
fn pass_on(@builtin(position) pixel: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    let color = mended(textureLoad(picture, vec2u(uv * vec2f(textureDimensions(picture))), 0));
    return written(clamp(color.rgb, vec3f(), vec3f(100.0)), color.a, pixel.xy);
}
