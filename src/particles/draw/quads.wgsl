// needs: particles/draw/appearance
// Billboards and ribbons. A table, one of the depth parts, and the images that images.c writes are
// joined with it.

@group(0) @binding(6) var<storage, read> order: array<u32>;
@group(0) @binding(7) var<storage, read> notes: array<u32>;

// Anything thinner is drawn this wide and fainter, so that it does not flicker between pixels.
const LEAST_RADIUS = 1.25;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    // -1 to 1 along and across it, its view z, and its softness. For an image, the last is from 0 to
    // -1, as the next frame takes over.
    @location(1) place: vec4f,
    @location(2) @interpolate(flat) cell: vec4f, // the uv rectangle of its frame
    @location(3) @interpolate(flat) style: vec4u, // as style_of gives it; and the next frame's uv
}

// What a fragment needs of the look: flags, the image's slot and its layer; and the soft depth.
const ADDS = 1u;
const PREMULTIPLIED = 2u;
const BLENDS_FRAMES = 0x1000000u;
const REPEATS = 0x2000000u; // only a ribbon's own corners have this

// With one of these flags the particle's slot takes the place of the soft depth, and its own colour
// that of the cell. Its `color` then has how far along a ribbon it is, or -1; and in alpha, its fade.
const SHADED = 0x40000000u;
const LOOP_CUT = 0x80000000u;

fn style_of() -> vec2u {
    let flags = look.additive * ADDS + look.premultiplied * PREMULTIPLIED + select(0u, BLENDS_FRAMES, look.blend_frames);
    return vec2u(flags | (entry.image << 2u) | (look.layer << 8u), bitcast<u32>(look.soft_depth));
}

// Readies a corner for a fragment that must run its program.
fn for_program(corner: Corner, slot: u32, particle: Seen, along: f32) -> Corner {
    let flags = select(0u, SHADED, is_shaded()) | select(0u, LOOP_CUT, a_loop_was_cut());
    if flags == 0u {
        return corner;
    }
    let fade = corner.color.a / max(particle.color.a, 1e-30);
    return Corner(corner.clip, vec4f(along, 0.0, 0.0, fade), corner.place, particle.own_color, vec4u(corner.style.x | flags, slot, corner.style.zw));
}

fn hidden() -> Corner {
    return Corner(vec4f(0.0, 0.0, 2.0, 1.0), vec4f(), vec4f(), vec4f(), vec4u());
}

// A vector at a point in view space, as the camera sees it.
fn seen_from_camera(center: vec3f, vector: vec3f) -> vec2f {
    return vector.xy - center.xy * select(vector.z / center.z, 0.0, shot().projection[2].w == 0.0);
}

// Its place in the flipbook, in frames. One that blends is at the last only when it dies.
fn frame_of(particle: Seen) -> f32 {
    let count = f32(look.frames.x * look.frames.y);
    let played = particle.age * look.frame_rate;
    if look.random_frame != 0u {
        return played + floor(emitter_draw(particle.key, EMITTER_DRAW_FRAME) * count);
    }
    return select(played, min(particle.part * (count - f32(look.blend_frames)), count - 1.0), look.frame_rate == 0.0);
}

fn frame_cell(frame: u32) -> vec4f {
    let index = frame % (look.frames.x * look.frames.y);
    let size = look.uv.zw / vec2f(look.frames);
    return vec4f(look.uv.xy + size * vec2f(vec2u(index % look.frames.x, index / look.frames.x)), size);
}

fn corner_of_dot(clip: vec4f, color: vec4f, place: vec4f) -> Corner {
    return Corner(clip, color, place, vec4f(), vec4u(style_of(), 0u, 0u));
}

fn corner_of_image(clip: vec4f, color: vec4f, place: vec3f, particle: Seen) -> Corner {
    let frame = frame_of(particle);
    let next = bitcast<vec2u>(frame_cell(u32(frame) + 1u).xy);
    let blend = select(0.0, fract(frame), look.blend_frames);
    return Corner(clip, color, vec4f(place, -blend), frame_cell(u32(frame)), vec4u(style_of(), next));
}

// Whether a vertex of two triangles is at the far end, along and across.
fn far_ends(vertex: u32) -> vec2<bool> {
    return (vec2u(0x32u, 0x2cu) & vec2u(1u << (vertex % 6u))) != vec2u();
}

