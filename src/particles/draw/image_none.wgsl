// A billboard with no image is a dot.
const HAS_IMAGE = false;

fn image_at(uv: vec2f) -> vec4f {
    return vec4f(1.0);
}

fn image_size() -> vec2f {
    return vec2f(1.0);
}
