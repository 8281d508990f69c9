// needs: particles/gpu/flight
// The shapes of colliders. kernel_solids.h has the same, and says how it works.

struct EmitterSolid {
    center: vec3f,
    shape: u32,
    vector: vec3f,
    radius: f32,
    velocity: vec3f,
    growth: f32,
    change: vec3f,
    side: f32,
    bounce: f32,
    slide: f32,
    rub: f32,
    grip: f32,
    kill: u32,
    faces: u32,
    tilts: u32,
    speed: f32,
    label: f32,
    spin: f32,
    give: f32,
    axes: mat3x3f,
    turns: mat3x3f,
}

const EMITTER_SOLID_LINES = 12u;

// From its lines, which all hold floats but for the last word of the first and three of the sixth.
fn emitter_solid_from(a: vec4u, b: vec4u, c: vec4u, d: vec4u, e: vec4u, f: vec4u, g: vec4u) -> EmitterSolid {
    let size = bitcast<vec4f>(b);
    let moves = bitcast<vec4f>(c);
    let changes = bitcast<vec4f>(d);
    let feel = bitcast<vec4f>(e);
    let more = bitcast<vec4f>(g);
    return EmitterSolid(
        bitcast<vec3f>(a.xyz), a.w, size.xyz, size.w, moves.xyz, moves.w, changes.xyz, changes.w,
        feel.x, feel.y, feel.z, feel.w, f.x, f.y, f.z, bitcast<f32>(f.w), more.x, more.y, more.z,
        mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0), mat3x3f(),
    );
}

fn emitter_axes_from(a: vec4f, b: vec4f, c: vec4f) -> mat3x3f {
    return mat3x3f(vec3f(a.w, b.xy), vec3f(b.zw, c.x), c.yzw);
}

fn emitter_turns_from(a: vec4f, b: vec4f, c: vec4f) -> mat3x3f {
    return mat3x3f(a.xyz, vec3f(a.w, b.xy), vec3f(b.zw, c.x));
}

fn emitter_own_solid(number: u32) -> EmitterSolid {
    let line = emitter_motion.solids + number * EMITTER_SOLID_LINES;
    var solid = emitter_solid_from(
        emitter_table[line], emitter_table[line + 1u], emitter_table[line + 2u], emitter_table[line + 3u],
        emitter_table[line + 4u], emitter_table[line + 5u], emitter_table[line + 6u],
    );
    if EMITTER_TURNS {
        solid.axes = emitter_axes_from(emitter_floats(line + 6u), emitter_floats(line + 7u), emitter_floats(line + 8u));
        solid.turns = emitter_turns_from(emitter_floats(line + 9u), emitter_floats(line + 10u), emitter_floats(line + 11u));
    }
    return solid;
}

const EMITTER_PLANE = 0u;
const EMITTER_SPHERE = 1u;
const EMITTER_BOX = 2u;
const EMITTER_CAPSULE = 3u;

fn emitter_is_capsule(solid: EmitterSolid) -> bool {
    return EMITTER_TURNS && solid.shape == EMITTER_CAPSULE;
}

fn emitter_is_round(solid: EmitterSolid) -> bool {
    return solid.shape == EMITTER_SPHERE || emitter_is_capsule(solid);
}

struct EmitterProbe {
    position: vec3f,
    time: f32,
    velocity: vec3f,
    skin: f32,
}

struct EmitterFace {
    normal: vec3f,
    gap: f32,
    velocity: vec3f,
}

struct EmitterCourse {
    velocity: vec3f,
    time: f32,
    acceleration: vec3f,
    lag: f32,
}

fn emitter_from_center(solid: EmitterSolid, at: EmitterProbe) -> vec3f {
    return at.position - (solid.center + solid.velocity * at.time);
}

fn emitter_radius_at(solid: EmitterSolid, at: EmitterProbe) -> f32 {
    return max(solid.radius + solid.growth * at.time, 1e-15);
}

fn emitter_face_at(solid: EmitterSolid, distance: f32, normal: vec3f, growth: f32) -> EmitterFace {
    return EmitterFace(normal * solid.side, distance * solid.side, solid.velocity + normal * growth);
}

fn emitter_axis(axis: u32) -> vec3f {
    return select(vec3f(), vec3f(1.0), vec3u(axis) == vec3u(0u, 1u, 2u));
}

fn emitter_signs(v: vec3f) -> vec3f {
    return select(vec3f(1.0), vec3f(-1.0), v < vec3f());
}

// How far a vector goes along each of a box's axes.
fn emitter_along_axes(solid: EmitterSolid, at: EmitterProbe, v: vec3f) -> vec3f {
    if !EMITTER_TURNS {
        return v;
    }
    return v * (solid.axes + solid.turns * at.time);
}

