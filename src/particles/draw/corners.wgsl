// needs: particles/draw/appearance particles/draw/shading
// The corners of billboards and of ribbons' segments.

@group(0) @binding(6) var<storage, read> order: array<u32>;
@group(0) @binding(7) var<storage, read> notes: array<u32>;

// Anything thinner is drawn this wide and fainter, so that it does not flicker between pixels.
const LEAST_RADIUS = 1.25;

fn load_entry_of(slot: u32) {
    if EMITTER_ALONE {
        load_entry(ENTRY_ALONE);
    } else {
        load_entry(notes[row_note(emitter_work(), slot)]);
    }
}

fn style_of() -> vec2u {
    let flags = look.additive * ADDS + look.premultiplied * PREMULTIPLIED + select(0u, BLENDS_FRAMES, look.blend_frames);
    return vec2u(flags | (entry.image << 2u) | (look.layer << 8u), bitcast<u32>(look.soft_depth));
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

// A dot as it is drawn: no thinner than a pixel can show, and spread by the lens, with the light
// that it had.
struct Dot {
    radius: vec2f,
    softness: f32,
    light: f32,
}

// Its radii and its softness out of focus. It spreads about as far as it would if each of its points
// became a disc.
fn blurred_dot(own: vec2f, blur: f32) -> vec3f {
    if !HAS_LENS || blur == 0.0 {
        return vec3f(own, look.softness);
    }
    let radius = sqrt(own * (own + blur) + blur * blur);
    let thin = min(own.x, own.y);
    return vec3f(radius, min(look.softness * thin + blur, thin) / min(radius.x, radius.y));
}

// `extra` is half the length of its streak, and `scale` the pixels in a unit.
fn dot_of(own: vec2f, extra: f32, blur: f32, scale: f32) -> Dot {
    let blurred = blurred_dot(own, blur);
    let radius = max(blurred.xy, vec2f(LEAST_RADIUS / scale));
    let softness = max(blurred.z, 1.0 / (min(radius.x, radius.y) * scale));
    let light = own.y * (own.x + extra) * dot_mean(look.softness)
        / (radius.y * (radius.x + extra) * dot_mean(softness));
    return Dot(radius, softness, min(light, 1.0));
}

// `far` says whether it is at the far end, along and across.
fn billboard_corner(body: EmitterBody, particle: Seen, far: vec2<bool>) -> Corner {
    let scale = pixels_per_unit(shot().projection * vec4f(particle.center, 1.0));
    let own = particle.size * look.billboard_size * 0.5;
    if !(scale > 0.0 && min(own.x, own.y) > 0.0 && body.life > 0.0) {
        return hidden();
    }
    let turn = vec2f(cos(particle.angle), sin(particle.angle));
    var along = entry.axes * turn;
    var across = entry.axes * vec2f(-turn.y, turn.x) * shot().upright;
    let streak = seen_from_camera(particle.center, particle.velocity) * min(look.stretch, particle.straight);
    let extra = length(streak) * 0.5;
    if extra > 1e-12 {
        along = normalize(streak);
        across = vec2f(-along.y, along.x);
    }

    let framed = HAS_IMAGES && entry.image != 0u;
    let blur = blur_at(particle.center.z);
    let round = dot_of(own, extra, blur, scale);
    let corner = select(vec2f(-1.0), vec2f(1.0), far);
    let middle = (2.0 * look.kept.xy + look.kept.zw - 1.0) * vec2f(1.0, -1.0);
    let half = select(round.radius, own, framed) * vec2f(1.0, particle.tallness) + vec2f(extra, 0.0);
    let reach = select(corner * half, (middle + corner * look.kept.zw) * half + corner * blur, framed);
    let offset = along * (reach.x - extra) + across * reach.y;
    let clip = shot().projection * vec4f(particle.center.xy + offset, particle.center.z, 1.0);
    if framed {
        return corner_of_image(clip, particle.color, vec3f(corner, particle.center.z), particle);
    }
    return corner_of_dot(clip, particle.color * round.light, vec4f(corner, particle.center.z, round.softness));
}

// How far from its head a ribbon's point is, as a part of its length.
fn ribbon_part(ribbon: Ribbon, point: u32) -> f32 {
    return ribbon.gone + f32(point) * ribbon.segment;
}

fn ribbon_corner(slot: u32, body: EmitterBody, particle: Seen, point: u32, far_side: bool) -> Corner {
    let ribbon = ribbon_of(body);
    if !(ribbon.gone < 1.0 && particle.size.x > 0.0) {
        return hidden();
    }
    let part = ribbon_part(ribbon, point);
    let center = ribbon_point(slot, body, ribbon, f32(point)) + particle.shift;
    let tangent = ribbon_point(slot, body, ribbon, f32(point) - 0.5) - ribbon_point(slot, body, ribbon, f32(point) + 0.5);
    let along = seen_from_camera(center, tangent);
    let scale = max(abs(pixels_per_unit(shot().projection * vec4f(center, 1.0))), 1e-12);

    let framed = HAS_IMAGES && entry.image != 0u && look.textured_ribbons;
    let own = particle.size.x * look.ribbon_width * 0.5 * (1.0 - 0.5 * part);
    let blur = blur_at(center.z);
    let blurred = blurred_dot(vec2f(own), select(blur, 0.0, framed));
    let radius = max(blurred.x, LEAST_RADIUS / scale);
    let side = select(-1.0, 1.0, far_side);
    let offset = vec2f(-along.y, along.x) * (side * (radius + select(0.0, blur, framed)) / max(length(along), 1e-12));
    let clip = shot().projection * vec4f(center.xy + offset, center.z, 1.0);
    let softness = max(blurred.z, 1.0 / (radius * scale));
    let sharp_softness = max(look.softness, 1.0 / max(own * scale, LEAST_RADIUS));
    let color = particle.color * (own / radius * max(1.0 - part, 0.0) * select(1.0, (2.0 - sharp_softness) / (2.0 - softness), HAS_LENS));
    var corner = corner_of_dot(clip, color, vec4f(0.0, side, center.z, softness));
    if framed {
        // Copies are laid down by the particle's age, so they stay where they are on its path.
        let repeats = look.ribbon_pace > 0.0;
        let u = select(1.0 - part, fract(particle.age * look.ribbon_pace) - part * ribbon.span * look.ribbon_pace, repeats);
        corner = corner_of_image(clip, color, vec3f(2.0 * u - 1.0, side, center.z), particle);
        corner.style.x |= select(0u, REPEATS, repeats);
    }
    corner.style.x |= RIBBON;
    return corner;
}
