// needs: particles/formulas/rounding
// The shapes of colliders, on either processor: where their surfaces are, and how long a particle
// can fly before it may reach one. Whoever joins it declares EMITTER_TURNS, which may be false if
// there is no capsule and no turned box, and EMITTER_STIFF.

// See mt_solid in forces.h.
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

// A particle, at a time within the step.
struct EmitterProbe {
    position: vec3f,
    time: f32,
    velocity: vec3f,
    // Nearer than this to a surface is touching it. Particles are kept half as far out, so that
    // rounding cannot take them through.
    skin: f32,
}

// A surface, where it is nearest.
struct EmitterFace {
    normal: vec3f, // out of the solid
    gap: f32,      // negative in the solid
    velocity: vec3f,
}

// The rest of a leg, from the probe. By the time t the particle has moved by
// velocity t + acceleration e(t), where e(t) is t²/2, or with damping less.
struct EmitterCourse {
    velocity: vec3f,
    time: f32, // to the end of the leg
    acceleration: vec3f,
    lag: f32,  // e(time) / time
    ease: f32, // e(time) / (time²/2)
}

fn emitter_from_center(solid: EmitterSolid, at: EmitterProbe) -> vec3f {
    return at.position - (solid.center + solid.velocity * at.time);
}

fn emitter_radius_at(solid: EmitterSolid, at: EmitterProbe) -> f32 {
    return max(solid.radius + solid.growth * at.time, 1e-15);
}

// `normal` and `growth` point out of the shape, which may be the side that is solid.
fn emitter_face_at(solid: EmitterSolid, distance: f32, normal: vec3f, growth: f32) -> EmitterFace {
    return EmitterFace(normal * solid.side, distance * solid.side, solid.velocity + normal * growth);
}

// Not an index, which would have a GPU keep these in memory.
fn emitter_part(v: vec3f, axis: u32) -> f32 {
    return select(select(v.z, v.y, axis == 1u), v.x, axis == 0u);
}

fn emitter_column(m: mat3x3f, axis: u32) -> vec3f {
    return select(select(m[2], m[1], axis == 1u), m[0], axis == 0u);
}

fn emitter_signs(v: vec3f) -> vec3f {
    return select(vec3f(1.0), vec3f(-1.0), v < vec3f());
}

// How far a vector goes along each of a box's axes.
fn emitter_along_axes(solid: EmitterSolid, at: EmitterProbe, v: vec3f) -> vec3f {
    if !EMITTER_TURNS {
        return v;
    }
    if solid.tilts == 0u {
        return v * solid.axes;
    }
    return v * (solid.axes + solid.turns * at.time);
}

// The face that lies along an axis, or with a `way` of -1 against it.
fn emitter_box_face(solid: EmitterSolid, at: EmitterProbe, axis: u32, way: f32) -> EmitterFace {
    let r = emitter_from_center(solid, at);
    let growth = emitter_part(solid.change, axis);
    let half = emitter_part(solid.vector, axis) + growth * at.time;
    let first = emitter_column(solid.axes, axis) * way;
    if !EMITTER_TURNS || solid.tilts == 0u {
        return emitter_face_at(solid, dot(r, first) - half, first, growth);
    }
    let turn = emitter_column(solid.turns, axis) * way;
    let normal = first + turn * at.time;
    let shrink = inverseSqrt(dot(normal, normal));
    return emitter_face_at(solid, (dot(r, normal) - half) * shrink, normal * shrink, (growth - dot(r, turn)) * shrink);
}

fn emitter_facing_side(solid: EmitterSolid, at: EmitterProbe, axis: u32) -> EmitterFace {
    let signs = emitter_signs(emitter_along_axes(solid, at, emitter_from_center(solid, at)));
    return emitter_box_face(solid, at, axis, emitter_part(signs, axis));
}

// The point inside a round solid that its surface is about: a sphere's centre, or the nearest point
// of a capsule's line.
struct EmitterHeart {
    away: vec3f, // to the particle
    place: f32,  // the particle's, along the line
    velocity: vec3f,
    half: f32,   // where the caps start
    line: vec3f, // a unit vector, or zeros
}

fn emitter_heart(solid: EmitterSolid, at: EmitterProbe) -> EmitterHeart {
    let r = emitter_from_center(solid, at);
    if !emitter_is_capsule(solid) {
        return EmitterHeart(r, 0.0, solid.velocity, 0.0, vec3f());
    }
    let vector = solid.vector + solid.change * at.time;
    let half = max(length(vector), 1e-18);
    let line = vector * (1.0 / half);
    let place = dot(r, line);
    let nearest = clamp(place, -half, half);
    return EmitterHeart(r - line * nearest, place, solid.velocity + solid.change * (nearest / half), half, line);
}

// The part of `v` that the surface curves along.
fn emitter_curving(solid: EmitterSolid, heart: EmitterHeart, v: vec3f) -> vec3f {
    if !emitter_is_capsule(solid) {
        return v;
    }
    return v - heart.line * select(0.0, dot(v, heart.line), abs(heart.place) < heart.half);
}

