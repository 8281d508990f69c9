// needs: noise/fbm3
// What test_written.c runs both as C and in the machine.

const WEIGHTS = array(0.5, 1.5, -2.0, 3.0, 0.25, 8.0);
const MOST_STEPS = 9u;

struct Settings {
    frame: mat3x3f,
    range: vec2f,
    turns: u32,
    flips: bool,
}

struct Walker {
    place: vec3f,
    steps: u32,
    done: bool,
    trail: array<vec2f, 2>,
}

@group(1) @binding(0) var<storage> goals: array<vec4f>;

fn walk(settings: Settings, walker: ptr<function, Walker>, pace: f32, bits: vec4u) -> vec4f {
    var swapped = settings.range;
    for (var i = 0u; i < settings.turns; i++) {
        swapped = swapped.yx;
        walker.place = settings.frame * walker.place + goals[i].xyz;
    }
    while !walker.done {
        walker.trail[walker.steps % 2u] = walker.place.xy;
        walker.steps++;
        if walker.steps >= MOST_STEPS {
            return vec4f(-1.0);
        }
        walker.place += (goals[bits.x % 4u].xyz - walker.place) * pace;
        walker.done = length(walker.place - goals[bits.x % 4u].xyz) < 1.0;
    }
    if settings.flips {
        return vec4f(swapped, WEIGHTS[bits.y % 7u], fbm3(walker.place, 2u));
    }
    return vec4f();
}