// `way` is one of its own axes, or the opposite.
fn emitter_box_face(solid: EmitterSolid, at: EmitterProbe, way: vec3f) -> EmitterFace {
    let r = emitter_from_center(solid, at);
    let half = dot(solid.vector + solid.change * at.time, abs(way));
    let growth = dot(solid.change, abs(way));
    if !EMITTER_TURNS {
        return emitter_face_at(solid, dot(r, way) - half, way, growth);
    }
    let turn = solid.turns * way;
    let normal = solid.axes * way + turn * at.time;
    let shrink = select(1.0, inverseSqrt(dot(normal, normal)), solid.tilts != 0u);
    return emitter_face_at(solid, (dot(r, normal) - half) * shrink, normal * shrink, (growth - dot(r, turn)) * shrink);
}

fn emitter_facing_side(solid: EmitterSolid, at: EmitterProbe, axis: u32) -> EmitterFace {
    let signs = emitter_signs(emitter_along_axes(solid, at, emitter_from_center(solid, at)));
    return emitter_box_face(solid, at, emitter_axis(axis) * signs);
}

struct EmitterHeart {
    away: vec3f,
    place: f32,
    velocity: vec3f,
    half: f32,
    line: vec3f,
}

// A sphere's `vector` is zero, so it is a capsule with no middle.
fn emitter_heart(solid: EmitterSolid, at: EmitterProbe) -> EmitterHeart {
    let r = emitter_from_center(solid, at);
    if !EMITTER_TURNS {
        return EmitterHeart(r, 0.0, solid.velocity, 0.0, vec3f());
    }
    let vector = solid.vector + solid.change * at.time;
    let half = max(length(vector), 1e-18);
    let line = vector / half;
    let place = dot(r, line);
    let nearest = clamp(place, -half, half);
    return EmitterHeart(r - line * nearest, place, solid.velocity + solid.change * (nearest / half), half, line);
}

fn emitter_curving(heart: EmitterHeart, v: vec3f) -> vec3f {
    return select(v, v - heart.line * dot(v, heart.line), EMITTER_TURNS && abs(heart.place) < heart.half);
}

fn emitter_curving_squared(solid: EmitterSolid, at: EmitterProbe, v: vec3f) -> f32 {
    let part = emitter_curving(emitter_heart(solid, at), v);
    return dot(part, part);
}

fn emitter_keeps_apart(side: EmitterFace, at: EmitterProbe) -> bool {
    return side.gap > at.skin * 0.25;
}

fn emitter_speed_away(face: EmitterFace, velocity: vec3f) -> f32 {
    return dot(velocity - face.velocity, face.normal);
}

fn emitter_better_side(best: EmitterFace, side: EmitterFace, at: EmitterProbe) -> EmitterFace {
    let slower = emitter_speed_away(side, at.velocity) > emitter_speed_away(best, at.velocity);
    let better = select(side.gap > best.gap, slower, emitter_keeps_apart(side, at) & emitter_keeps_apart(best, at));
    return EmitterFace(
        select(best.normal, side.normal, better),
        select(best.gap, side.gap, better),
        select(best.velocity, side.velocity, better),
    );
}

fn emitter_box_outside(solid: EmitterSolid, at: EmitterProbe) -> EmitterFace {
    let x = emitter_facing_side(solid, at, 0u);
    let y = emitter_facing_side(solid, at, 1u);
    let z = emitter_facing_side(solid, at, 2u);
    let widest = max(x.gap, max(y.gap, z.gap));
    var best = emitter_better_side(emitter_better_side(x, y, at), z, at);
    best.gap = select(widest, best.gap, widest < at.skin);
    return best;
}

fn emitter_face(solid: EmitterSolid, index: u32, at: EmitterProbe) -> EmitterFace {
    let r = emitter_from_center(solid, at);
    if solid.shape == EMITTER_PLANE {
        let tilted = solid.vector + solid.change * at.time;
        let shrink = 1.0 / length(tilted);
        let normal = tilted * shrink;
        return emitter_face_at(solid, dot(r, normal), normal, -dot(r, solid.change) * shrink);
    }
    if emitter_is_round(solid) {
        let heart = emitter_heart(solid, at);
        let distance = length(heart.away);
        let any_way = select(solid.axes[1], solid.axes[0], emitter_is_capsule(solid));
        let normal = select(any_way, heart.away / distance, distance > 0.0);
        let gap = distance - emitter_radius_at(solid, at);
        return EmitterFace(normal * solid.side, gap * solid.side, heart.velocity + normal * solid.growth);
    }
    if solid.faces > 1u {
        return emitter_box_face(solid, at, emitter_axis(index / 2u) * (f32(index % 2u) * 2.0 - 1.0));
    }
    return emitter_box_outside(solid, at);
}

fn emitter_first_zero(gap: f32, speed: f32, acceleration: f32) -> f32 {
    let discriminant = speed * speed - 2.0 * acceleration * gap;
    if acceleration >= 0.0 && (speed > 0.0 || discriminant <= 0.0) {
        return EMITTER_NEVER;
    }
    let sum = sqrt(max(discriminant, 0.0)) + abs(speed);
    return select(2.0 * gap, sum, speed > 0.0) / max(select(sum, -acceleration, speed > 0.0), 1e-30);
}

