@group(0) @binding(0) var<uniform> window_size: vec2f;
@group(0) @binding(1) var glyphs: texture_2d<f32>;
@group(0) @binding(2) var glyphs_sampler: sampler;

struct Corner {
    @builtin(position) place: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn place(@location(0) position: vec2f, @location(1) uv: vec2f,
         @location(2) color: vec4f) -> Corner {
    let across = position / window_size * 2.0 - 1.0;
    return Corner(vec4f(across.x, -across.y, 0.0, 1.0), uv, color);
}

@fragment
fn paint(corner: Corner) -> @location(0) vec4f {
    return corner.color * textureSample(glyphs, glyphs_sampler, corner.uv);
}
