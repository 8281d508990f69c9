// needs: particles/draw/appearance
// Billboards and ribbons. One of the image parts and one of the depth parts is joined with it.

@group(0) @binding(6) var<storage, read> order: array<u32>;
@group(0) @binding(7) var<storage, read> trails: array<f32>;

// Anything thinner is drawn this wide and fainter, so that it does not flicker between pixels.
const LEAST_RADIUS = 1.25;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    @location(1) place: vec4f, // -1 to 1 along and across it, its view z, and its softness
    @location(2) @interpolate(flat) cell: vec4f, // the uv rectangle of its frame
}

fn hidden() -> Corner {
    return Corner(vec4f(0.0, 0.0, 2.0, 1.0), vec4f(), vec4f(), vec4f());
}

// A vector at a point in view space, as the camera sees it.
fn seen_from_camera(center: vec3f, vector: vec3f) -> vec2f {
    return vector.xy - center.xy * select(vector.z / center.z, 0.0, shot.projection[2].w == 0.0);
}

fn frame_cell(particle: Particle) -> vec4f {
    let count = look.frames.x * look.frames.y;
    var frame = particle.age * look.frame_rate;
    if look.random_frame != 0u {
        frame += floor(emitter_draw(particle.key, EMITTER_DRAW_FRAME) * f32(count));
    } else if look.frame_rate == 0.0 {
        frame = min(particle.part * f32(count), f32(count - 1u));
    }
    let index = u32(frame) % count;
    let size = look.uv.zw / vec2f(look.frames);
    return vec4f(look.uv.xy + size * vec2f(vec2u(index % look.frames.x, index / look.frames.x)), size);
}

fn billboard_corner(slot: u32, vertex: u32) -> Corner {
    let body = bodies[slot];
    let particle = particle_of(slot, body);
    let scale = pixels_per_unit(shot.projection * vec4f(particle.center, 1.0));
    let own_radius = particle.size * look.billboard_size * 0.5;
    if !(scale > 0.0 && own_radius > 0.0 && body.life > 0.0) {
        return hidden();
    }
    let radius = select(max(own_radius, LEAST_RADIUS / scale), own_radius, HAS_IMAGE);
    let angle = emitter_draw_between(look.rotation, particle.key, EMITTER_DRAW_ROTATION)
        + emitter_draw_between(look.spin, particle.key, EMITTER_DRAW_SPIN) * particle.spun;
    var along = vec2f(cos(angle), sin(angle));
    let streak = seen_from_camera(particle.center, particle.velocity) * min(look.stretch, particle.straight);
    let extra = length(streak) * 0.5;
    if extra > 1e-12 {
        along = normalize(streak);
    }

    let bit = 1u << (vertex % 6u);
    let corner = select(vec2f(-1.0), vec2f(1.0), (vec2u(0x32u, 0x2cu) & vec2u(bit)) != vec2u());
    let middle = (2.0 * look.kept.xy + look.kept.zw - 1.0) * vec2f(1.0, -1.0);
    let reach = select(corner, middle + corner * look.kept.zw, HAS_IMAGE);
    let across = vec2f(-along.y, along.x) * (reach.y * radius * look.tallness);
    let offset = along * (reach.x * (radius + extra) - extra) + across;
    let clip = shot.projection * vec4f(particle.center.xy + offset, particle.center.z, 1.0);
    if HAS_IMAGE {
        return Corner(clip, particle.color, vec4f(corner, particle.center.z, 0.0), frame_cell(particle));
    }
    let softness = max(look.softness, 1.0 / (radius * scale));
    let light = own_radius * (own_radius + extra) * dot_mean(look.softness)
        / (radius * (radius + extra) * dot_mean(softness));
    return Corner(clip, particle.color * min(light, 1.0), vec4f(corner, particle.center.z, softness), vec4f());
}

@vertex
fn billboard(@builtin(vertex_index) vertex: u32) -> Corner {
    return billboard_corner(order[vertex / 6u], vertex);
}

// For particles that were prepared as splats, and so not listed.
@vertex
fn unlisted_billboard(@builtin(vertex_index) vertex: u32) -> Corner {
    return billboard_corner(vertex / 6u, vertex);
}

