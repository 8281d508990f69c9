// What the built-in shader and quad shaders share. The high binding numbers leave the usual ones
// free for a quad shader's own.
struct EngineUniform {
    viewProjection: mat3x3f, // from the world to clip space
    resolution: vec2f,       // in logical pixels
    engine_pixel_ratio: f32,
    engine_page_size: f32,
    engine_is_smooth: u32,
}

@group(0) @binding(100) var<uniform> engineUniform: EngineUniform;
@group(0) @binding(101) var textureArray: texture_2d_array<f32>;
@group(0) @binding(102) var linearSampler: sampler;

override engine_is_srgb = false;

// The corners of a quad, as a triangle strip.
fn engine_corner(index: u32) -> vec2f {
    return vec2f(vec2u(index >> 1u, index & 1u));
}

fn engine_to_clip(axes: vec4f, origin: vec2f, corner: vec2f) -> vec4f {
    let world = origin + axes.xy * corner.x + axes.zw * corner.y;
    return vec4f((engineUniform.viewProjection * vec3f(world, 1.0)).xy, 0.0, 1.0);
}

// The corners of what can be sampled in a rectangle without reaching a neighbour's texels.
fn engine_inset(rect: vec4f) -> vec4f {
    let margin = min(vec2f(0.5 / engineUniform.engine_page_size), 0.5 * rect.zw);
    return vec4f(rect.xy + margin, rect.xy + rect.zw - margin);
}

// An sRGB target encodes what it is given, so it is given linear light.
fn engine_output(color: vec4f) -> vec4f {
    if !engine_is_srgb {
        return color;
    }
    let encoded = color.rgb / max(color.a, 1e-6);
    let curve = pow((max(encoded, vec3f(0.04045)) + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(curve, encoded / 12.92, encoded <= vec3f(0.04045)) * color.a, color.a);
}
