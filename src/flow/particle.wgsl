// needs: flow/clock compute/splat/deposit
// A particle is two words. One holds 22 bits of x and the heading's top 10; the other 22 bits of
// y, the heading's last 2, and 8 of age in steps.
struct Particle {
    position: vec2u,
    heading: u32,
    age: u32,
}

// One buffer's share of the particles.
struct FlowChunk {
    first: u32,
    count: u32,
}

@group(0) @binding(2) var<uniform> ahead: f32;
@group(1) @binding(0) var<uniform> chunk: FlowChunk;

const FLOW_UNIT = 2097152.0; // steps of position in one unit of clip space

fn unpack_particle(words: vec2u) -> Particle {
    let heading = ((words.x & 1023u) << 2u) | ((words.y >> 8u) & 3u);
    return Particle(words >> vec2u(10u), heading, words.y & 255u);
}

fn pack_particle(p: Particle) -> vec2u {
    return (p.position << vec2u(10u)) | vec2u(p.heading >> 2u, ((p.heading & 3u) << 8u) | p.age);
}

fn clip_position(p: Particle) -> vec2f {
    return vec2f(p.position) / FLOW_UNIT - 1.0;
}

fn direction(p: Particle) -> vec2f {
    // From -pi to pi, where sine and cosine are exact enough.
    let angle = f32(p.heading) * (6.2831853 / 4096.0) - 3.14159265;
    return -vec2f(cos(angle), sin(angle));
}

fn dot_radius() -> f32 {
    return settings.radius * splat_view.pixel_ratio;
}

// Auto keeps the mean light of a pixel, before the roll-off, at about 0.3 or less.
fn dot_exposure() -> f32 {
    let radius = dot_radius();
    let crowding = settings.count * radius * radius / (splat_view.size.x * splat_view.size.y);
    return select(settings.exposure, 0.4 / max(crowding, 0.4), settings.exposure < 0.0);
}

// Without, a crowd's kernel is shorter.
override fades = true;

override has_palette = false;

fn light_toward(along: vec2f, half: f32) -> vec3f {
    if !has_palette {
        return vec3f(along * half + half, 1.8 * half);
    }
    let place = saturate(0.5 + dot(along, vec2f(0.4, 0.3))) * settings.palette[0].a;
    return mix(settings.palette[u32(place)], settings.palette[min(u32(place) + 1u, 7u)], fract(place)).rgb * (1.8 * half);
}

struct Dot {
    centre: vec2f, // in device pixels
    light: vec3f,
}

fn particle_dot(p: Particle, exposure: f32) -> Dot {
    let along = direction(p);
    let clip = clip_position(p) + along * (settings.speed * ahead);
    let fade = select(1.0, saturate((f32(p.age) + ahead * 60.0 + 1e-3) / settings.fade_steps), fades);
    let half = 0.25 * exposure * fade;
    let middle = 0.5 * splat_view.size;
    return Dot(clip * vec2f(middle.x, -middle.y) + middle, light_toward(along, half));
}