fn trail_point(slot: u32, back: u32) -> vec3f {
    let point = (shot.trail_head + min(back, look.trail_points - 1u)) % look.trail_points;
    let at = (slot * look.trail_points + point) * 3u;
    return vec3f(trails[at], trails[at + 1u], trails[at + 2u]);
}

// Where a particle was that many seconds before its last step, in view space.
fn path_at(slot: u32, body: EmitterBody, ago: f32) -> vec3f {
    var newer = vec4f(body.position, 0.0);
    var older = vec4f(trail_point(slot, 0u), shot.trail_since);
    if ago > shot.trail_since {
        let back = floor((ago - shot.trail_since) / shot.trail_gap);
        newer = vec4f(trail_point(slot, u32(back)), shot.trail_since + back * shot.trail_gap);
        older = vec4f(trail_point(slot, u32(back) + 1u), newer.w + shot.trail_gap);
    }
    // Points from before its birth stand for the birth, and those from after its death for that.
    let near = max(newer.w, body.age - abs(body.life));
    let part = saturate((ago - near) / max(min(older.w, body.age) - near, 1e-9));
    let position = select(mix(newer.xyz, older.xyz, part), body.position - body.velocity * ago, ago < 0.0);
    return (shot.to_view * vec4f(position, 1.0)).xyz;
}

// After a death, the ribbon goes on as if its head were being drawn into that point.
@vertex
fn ribbon(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Corner {
    let slot = order[instance];
    let body = bodies[slot];
    let particle = particle_of(slot, body);
    let span = min(look.trail_time, min(particle.age, abs(body.life)));
    let drained = select(0.0, max(particle.age + body.life, 0.0), body.life < 0.0);
    if !(span > drained && particle.size > 0.0) {
        return hidden();
    }
    let gone = drained / span;
    let segment = (1.0 - gone) / f32(look.trail_points - 1u);
    let part = gone + f32(vertex / 2u) * segment;
    let center = path_at(slot, body, part * span - shot.time_offset);
    let tangent = path_at(slot, body, max(part - segment / 2.0, gone) * span - shot.time_offset)
        - path_at(slot, body, min(part + segment / 2.0, 1.0) * span - shot.time_offset);
    let along = seen_from_camera(center, tangent);
    let scale = max(abs(pixels_per_unit(shot.projection * vec4f(center, 1.0))), 1e-12);

    let own_radius = particle.size * look.ribbon_width * 0.5 * (1.0 - 0.5 * part);
    let radius = max(own_radius, LEAST_RADIUS / scale);
    let side = f32(vertex % 2u) * 2.0 - 1.0;
    let offset = vec2f(-along.y, along.x) * (side * radius / max(length(along), 1e-12));
    let softness = max(look.softness, 1.0 / (radius * scale));
    return Corner(
        shot.projection * vec4f(center.xy + offset, center.z, 1.0),
        particle.color * (own_radius / radius * max(1.0 - part, 0.0)),
        vec4f(0.0, side, center.z, softness),
        vec4f(),
    );
}

fn finished(color: vec4f, corner: Corner) -> vec4f {
    let seen = color * visibility(corner.clip.xy, corner.place.z);
    // Added light covers as much as its brightest channel, which keeps the alpha premultiplied.
    return vec4f(seen.rgb, select(seen.a, saturate(max(seen.r, max(seen.g, seen.b))), look.additive != 0u));
}

@fragment
fn soft(corner: Corner) -> @location(0) vec4f {
    let t = saturate((1.0 - length(corner.place.xy)) / corner.place.w);
    return finished(corner.color * (t * t * (3.0 - 2.0 * t)), corner);
}

@fragment
fn textured(corner: Corner) -> @location(0) vec4f {
    // Half a texel in from the cell's edges, so that its neighbours do not bleed in.
    let margin = min(0.5 / image_size(), corner.cell.zw * 0.5);
    let within = (corner.place.xy * vec2f(0.5, -0.5) + 0.5) * corner.cell.zw;
    let texel = image_at(corner.cell.xy + clamp(within, margin, corner.cell.zw - margin));
    let straight = texel.rgb / select(1.0, max(texel.a, 1e-6), look.premultiplied != 0u);
    return finished(corner.color * vec4f(for_target(straight), 1.0) * texel.a, corner);
}
