// needs: particles/draw/appearance
// A billboard's image, from a 2D texture.
const HAS_IMAGE = true;

@group(0) @binding(8) var image: texture_2d<f32>;
@group(0) @binding(9) var image_sampler: sampler;

fn image_at(uv: vec2f) -> vec4f {
    return textureSample(image, image_sampler, uv);
}

fn image_size() -> vec2f {
    return vec2f(textureDimensions(image));
}
