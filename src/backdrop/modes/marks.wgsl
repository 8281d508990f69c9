// Lines and dots.
struct Mark {
    @builtin(position) position: vec4f,
    @location(0) ink: vec4f,
    @location(1) offset: vec2f,
    @location(2) size: f32,
}

// A corner of the quad about a line, for edge_fragment.
fn line_mark(start: vec2f, end: vec2f, corner: vec2f, ink: vec4f) -> Mark {
    let side = corner.y * (0.5 * backdrop.line_width + backdrop.pixel);
    let normal = (end - start).yx * vec2f(-1.0, 1.0) / max(distance(start, end), 1e-6);
    return Mark(backdrop_clip(select(start, end, corner.x > 0.0) + normal * side), ink, vec2f(side), 0.0);
}

@fragment
fn edge_fragment(mark: Mark) -> @location(0) vec4f {
    return mark.ink * backdrop_stroke(mark.offset.x, backdrop.line_width);
}

@vertex
fn dot_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Mark {
    let color = backdrop_particles[index].color;
    let size = backdrop.dot_size * (0.3 + 0.7 * color.a * color.a);
    let offset = backdrop_corner(vertex) * (3.0 * size + backdrop.pixel);
    let bright = mix(color.rgb, vec3f(1.0), 0.35 * color.a * (1.0 - backdrop.light));
    return Mark(backdrop_clip(backdrop_position(index) + offset),
                backdrop_ink(vec4f(bright, sqrt(color.a)), 1.0), offset, size);
}

@fragment
fn dot_fragment(mark: Mark) -> @location(0) vec4f {
    let away = length(mark.offset);
    let halo = saturate(1.0 - away / (3.0 * mark.size + 1e-6));
    let core = backdrop_stroke(away, mark.size) * min(mark.size / backdrop.pixel, 1.0);
    return mark.ink * mix((0.4 - 0.2 * backdrop.light) * halo * halo * halo, 1.0, core);
}