fn emitter_curving_squared(solid: EmitterSolid, at: EmitterProbe, v: vec3f) -> f32 {
    let part = emitter_curving(solid, emitter_heart(solid, at), v);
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

// At an edge, the side that the particle approaches least, so that it slides from box to box.
fn emitter_box_outside(solid: EmitterSolid, at: EmitterProbe) -> EmitterFace {
    let x = emitter_facing_side(solid, at, 0u);
    let y = emitter_facing_side(solid, at, 1u);
    let z = emitter_facing_side(solid, at, 2u);
    let widest = max(x.gap, max(y.gap, z.gap));
    var best = emitter_better_side(emitter_better_side(x, y, at), z, at);
    best.gap = select(widest, best.gap, widest < at.skin);
    return best;
}

fn emitter_round_face(solid: EmitterSolid, at: EmitterProbe) -> EmitterFace {
    let heart = emitter_heart(solid, at);
    let distance = length(heart.away);
    let any_way = select(solid.axes[1], solid.axes[0], emitter_is_capsule(solid));
    let normal = select(any_way, heart.away * (1.0 / distance), distance > 0.0);
    let gap = distance - emitter_radius_at(solid, at);
    return EmitterFace(normal * solid.side, gap * solid.side, heart.velocity + normal * solid.growth);
}

fn emitter_face(solid: EmitterSolid, index: u32, at: EmitterProbe) -> EmitterFace {
    let r = emitter_from_center(solid, at);
    if solid.shape == EMITTER_PLANE {
        if solid.tilts == 0u {
            return emitter_face_at(solid, dot(r, solid.vector), solid.vector, 0.0);
        }
        let tilted = solid.vector + solid.change * at.time;
        let shrink = 1.0 / length(tilted);
        let normal = tilted * shrink;
        return emitter_face_at(solid, dot(r, normal), normal, -dot(r, solid.change) * shrink);
    }
    if emitter_is_round(solid) {
        return emitter_round_face(solid, at);
    }
    if solid.faces > 1u {
        return emitter_box_face(solid, at, index / 2u, f32(index % 2u) * 2.0 - 1.0);
    }
    return emitter_box_outside(solid, at);
}

// When gap + speed t + acceleration t²/2 first falls to 0.
fn emitter_first_zero(gap: f32, speed: f32, acceleration: f32) -> f32 {
    let discriminant = speed * speed - 2.0 * acceleration * gap;
    if acceleration >= 0.0 && (speed > 0.0 || discriminant <= 0.0) {
        return EMITTER_NEVER;
    }
    let sum = sqrt(max(discriminant, 0.0)) + abs(speed);
    return select(2.0 * gap, sum, speed > 0.0) / max(select(sum, -acceleration, speed > 0.0), 1e-30);
}

// When gap + speed t + pull e(t) + bend t²/2 can first be 0: never too late, and with no damping
// exact. It rests on e(t) being at least t² lag / time, and at most t²/2 and t lag. The last is
// worth trying only where `ease` is below EMITTER_STIFF.
fn emitter_time_to_close(gap: f32, speed: f32, pull: f32, bend: f32, way: EmitterCourse) -> f32 {
    let by_curve = emitter_first_zero(gap, speed, select(pull, pull * way.ease, pull > 0.0) + bend);
    if pull <= 0.0 && way.ease < EMITTER_STIFF {
        return max(emitter_first_zero(gap, speed + pull * way.lag, bend), by_curve);
    }
    return by_curve;
}

fn emitter_gap_to_close(face: EmitterFace, at: EmitterProbe) -> f32 {
    return max(face.gap - at.skin * 0.5, at.skin * 0.125);
}

fn emitter_time_to_plane(face: EmitterFace, at: EmitterProbe, way: EmitterCourse) -> f32 {
    let speed = emitter_speed_away(face, way.velocity);
    return emitter_time_to_close(emitter_gap_to_close(face, at), speed, dot(way.acceleration, face.normal), 0.0, way);
}

// Until the particle is `past` the part of a capsule that it is beside: the middle, or a cap.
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

// By the square of the distance from the heart, with the mean speed at its worst.
fn emitter_time_to_round(solid: EmitterSolid, face: EmitterFace, at: EmitterProbe, way: EmitterCourse) -> f32 {
    let heart = emitter_heart(solid, at);
    let radius = emitter_radius_at(solid, at);
    let distance = length(heart.away);
    let v = emitter_curving(solid, heart, way.velocity - heart.velocity);
    let gain = emitter_curving(solid, heart, way.acceleration) * way.lag;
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
        // That far past the start of a cap, it and the middle are an eighth of a skin apart.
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

// Conservative advancement (Mirtich, 1996): the particle is clear of the face for this long.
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
        // The sweeps take a solid not to turn, which is true within its `give` for only so long.
        let closing = length(way.velocity) + length(way.acceleration) * way.lag + solid.speed;
        time = min(max(sqrt(solid.give / (solid.spin * closing)), face.gap / closing), time);
    }
    return time;
}

// How long a particle that slides on a solid can be taken to be on one plane.
fn emitter_time_on_face(solid: EmitterSolid, at: EmitterProbe, along: vec3f) -> f32 {
    if emitter_is_round(solid) {
        let heart = emitter_heart(solid, at);
        let bend = 0.25 * emitter_radius_at(solid, at);
        let time = bend / max(length(emitter_curving(solid, heart, along)), 1e-20);
        if !emitter_is_capsule(solid) {
            return time;
        }
        let speed = dot(along, heart.line);
        let straight = max(heart.half - heart.place * sign(speed), 0.0);
        return min((straight + 0.25 * bend) / max(abs(speed), 1e-20), time);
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

// How fast a face can come nearer.
fn emitter_speed_of(solid: EmitterSolid, face: EmitterFace) -> f32 {
    if solid.tilts == 0u {
        return solid.speed;
    }
    return solid.speed + 2.0 * length(face.velocity);
}
