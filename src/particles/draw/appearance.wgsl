// needs: particles/gpu/slots
// What a particle looks like from the camera. The ramps are those of particle.c.

struct Shot {
    to_view: mat4x4f, // from the particles' space
    projection: mat4x4f,
    pixels: vec2f,
    time_offset: f32,
    scale: f32,
    count: u32, // of the slots that may be in use
    trail_head: u32,
    trail_since: f32,
    trail_gap: f32,
    viewport_height: f32,
}

struct Look {
    size: vec2f,
    rotation: vec2f,
    spin: vec2f,
    size_stop_count: u32,
    color_stop_count: u32,
    uv: vec4f,
    kept: vec4f,
    frames: vec2u,
    frame_rate: f32,
    random_frame: u32,
    brightness: f32,
    billboard_size: f32,
    softness: f32,
    stretch: f32,
    ribbon_width: f32,
    soft_depth: f32,
    layer: u32,
    premultiplied: u32,
    key: u32,
    trail_points: u32,
    additive: u32,
    linear_light: u32,
    trail_time: f32,
    roll_speed: f32,
    tallness: f32, // of a frame of the image: its height over its width
    collides: u32,
}

struct Stop {
    color: vec4f,
    color_at: f32,
    size: f32,
    size_at: f32,
}

@group(0) @binding(0) var<uniform> shot: Shot;
@group(0) @binding(1) var<uniform> look: Look;
@group(0) @binding(2) var<uniform> stops: array<Stop, 32>;
@group(0) @binding(3) var<storage, read> bodies: array<EmitterBody>;
@group(0) @binding(4) var<storage, read> tags: array<vec2u>;

struct Particle {
    center: vec3f, // in view space
    size: f32,     // 0 before its birth
    velocity: vec3f,
    age: f32,
    color: vec4f, // premultiplied
    part: f32,    // of its life
    key: u32,
    straight: f32, // seconds since its birth or its last impact
    spun: f32,     // seconds of its spin
}

fn between(low: f32, high: f32, at: f32) -> f32 {
    return select((at - low) / (high - low), 1.0, at >= high);
}

fn size_at(at: f32) -> f32 {
    var size = stops[0].size;
    for (var i = 1u; i < look.size_stop_count && at >= stops[i - 1u].size_at; i++) {
        let before = stops[i - 1u];
        size = mix(before.size, stops[i].size, between(before.size_at, stops[i].size_at, at));
    }
    return size;
}

fn color_at(at: f32) -> vec4f {
    var color = stops[0].color;
    for (var i = 1u; i < look.color_stop_count && at >= stops[i - 1u].color_at; i++) {
        let before = stops[i - 1u];
        color = mix(before.color, stops[i].color, between(before.color_at, stops[i].color_at, at));
    }
    return color;
}

// Colours are given encoded for display.
fn for_target(color: vec3f) -> vec3f {
    if look.linear_light == 0u {
        return color;
    }
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

// Its age at its last impact, and the seconds that it has spun.
fn past_of(slot: u32, body: EmitterBody) -> vec2f {
    if look.collides == 0u {
        return vec2f(0.0, body.age);
    }
    return bitcast<vec2f>(tags[EMITTER_BOUNCED_AND_SPUN * arrayLength(&bodies) + slot]);
}

// Never further back than its last impact, which would be in the solid.
fn center_of(slot: u32, body: EmitterBody) -> vec3f {
    let offset = max(shot.time_offset, past_of(slot, body).x - body.age);
    return (shot.to_view * vec4f(body.position + body.velocity * offset, 1.0)).xyz;
}

fn particle_of(slot: u32, body: EmitterBody) -> Particle {
    let tag = tags[slot];
    let past = past_of(slot, body);
    let key = random_keyed(look.key, tag.x);
    let age = body.age + shot.time_offset;
    let collides = look.collides != 0u;
    let part = select(saturate(age / body.life), select(1.0, past.y, collides), body.life < 0.0);
    let size = emitter_draw_between(look.size, key, EMITTER_DRAW_SIZE) * size_at(part) * shot.scale;
    let color = unpack4x8unorm(tag.y) * color_at(part);
    let turning = select(1.0, saturate(length(body.velocity) / look.roll_speed), collides);
    return Particle(
        center_of(slot, body),
        select(0.0, size, age >= 0.0),
        (shot.to_view * vec4f(body.velocity, 0.0)).xyz,
        age,
        vec4f(for_target(color.rgb) * look.brightness, 1.0) * color.a,
        part,
        key,
        max(age - past.x, 0.0),
        past.y + shot.time_offset * turning,
    );
}

fn pixels_per_unit(clip: vec4f) -> f32 {
    return abs(shot.projection[1].y) * shot.viewport_height * 0.5 / clip.w;
}

// The mean of a dot's brightness over its circle.
fn dot_mean(softness: f32) -> f32 {
    return 1.0 - softness + 0.3 * softness * softness;
}
