// Before each closing brace, quad_shader.c adds a line for each member of the per-sprite struct.
struct InstanceData {
    @location(0) engine_axes: vec4f,
    @location(1) engine_origin: vec2f,
    @location(2) engine_tint: vec4f,
    @location(3) atlasIndex: u32,
    @location(4) uvOffsetAndScale: vec4f,
    @location(5) engine_bounds: vec4f,
}

struct VertexOutput {
    @builtin(position) engine_clip_position: vec4f,
    @location(0) engine_uv: vec4f,
    @location(1) @interpolate(flat) engine_tint: vec4f,
    @location(2) @interpolate(flat) engine_atlasIndex: u32,
    @location(3) @interpolate(flat) engine_rect: vec4f,
    @location(4) @interpolate(flat) engine_bounds: vec4f,
}

fn engine_pass_data(instance: InstanceData, out: ptr<function, VertexOutput>) {
}
