// needs: post/look color/linear_to_srgb color/tonemap_aces color/tonemap_reinhard random/counter
struct PostFrame {
    grain_key: u32,
    linear_output: u32,
    dither: f32,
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

@fragment
fn finish(@builtin(position) pixel: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    var color = tap(picture, uv);
    if look.aberration > 0.0 {
        let shift = (uv - 0.5) * (2.0 * look.aberration / length(vec2f(textureDimensions(picture))));
        color.r = tap(picture, uv - shift).r;
        color.b = tap(picture, uv + shift).b;
    }
    var light = light_of(color.rgb);
    if look.bloom > 0.0 {
        light += blurred(glow, uv, 0.5) * look.bloom;
    }
    let outward = length(uv - 0.5) * 1.4142136;
    light = tone_mapped(light * look.exposure) * (1.0 - look.vignette * smoothstep(0.3, 1.0, outward));

    // Grain, like film's, is strongest in the middle tones.
    var shown = linear_to_srgb(light);
    let middle = sqrt(saturate(shown) * saturate(1.0 - shown));
    shown += middle * (0.5 * look.grain * noise_at(pixel.xy / look.pixel_ratio, frame.grain_key));
    shown = max(shown + frame.dither * noise_at(pixel.xy, 0u), vec3f(0.0));
    let alpha = saturate(max(color.a, brightest(shown)));
    return vec4f(select(shown, srgb_to_linear(shown), frame.linear_output != 0u), alpha);
}
