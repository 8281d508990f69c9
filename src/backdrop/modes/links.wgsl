// needs: backdrop/modes/marks
@vertex
fn link_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Mark {
    let link = backdrop_links[index];
    let start = backdrop_position(link.start);
    let end = backdrop_position(link.end);
    let nearness = saturate(1.0 - distance(start, end) / link.reach);
    let corner = backdrop_corner(vertex);
    let color = backdrop_particles[select(link.start, link.end, corner.x > 0.0)].color;
    return line_mark(start, end, corner, backdrop_ink(color, nearness * (1.5 - 0.6 * nearness)));
}

// A dot out of reach gets a line of no length.
@vertex
fn pointer_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Mark {
    let start = backdrop_position(index);
    let nearness = saturate(1.0 - distance(start, backdrop.pointer) / max(backdrop.pointer_radius, 1e-6));
    let color = backdrop_particles[index].color;
    return line_mark(start, select(start, backdrop.pointer, nearness > 0.0), backdrop_corner(vertex),
                     backdrop_ink(vec4f(color.rgb, sqrt(color.a)), nearness * (2.0 - nearness)));
}
