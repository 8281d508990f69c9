// needs: backdrop/modes/marks
fn length_fade(span: f32) -> f32 {
    return 1.0 - smoothstep(0.6, 1.0, span / max(backdrop.max_distance, 1e-6));
}

fn twice_area(a: vec2f, b: vec2f) -> f32 {
    return max(abs(a.x * b.y - a.y * b.x), 1e-9);
}

// Of the angle that an edge spans, seen from a particle.
fn cotangent(start: vec2f, end: vec2f, index: u32) -> f32 {
    if index == BACKDROP_NONE {
        return 1e9;
    }
    let eye = backdrop_position(index);
    return dot(start - eye, end - eye) / twice_area(start - eye, end - eye);
}

@vertex
fn triangle_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Mark {
    let own = backdrop_triangles[3u * index + vertex];
    let a = backdrop_position(own);
    let b = backdrop_position(backdrop_triangles[3u * index + (vertex + 1u) % 3u]) - a;
    let c = backdrop_position(backdrop_triangles[3u * index + (vertex + 2u) % 3u]) - a;
    let sides = vec3f(length(b), length(c), distance(b, c));
    // Triangles that are about to flip share their circle, so fading by it hides the flip.
    let diameter = sides.x * sides.y * sides.z / twice_area(b, c);
    let fade = length_fade(max(max(sides.x, sides.y), max(sides.z, 0.85 * diameter)));
    let color = backdrop_particles[own].color;
    return Mark(backdrop_clip(a), backdrop_ink(color, 0.2 * color.a * fade), vec2f(), 0.0);
}

@fragment
fn triangle_fragment(mark: Mark) -> @location(0) vec4f {
    return mark.ink;
}

@vertex
fn edge_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Mark {
    let edge = backdrop_edges[index];
    let start = backdrop_position(edge.start);
    let end = backdrop_position(edge.end);
    let span = max(distance(start, end), 1e-6);
    // The cotangents sum to zero just as the edge flips.
    let firmness = cotangent(start, end, edge.left) + cotangent(start, end, edge.right);
    let opacity = 0.9 * length_fade(span) * smoothstep(0.0, 0.25, firmness);

    let corner = backdrop_corner(vertex);
    let color = backdrop_particles[select(edge.start, edge.end, corner.x > 0.0)].color;
    return line_mark(start, end, corner, backdrop_ink(color, opacity));
}
