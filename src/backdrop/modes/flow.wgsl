// needs: random/counter
// A streak is a window that slides along a streamline. Each vertex finds its own point on the
// line, so nothing is kept between frames.
struct Streak {
    @builtin(position) position: vec4f,
    @location(0) ink: vec4f,
    @location(1) side: f32,
    @location(2) width: f32,
}

const JOINTS = 24.0;
const AREA_EACH = 800.0;

// Shorter than 1 where the flow is nearly still, so that streaks do not kink there.
fn heading(point: vec2f) -> vec2f {
    let flow = backdrop_flow(point) / max(backdrop.speed, 1e-3);
    return flow * inverseSqrt(dot(flow, flow) + 0.04);
}

@vertex
fn streak_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) id: u32) -> Streak {
    if f32(id) * AREA_EACH > backdrop.size.x * backdrop.size.y {
        return Streak();
    }
    let depth = random_unit(random_bits(backdrop.seed, id, 0u, 8u));
    let clock = backdrop.time * (0.07 + 0.06 * depth) + random_unit(random_mix(id));
    let key = random_bits(backdrop.seed, id, u32(clock), 9u);
    let age = fract(clock);
    let along = f32(vertex / 2u) / (JOINTS - 1.0);

    let start = vec2f(random_unit(key), random_unit(random_mix(key)));
    let stride = (360.0 * (age - 0.5) + (120.0 + 160.0 * depth) * (along - 0.5)) / 10.0;
    var point = (start * 1.1 - 0.05) * backdrop.size;
    for (var i = 0; i < 10; i++) {
        point += stride * heading(point + 0.5 * stride * heading(point));
    }

    let ahead = heading(point);
    let width = backdrop.line_width * (0.6 + 1.4 * depth * depth * depth) * (0.4 + 0.6 * along);
    let side = (f32(vertex & 1u) * 2.0 - 1.0) * (0.5 * width + backdrop.pixel);
    let normal = ahead.yx * vec2f(-1.0, 1.0) / max(length(ahead), 1e-6);
    let opacity = along * along * min(16.0 * (1.0 - along), 1.0) * (0.3 + 0.9 * depth) *
                  smoothstep(0.0, 0.25, min(age, 1.0 - age)) * smoothstep(0.2, 0.7, length(ahead));
    let diagonal = (point.x + point.y) / (backdrop.size.x + backdrop.size.y);
    let color = backdrop_palette(1.3 * diagonal - 0.25 + 0.2 * random_unit(key << 8u));
    return Streak(backdrop_clip(point + normal * side), backdrop_ink(color, min(opacity, 1.0)), side,
                  width);
}

@fragment
fn streak_fragment(streak: Streak) -> @location(0) vec4f {
    return streak.ink * backdrop_stroke(streak.side, streak.width);
}
