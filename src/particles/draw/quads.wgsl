// needs: particles/draw/corners
// Billboards and ribbons as triangles. A table is joined with it.

// With one of these flags the particle's slot takes the place of the soft depth, and its own colour
// that of the cell. Its `color` then has how far along a ribbon it is, or -1; and in alpha, its fade.
const SHADED = 0x40000000u;
const LOOP_CUT = 0x80000000u;

// Readies a corner for a fragment that must run its program.
fn for_program(corner: Corner, slot: u32, particle: Seen, along: f32) -> Corner {
    let flags = select(0u, SHADED, is_shaded()) | select(0u, LOOP_CUT, a_loop_was_cut());
    if flags == 0u {
        return corner;
    }
    let fade = corner.color.a / max(particle.color.a, 1e-30);
    return Corner(corner.clip, vec4f(along, 0.0, 0.0, fade), corner.place, particle.own_color, vec4u(corner.style.x | flags, slot, corner.style.zw));
}

fn ribbon_vertex(slot: u32, body: EmitterBody, particle: Seen, point: u32, far_side: bool) -> Corner {
    let corner = ribbon_corner(slot, body, particle, point, far_side);
    return for_program(corner, slot, particle, ribbon_part(ribbon_of(body), point));
}

fn quad_vertex(slot: u32, segment: u32, vertex: u32) -> Corner {
    load_entry_of(slot);
    let body = emitter_bodies[slot];
    let particle = particle_of(slot, body);
    if segment == 0u {
        return for_program(billboard_corner(body, particle, far_ends(vertex)), slot, particle, -1.0);
    }
    return ribbon_vertex(slot, body, particle, segment - u32(!far_ends(vertex).x), far_ends(vertex).y);
}

@vertex
fn billboard(@builtin(vertex_index) vertex: u32) -> Corner {
    return quad_vertex(listed(order[vertex / 6u]).slot, 0u, vertex);
}

@vertex
fn billboard_or_segment(@builtin(vertex_index) vertex: u32) -> Corner {
    let item = listed(order[vertex / 6u]);
    return quad_vertex(item.slot, item.segment, vertex);
}

@vertex
fn strip(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Corner {
    let slot = order[instance];
    load_entry_of(slot);
    let body = emitter_bodies[slot];
    return ribbon_vertex(slot, body, particle_of(slot, body), vertex / 2u, vertex % 2u == 1u);
}

fn shade_by_program(corner: Corner, within: vec2f, slopes: mat2x2f) -> vec4f {
    let slot = corner.style.y;
    load_entry_of(slot);
    if (corner.style.x & LOOP_CUT) != 0u {
        _ = particle_of(slot, emitter_bodies[slot]); // a vertex cannot report it
        report_loop();
    }
    let particle = particle_of(slot, emitter_bodies[slot]);
    var sprite = vec4f(1.0, 1.0, 1.0, dot_alpha(corner));
    if has_image(corner) {
        sprite = image_of(corner, corner.style.x, frame_cell(u32(frame_of(particle))), within, slopes, false);
    }
    var color = in_palette(corner.cell, particle.key) * sprite;
    if (corner.style.x & SHADED) != 0u {
        color = in_palette(shaded(corner.cell, vec2f(select(corner.color.r, within.x, corner.color.r < -0.5), within.y), sprite), particle.key);
    }
    return light_of(color) * (corner.color.a * visibility(corner.clip.xy, corner.place.z, look.soft_depth));
}

fn shade(corner: Corner, style: vec2u) -> vec4f {
    let within = within_frame(corner.place.xy);
    let slopes = mat2x2f(dpdx(within), dpdy(within));
    if HAS_PROGRAMS && corner.style.x >= SHADED {
        return shade_by_program(corner, within, slopes);
    }
    return shade_plainly(corner, style, slopes);
}

// One emitter's style is a uniform, and its corners then carry less.
fn style_at(corner: Corner) -> vec2u {
    if EMITTER_ALONE {
        load_entry(ENTRY_ALONE);
        return style_of();
    }
    return corner.style.xy;
}

@fragment
fn added(corner: Corner) -> @location(0) vec4f {
    return as_light(shade(corner, style_at(corner)).rgb);
}

@fragment
fn blended(corner: Corner) -> @location(0) vec4f {
    let style = style_at(corner);
    return among_blended(shade(corner, style), style.x);
}
