// A quad shader that repeats its sprite.
struct Tile {
    count: vec2f,
}

@fragment
fn tile_fragment(vertex: VertexOutput) -> @location(0) vec4f {
    return engine_shade(vertex, engine_tile(vertex, vertex.engine_uv.zw * vertex.tile_count));
}
