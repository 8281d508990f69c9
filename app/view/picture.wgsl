// needs: dither/bayer8x8
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

// Its alpha is premultiplied, so this shows it over black. The dither moves no exact level.
@fragment
fn copy(@builtin(position) pixel: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    let noise = (bayer8x8(vec2i(pixel.xy)) - 0.5) * 0.7 / 255.0;
    return vec4f(textureSampleLevel(picture, picture_sampler, uv, 0.0).rgb + noise, 1.0);
}
