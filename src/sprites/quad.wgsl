// What a quad shader can call. The names without `engine_` are those of the Toodle engine.
// needs: sprites/view
@group(0) @binding(103) var nearestSampler: sampler;

fn default_vertex_shader(index: u32, instance_index: u32, instance: InstanceData) -> VertexOutput {
    let corner = engine_corner(index);
    let rect = instance.uvOffsetAndScale;
    var out: VertexOutput;
    out.engine_clip_position = engine_to_clip(instance.engine_axes, instance.engine_origin, corner);
    out.engine_uv = vec4f(rect.xy + corner * rect.zw, corner);
    out.engine_tint = instance.engine_tint;
    out.engine_atlasIndex = instance.atlasIndex;
    out.engine_rect = rect;
    out.engine_bounds = instance.engine_bounds;
    engine_pass_data(instance, &out);
    return out;
}

@vertex
fn engine_vertex(@builtin(vertex_index) index: u32, instance: InstanceData) -> VertexOutput {
    return default_vertex_shader(index, 0u, instance);
}

// The sprite's colour at `uv`, which runs from 0 to 1 across it; past that, its edge repeats.
// Where it was cropped, that edge is transparent.
fn engine_sample(vertex: VertexOutput, filtering: sampler, uv: vec2f) -> vec4f {
    let limits = engine_inset(vertex.engine_bounds);
    let at = min(max(vertex.engine_rect.xy + uv * vertex.engine_rect.zw, limits.xy), limits.zw);
    let color = textureSampleLevel(textureArray, filtering, at, vertex.engine_atlasIndex, 0.0);
    return select(vec4f(0.0), color, all(vertex.engine_bounds.zw > vec2f(0.0)));
}

// The same with the sprite repeating, filtered as its atlas is, across the joins too.
fn engine_tile(vertex: VertexOutput, uv: vec2f) -> vec4f {
    if engineUniform.engine_is_smooth == 0u {
        return engine_sample(vertex, nearestSampler, fract(uv));
    }
    let size = vertex.engine_rect.zw * engineUniform.engine_page_size;
    let at = uv * size - 0.5;
    let low = fract((floor(at) + 0.5) / size);
    let high = fract((floor(at) + 1.5) / size);
    let share = fract(at);
    let top = mix(engine_sample(vertex, nearestSampler, low),
                  engine_sample(vertex, nearestSampler, vec2f(high.x, low.y)), share.x);
    let bottom = mix(engine_sample(vertex, nearestSampler, vec2f(low.x, high.y)),
                     engine_sample(vertex, nearestSampler, high), share.x);
    return mix(top, bottom, share.y);
}

// Tints a colour, and makes it ready for the target.
fn engine_shade(vertex: VertexOutput, color: vec4f) -> vec4f {
    return engine_output(color * vertex.engine_tint);
}

fn default_fragment_shader(vertex: VertexOutput, filtering: sampler) -> vec4f {
    // A vertex function may point engine_uv anywhere on the page. Only near the sprite is it kept
    // from bleeding.
    let at = vertex.engine_uv.xy;
    let offset = at - vertex.engine_rect.xy;
    let texel = 1.0 / engineUniform.engine_page_size;
    if any(offset < vec2f(-texel)) || any(offset > vertex.engine_rect.zw + texel) {
        let color = textureSampleLevel(textureArray, filtering, at, vertex.engine_atlasIndex, 0.0);
        return engine_shade(vertex, color);
    }
    return engine_shade(vertex, engine_sample(vertex, filtering, offset / vertex.engine_rect.zw));
}