fn emitter_time_to_close(gap: f32, speed: f32, pull: f32, bend: f32, way: EmitterCourse) -> f32 {
    if pull > 0.0 {
        return emitter_first_zero(gap, speed, pull * (2.0 * way.lag / way.time) + bend);
    }
    return max(emitter_first_zero(gap, speed + pull * way.lag, bend), emitter_first_zero(gap, speed, pull + bend));
}

fn emitter_gap_to_close(face: EmitterFace, at: EmitterProbe) -> f32 {
    return max(face.gap - at.skin * 0.5, at.skin * 0.125);
}

fn emitter_time_to_plane(face: EmitterFace, at: EmitterProbe, way: EmitterCourse) -> f32 {
    let speed = emitter_speed_away(face, way.velocity);
    return emitter_time_to_close(emitter_gap_to_close(face, at), speed, dot(way.acceleration, face.normal), 0.0, way);
}

fn emitter_time_beside(heart: EmitterHeart, past: f32, way: EmitterCourse) -> f32 {
    let outward = heart.line * select(1.0, -1.0, heart.place < 0.0);
    let speed = dot(way.velocity - heart.velocity, outward);
    let pull = dot(way.acceleration, outward);
    let place = abs(heart.place);
    let middle = place < heart.half;
    let inward = emitter_time_to_close(place + select(-heart.half, heart.half, middle) + past, speed, pull, 0.0, way);
    let out = emitter_time_to_close(heart.half - place + past, -speed, -pull, 0.0, way);
    return select(inward, min(inward, out), middle);
}

fn emitter_time_to_round(solid: EmitterSolid, face: EmitterFace, at: EmitterProbe, way: EmitterCourse) -> f32 {
    let heart = emitter_heart(solid, at);
    let radius = emitter_radius_at(solid, at);
    let distance = length(heart.away);
    let v = emitter_curving(heart, way.velocity - heart.velocity);
    let gain = emitter_curving(heart, way.acceleration) * way.lag;
    let least = max(dot(v, v) + min(2.0 * dot(v, gain), 0.0), 0.0);
    let most = max(dot(v, v), dot(v + gain, v + gain));
    let time = emitter_time_to_close(
        emitter_gap_to_close(face, at) * (distance + radius) * 0.5,
        distance * dot(v, face.normal) - solid.side * solid.growth * radius,
        distance * dot(way.acceleration, face.normal),
        solid.side * (select(most, least, solid.side > 0.0) - solid.growth * solid.growth),
        way,
    );
    if emitter_is_capsule(solid) {
        return min(emitter_time_beside(heart, 0.5 * sqrt(at.skin * radius), way), time);
    }
    return time;
}

fn emitter_has_edges(solid: EmitterSolid) -> bool {
    return solid.shape == EMITTER_BOX && solid.faces == 1u;
}

fn emitter_time_to_side(solid: EmitterSolid, axis: u32, at: EmitterProbe, way: EmitterCourse) -> f32 {
    let side = emitter_facing_side(solid, at, axis);
    return select(0.0, emitter_time_to_plane(side, at, way), emitter_keeps_apart(side, at));
}

// `face` is from emitter_face.
fn emitter_time_to_face(solid: EmitterSolid, face: EmitterFace, at: EmitterProbe, way: EmitterCourse) -> f32 {
    var time: f32;
    if emitter_is_round(solid) {
        time = emitter_time_to_round(solid, face, at, way);
    } else if emitter_has_edges(solid) {
        time = max(emitter_time_to_side(solid, 0u, at, way), emitter_time_to_side(solid, 1u, at, way));
        time = max(emitter_time_to_side(solid, 2u, at, way), time);
    } else {
        time = emitter_time_to_plane(face, at, way);
    }
    if EMITTER_TURNS && solid.spin > 0.0 {
        let closing = length(way.velocity) + length(way.acceleration) * way.lag + solid.speed;
        time = min(max(sqrt(solid.give / (solid.spin * closing)), face.gap / closing), time);
    }
    return time;
}

fn emitter_time_on_face(solid: EmitterSolid, at: EmitterProbe, along: vec3f) -> f32 {
    if emitter_is_round(solid) {
        let heart = emitter_heart(solid, at);
        let bend = 0.25 * emitter_radius_at(solid, at);
        let time = bend / max(length(emitter_curving(heart, along)), 1e-20);
        let speed = dot(along, heart.line);
        let straight = max(heart.half - heart.place * sign(speed), 0.0);
        return select(time, min((straight + 0.25 * bend) / max(abs(speed), 1e-20), time), emitter_is_capsule(solid));
    }
    if !emitter_has_edges(solid) {
        return EMITTER_NEVER;
    }
    let speeds = emitter_along_axes(solid, at, along);
    let places = emitter_along_axes(solid, at, emitter_from_center(solid, at));
    let ahead = solid.vector + solid.change * at.time - places * emitter_signs(speeds);
    let moves = abs(speeds) > vec3f(1e-20);
    let times = select(vec3f(EMITTER_NEVER), (ahead + 2.0 * at.skin) / abs(speeds), moves);
    return min(times.x, min(times.y, times.z));
}
