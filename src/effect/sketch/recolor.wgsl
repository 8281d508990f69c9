// needs: particles/draw/palette
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var<uniform> recoloring: array<vec4f, 10>;

fn palette_line(index: u32) -> vec4f {
    return recoloring[index];
}

// The palette runs from the shadows to the highlights.
@fragment
fn recolor(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = max(textureLoad(picture, vec2u(position.xy), 0), vec4f());
    return vec4f(recolored(color.rgb, dot(color.rgb, vec3f(0.3, 0.59, 0.11))), color.a);
}
