// needs: backdrop/gpu/shared random/counter
// The same motion as drift.c.
struct Run {
    first_step: u32,
    last_step: u32,
    scatters: u32,
    click_speed: f32,
    stretch: vec2f,
    pointer_force: f32,
    ring_force: f32,
    total: u32,     // with the added particles
    first_new: u32, // the first of four that a click adds
}

@group(0) @binding(2) var<uniform> run: Run;
@group(0) @binding(3) var<storage, read_write> own_velocities: array<vec2f>;

const DT = 1.0 / 60.0;

fn wave(turns: vec2f) -> vec2f {
    let t = 1.0 - 2.0 * fract(turns);
    let parabola = 4.0 * t * (1.0 - abs(t));
    return parabola * (0.775 + 0.225 * abs(parabola));
}

fn chance(id: u32, purpose: u32) -> f32 {
    return random_unit(random_bits(backdrop.seed, id, 0u, purpose));
}

fn eddies(point: vec2f, step: u32, k: u32, size: vec2f) -> vec2f {
    let frequency = (floor(backdrop.size / size) + 1.0) / (2.0 * backdrop.size);
    let phase = random_bits(backdrop.seed, k, 0u, 5u) / 8u + (k + 1u) * 0x50000000u + step * (700001u + 270001u * k);
    let strength = backdrop.speed * wave(vec2f(random_unit(phase))).x / length(frequency);
    return strength * vec2f(frequency.y, -frequency.x) * wave(point * frequency) * wave(point * frequency + 0.25).yx;
}

fn current(point: vec2f, step: u32) -> vec2f {
    return eddies(point, step, 0u, vec2f(1100.0, 620.0)) + eddies(point, step, 1u, vec2f(610.0, 1000.0)) +
           eddies(point, step, 2u, vec2f(390.0, 370.0));
}

fn push(offset: vec2f, radius: f32) -> vec2f {
    let away = length(offset);
    return select(vec2f(), offset * (1.0 - away / radius) / away, away < radius && away > 1e-3);
}

@compute @workgroup_size(64)
fn drift(@builtin(global_invocation_id) invocation: vec3u) {
    let id = item_index(invocation);
    if id >= run.total {
        return;
    }
    let size = backdrop.size;
    let depth = chance(id, 3u);
    let own_speed = backdrop.speed * (0.2 + 0.4 * depth);
    var point = particles[id].position * run.stretch;
    var own = own_velocities[id];
    if run.scatters != 0u {
        point = size * vec2f(chance(id, 0u), chance(id, 1u));
        own = own_speed * wave(chance(id, 2u) + vec2f(0.25, 0.0));
    }
    if run.first_new == BACKDROP_NONE {
        own += f32(id < backdrop.count) * run.click_speed * push(point - backdrop.click, backdrop.click_radius);
    } else if id - run.first_new < 4u {
        point = clamp(backdrop.click, vec2f(), size);
        own = 0.25 * run.click_speed * wave((f32(id - run.first_new) + chance(id, 2u)) / 4.0 + vec2f(0.25, 0.0));
    }

    for (var step = run.first_step; step < run.last_step; step++) {
        own += backdrop.speed * select(vec2f(-1e-6), vec2f(1e-6), (vec2u(id) & vec2u(1u, 2u)) != vec2u());
        let speed = length(own) + 1e-6;
        own *= select(0.0, 1.0 + (own_speed / speed - 1.0) * 1.2 * DT, speed > 1.001e-6);
        own -= run.pointer_force * DT * push(point - backdrop.pointer, backdrop.pointer_radius);
        own += run.ring_force * DT * push(point - backdrop.pointer, 0.75 * backdrop.pointer_radius);
        point += (own + current(point, step)) * DT;
        own = select(select(own, abs(own), point < vec2f()), -abs(own), point > size);
        point = clamp(select(abs(point), 2.0 * size - point, point > size), vec2f(), size);
    }

    let diagonal = (point.x + point.y) / (size.x + size.y);
    let color = backdrop_palette(1.3 * diagonal - 0.3 + 0.3 * chance(id, 4u));
    own_velocities[id] = own;
    particles[id] = BackdropParticle(point, own + current(point, run.last_step),
                                     vec4f(color.rgb, color.a * (0.4 + 0.6 * depth)));
}
