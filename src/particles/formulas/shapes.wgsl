// needs: particles/formulas/draws
// Places and aims newborn particles, on either processor. source/sample.wgsl is joined with it.

// See mt_births in births.h.
struct EmitterBirths {
    frame: mat4x3f,
    travel: vec3f,
    inherit_velocity: f32,
    velocity: vec3f,
    height: f32,
    extent: vec3f,
    radius: f32,
    direction: vec3f,
    cap: f32,
    speed: vec2f,
    life: vec2f,
    shape: u32,
    hollow: u32,
    outward: u32,
    planar: u32,
    color_count: u32,
    distinct_colors: u32,
    inherit_color: u32,
    source: u32,
    colors: u32, // their line
}

// The values of mote_emitter_shape.
const EMITTER_IN_LINE = 1u;
const EMITTER_IN_BOX = 2u;
const EMITTER_IN_DISC = 3u;
const EMITTER_IN_SPHERE = 4u;
const EMITTER_IN_CONE = 5u;
const EMITTER_FIRST_SOURCE_SHAPE = 6u;

fn emitter_circle(part: f32) -> vec2f {
    let angle = (part - 0.5) * 6.28318531;
    return vec2f(cos(angle), sin(angle));
}

// A direction that is even over the cap of that height about `axis`. The basis is from Duff and
// others, "Building an Orthonormal Basis, Revisited" (2017).
fn emitter_within_cap(axis: vec3f, cap: f32, tilt: f32, turn: f32) -> vec3f {
    let drop = cap * tilt;
    let around = emitter_circle(turn) * sqrt(drop * (2.0 - drop));
    let side = select(1.0, -1.0, axis.z < 0.0);
    let a = -1.0 / (side + axis.z);
    let b = axis.x * axis.y * a;
    let first = vec3f(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x);
    let second = vec3f(b, side + axis.y * axis.y * a, -axis.y);
    return axis * (1.0 - drop) + first * around.x + second * around.y;
}

// The same in the xy plane, within that part of a half turn.
fn emitter_within_fan(axis: vec3f, part: f32, tilt: f32) -> vec3f {
    let by = emitter_circle(0.5 + (tilt - 0.5) * part);
    return vec3f(axis.x * by.x - axis.y * by.y, axis.x * by.y + axis.y * by.x, 0.0);
}

fn emitter_place_in_box(births: EmitterBirths, u: vec3f, face: vec2f) -> vec3f {
    let areas = abs(births.extent.yxx * select(births.extent.zzy, vec3f(1.0, 1.0, 0.0), births.planar != 0u));
    let pick = face.x * (areas.x + areas.y + areas.z);
    let axis = select(select(2u, 1u, pick < areas.x + areas.y), 0u, pick < areas.x);
    let on_face = vec3u(0u, 1u, 2u) == vec3u(select(3u, axis, births.hollow != 0u));
    return select(u - 0.5, vec3f(select(0.5, -0.5, face.y < 0.5)), on_face) * births.extent;
}

fn emitter_place_in_shape(births: EmitterBirths, key: u32) -> vec3f {
    if births.shape < EMITTER_IN_LINE {
        return vec3f();
    }
    let at = EMITTER_DRAW_PLACE;
    let u = vec3f(emitter_draw(key, at), emitter_draw(key, at + 1u), emitter_draw(key, at + 2u));
    let more = vec2f(emitter_draw(key, at + 3u), emitter_draw(key, at + 4u));
    if births.shape == EMITTER_IN_LINE {
        return births.extent * (u.x - 0.5);
    }
    if births.shape == EMITTER_IN_BOX {
        return emitter_place_in_box(births, u, more);
    }
    let hollow = births.hollow != 0u;
    let planar = births.planar != 0u;
    // The largest of three is distributed as a cube root is, and is exact everywhere.
    let deep = max(u.z, max(more.x, more.y));
    if births.shape == EMITTER_IN_SPHERE && !planar {
        return emitter_within_cap(vec3f(0.0, 0.0, 1.0), 2.0, u.x, u.y) * (births.radius * select(deep, 1.0, hollow));
    }
    if births.shape == EMITTER_IN_CONE && planar {
        let across = select(2.0 * u.x - 1.0, select(1.0, -1.0, u.x < 0.5), hollow);
        return vec3f(across * births.radius, births.height, 0.0) * select(sqrt(u.y), u.y, hollow);
    }
    let disc = emitter_circle(u.x) * (births.radius * select(sqrt(u.y), 1.0, hollow));
    if births.shape == EMITTER_IN_CONE {
        return vec3f(disc.x, births.height, disc.y) * select(deep, sqrt(u.y), hollow);
    }
    return select(vec3f(disc.x, 0.0, disc.y), vec3f(disc, 0.0), planar);
}

// The aim of these two is what is outward there.
fn emitter_point_in_shape(births: EmitterBirths, key: u32) -> EmitterSourcePoint {
    let place = emitter_place_in_shape(births, key);
    return EmitterSourcePoint(place, place, vec4f(1.0));
}

fn emitter_point_in_source(births: EmitterBirths, source: u32, id: u32, emitter_key: u32) -> EmitterSourcePoint {
    let point = emitter_source_point(source, id, emitter_key, births.extent);
    let kept = vec3f(1.0, 1.0, f32(births.planar == 0u));
    let aim = select(point.position, point.aim, any(point.aim != vec3f()));
    return EmitterSourcePoint(point.position * kept, aim * kept, point.color);
}

struct EmitterNewborn {
    position: vec3f,
    velocity: vec3f,
    life: f32,
}

fn emitter_launch(births: EmitterBirths, key: u32, point: EmitterSourcePoint) -> EmitterNewborn {
    var axis = births.direction;
    if births.outward != 0u && dot(point.aim, point.aim) > 1e-30 {
        axis = normalize(point.aim);
    }
    let tilt = emitter_draw(key, EMITTER_DRAW_TILT);
    var aim: vec3f;
    if births.planar != 0u {
        aim = emitter_within_fan(axis, births.cap, tilt);
    } else {
        aim = emitter_within_cap(axis, births.cap, tilt, emitter_draw(key, EMITTER_DRAW_TURN));
    }
    let speed = emitter_draw_between(births.speed, key, EMITTER_DRAW_SPEED);
    return EmitterNewborn(
        births.frame * vec4f(point.position, 1.0),
        mat3x3f(births.frame[0], births.frame[1], births.frame[2]) * (aim * speed),
        max(emitter_draw_between(births.life, key, EMITTER_DRAW_LIFE), 1e-20),
    );
}
