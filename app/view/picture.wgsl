@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

// Its alpha is premultiplied, so this shows it over black.
@fragment
fn copy(@location(0) uv: vec2f) -> @location(0) vec4f {
    return vec4f(textureSampleLevel(picture, picture_sampler, uv, 0.0).rgb, 1.0);
}
