// needs: particles/draw/appearance
// A billboard's image, from one layer of an array.
const HAS_IMAGE = true;

@group(0) @binding(8) var image: texture_2d_array<f32>;
@group(0) @binding(9) var image_sampler: sampler;

fn image_at(uv: vec2f) -> vec4f {
    return textureSample(image, image_sampler, uv, look.layer);
}

fn image_size() -> vec2f {
    return vec2f(textureDimensions(image));
}