fn billboard_corner(slot: u32, body: EmitterBody, particle: Seen, vertex: u32) -> Corner {
    let scale = pixels_per_unit(shot().projection * vec4f(particle.center, 1.0));
    let own = particle.size * look.billboard_size * 0.5;
    if !(scale > 0.0 && min(own.x, own.y) > 0.0 && body.life > 0.0) {
        return hidden();
    }
    let has_image = HAS_IMAGES && entry.image != 0u;
    let radius = select(max(own, vec2f(LEAST_RADIUS / scale)), own, has_image);
    let turn = vec2f(cos(particle.angle), sin(particle.angle));
    var along = entry.axes * turn;
    var across = entry.axes * vec2f(-turn.y, turn.x) * shot().upright;
    let streak = seen_from_camera(particle.center, particle.velocity) * min(look.stretch, particle.straight);
    let extra = length(streak) * 0.5;
    if extra > 1e-12 {
        along = normalize(streak);
        across = vec2f(-along.y, along.x);
    }

    let corner = select(vec2f(-1.0), vec2f(1.0), far_ends(vertex));
    let middle = (2.0 * look.kept.xy + look.kept.zw - 1.0) * vec2f(1.0, -1.0);
    let reach = select(corner, middle + corner * look.kept.zw, has_image);
    let offset = along * (reach.x * (radius.x + extra) - extra) + across * (reach.y * radius.y * particle.tallness);
    let clip = shot().projection * vec4f(particle.center.xy + offset, particle.center.z, 1.0);
    if has_image {
        let framed = corner_of_image(clip, particle.color, vec3f(corner, particle.center.z), particle);
        return for_program(framed, slot, particle, -1.0);
    }
    let softness = max(look.softness, 1.0 / (min(radius.x, radius.y) * scale));
    let light = own.y * (own.x + extra) * dot_mean(look.softness)
        / (radius.y * (radius.x + extra) * dot_mean(softness));
    let round = corner_of_dot(clip, particle.color * min(light, 1.0), vec4f(corner, particle.center.z, softness));
    return for_program(round, slot, particle, -1.0);
}

fn ribbon_corner(slot: u32, body: EmitterBody, particle: Seen, point: u32, far_side: bool) -> Corner {
    let ribbon = ribbon_of(body);
    if !(ribbon.gone < 1.0 && particle.size.x > 0.0) {
        return hidden();
    }
    let part = ribbon.gone + f32(point) * ribbon.segment;
    let center = ribbon_point(slot, body, ribbon, f32(point)) + particle.shift;
    let tangent = ribbon_point(slot, body, ribbon, f32(point) - 0.5) - ribbon_point(slot, body, ribbon, f32(point) + 0.5);
    let along = seen_from_camera(center, tangent);
    let scale = max(abs(pixels_per_unit(shot().projection * vec4f(center, 1.0))), 1e-12);

    let own_radius = particle.size.x * look.ribbon_width * 0.5 * (1.0 - 0.5 * part);
    let radius = max(own_radius, LEAST_RADIUS / scale);
    let side = select(-1.0, 1.0, far_side);
    let offset = vec2f(-along.y, along.x) * (side * radius / max(length(along), 1e-12));
    let clip = shot().projection * vec4f(center.xy + offset, center.z, 1.0);
    let color = particle.color * (own_radius / radius * max(1.0 - part, 0.0));
    var corner = corner_of_dot(clip, color, vec4f(0.0, side, center.z, max(look.softness, 1.0 / (radius * scale))));
    if HAS_IMAGES && entry.image != 0u && look.textured_ribbons {
        // Copies are laid down by the particle's age, so they stay where they are on its path.
        let repeats = look.ribbon_pace > 0.0;
        let u = select(1.0 - part, fract(particle.age * look.ribbon_pace) - part * ribbon.span * look.ribbon_pace, repeats);
        corner = corner_of_image(clip, color, vec3f(2.0 * u - 1.0, side, center.z), particle);
        corner.style.x |= select(0u, REPEATS, repeats);
    }
    return for_program(corner, slot, particle, part);
}

fn load_entry_of(slot: u32) {
    if EMITTER_ALONE {
        load_entry(ENTRY_ALONE);
    } else {
        load_entry(notes[emitter_work().more.w + slot / EMITTER_PAGE]);
    }
}

fn billboard_of(slot: u32, vertex: u32) -> Corner {
    load_entry_of(slot);
    let body = emitter_bodies[slot];
    return billboard_corner(slot, body, particle_of(slot, body), vertex);
}

@vertex
fn billboard(@builtin(vertex_index) vertex: u32) -> Corner {
    return billboard_of(order[vertex / 6u], vertex);
}

// For particles that were prepared as splats, and so not listed.
@vertex
fn unlisted_billboard(@builtin(vertex_index) vertex: u32) -> Corner {
    return billboard_of(emitter_seat_at(ENTRY_ALONE).first_page * EMITTER_PAGE + vertex / 6u, vertex);
}

@vertex
fn billboard_or_segment(@builtin(vertex_index) vertex: u32) -> Corner {
    let bits = slot_bits(emitter_work());
    let slot = order[vertex / 6u] & ((1u << bits) - 1u);
    let segment = order[vertex / 6u] >> bits;
    load_entry_of(slot);
    let body = emitter_bodies[slot];
    let particle = particle_of(slot, body);
    if segment == 0u {
        return billboard_corner(slot, body, particle, vertex);
    }
    return ribbon_corner(slot, body, particle, segment - u32(!far_ends(vertex).x), far_ends(vertex).y);
}

@vertex
fn strip(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Corner {
    let slot = order[instance];
    load_entry_of(slot);
    let body = emitter_bodies[slot];
    return ribbon_corner(slot, body, particle_of(slot, body), vertex / 2u, vertex % 2u == 1u);
}

fn dot_alpha(corner: Corner) -> f32 {
    let t = saturate((1.0 - length(corner.place.xy)) / corner.place.w);
    return t * t * (3.0 - 2.0 * t);
}

// Its alpha is not premultiplied. `slopes` are those of `within`.
fn texel_at(style: u32, cell: vec4f, within: vec2f, slopes: mat2x2f) -> vec4f {
    let scaled = mat2x2f(slopes[0] * cell.zw, slopes[1] * cell.zw);
    let texel = image_at((style >> 2u) & 63u, cell, within, scaled, (style >> 8u) & 0xffffu);
    return vec4f(texel.rgb / select(1.0, max(texel.a, 1e-6), (style & PREMULTIPLIED) != 0u), texel.a);
}

// A corner's image: with `lit` as premultiplied light, and otherwise as a program sees it.
fn image_of(corner: Corner, style: u32, cell: vec4f, place: vec2f, slopes: mat2x2f, lit: bool) -> vec4f {
    var within = vec2f(select(place.x, fract(place.x), (corner.style.x & REPEATS) != 0u), place.y);
    if (style & BLENDS_FRAMES) != 0u {
        // A small particle reads coarser levels, whose texels reach further past the cell's edge.
        let margin = min(max(abs(slopes[0]), abs(slopes[1])), vec2f(0.5));
        within = clamp(within, margin, 1.0 - margin);
    }
    var sum = vec4f();
    var frame = cell;
    var weight = 1.0 + corner.place.w;
    for (var left = 1 + i32(corner.place.w < 0.0); left > 0; left--) {
        let texel = texel_at(style, frame, within, slopes);
        let share = (texel.a + select(1e-12, 0.0, lit)) * weight; // a clear texel keeps its colour
        sum += vec4f(select(texel.rgb, for_target(texel.rgb), lit), 1.0) * share;
        frame = vec4f(bitcast<vec2f>(corner.style.zw), cell.zw);
        weight = -corner.place.w;
    }
    return vec4f(sum.rgb / select(sum.a, 1.0, lit), sum.a);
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
    if HAS_IMAGES && corner.place.w <= 0.0 {
        sprite = image_of(corner, corner.style.x, frame_cell(u32(frame_of(particle))), within, slopes, false);
    }
    var color = corner.cell * sprite;
    if (corner.style.x & SHADED) != 0u {
        color = shaded(corner.cell, vec2f(select(corner.color.r, within.x, corner.color.r < -0.5), within.y), sprite);
    }
    return light_of(color) * (corner.color.a * visibility(corner.clip.xy, corner.place.z, look.soft_depth));
}

fn shade(corner: Corner, style: vec2u) -> vec4f {
    let within = corner.place.xy * vec2f(0.5, -0.5) + 0.5;
    let slopes = mat2x2f(dpdx(within), dpdy(within));
    if HAS_PROGRAMS && corner.style.x >= SHADED {
        return shade_by_program(corner, within, slopes);
    }
    var color = corner.color * dot_alpha(corner);
    if HAS_IMAGES && corner.place.w <= 0.0 {
        color = corner.color * image_of(corner, style.x, corner.cell, within, slopes, true);
    }
    return color * visibility(corner.clip.xy, corner.place.z, bitcast<f32>(style.y));
}

// Half a texel in from the cell's edges, so that its neighbours do not bleed in.
fn place_in_cell(cell: vec4f, within: vec2f, size: vec2u) -> vec2f {
    let margin = min(0.5 / vec2f(size), cell.zw * 0.5);
    return cell.xy + clamp(within * cell.zw, margin, cell.zw - margin);
}

// One emitter's style is a uniform, and its corners then carry less.
fn style_at(corner: Corner) -> vec2u {
    if EMITTER_ALONE {
        load_entry(ENTRY_ALONE);
        return style_of();
    }
    return corner.style.xy;
}

// Where all is added light, it covers as much as its brightest channel, which keeps the alpha
// premultiplied.
@fragment
fn added(corner: Corner) -> @location(0) vec4f {
    let light = shade(corner, style_at(corner)).rgb;
    return vec4f(light, saturate(max(light.r, max(light.g, light.b))));
}

// Among blended particles, it covers nothing.
@fragment
fn blended(corner: Corner) -> @location(0) vec4f {
    let style = style_at(corner);
    let color = shade(corner, style);
    return vec4f(color.rgb, select(color.a, 0.0, (style.x & ADDS) != 0u));
}
