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
}

const EMITTER_SOLID_LINES = 7u;

fn emitter_solid(number: u32) -> EmitterSolid {
    let line = emitter_motion.solids + number * EMITTER_SOLID_LINES;
    let a = emitter_table[line];
    let b = emitter_floats(line + 1u);
    let c = emitter_floats(line + 2u);
    let d = emitter_floats(line + 3u);
    let e = emitter_floats(line + 4u);
    let f = emitter_table[line + 5u];
    return EmitterSolid(
        bitcast<vec3f>(a.xyz), a.w, b.xyz, b.w, c.xyz, c.w, d.xyz, d.w, e.x, e.y, e.z, e.w,
        f.x, f.y, f.z, bitcast<f32>(f.w), emitter_floats(line + 6u).x,
    );
}

const EMITTER_PLANE = 0u;
const EMITTER_SPHERE = 1u;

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

fn emitter_box_face(solid: EmitterSolid, at: EmitterProbe, normal: vec3f) -> EmitterFace {
    let half = dot(solid.vector + solid.change * at.time, abs(normal));
    let distance = dot(emitter_from_center(solid, at), normal) - half;
    return emitter_face_at(solid, distance, normal, dot(solid.change, abs(normal)));
}

fn emitter_facing_side(solid: EmitterSolid, at: EmitterProbe, axis: u32) -> EmitterFace {
    return emitter_box_face(solid, at, emitter_axis(axis) * emitter_signs(emitter_from_center(solid, at)));
}

fn emitter_keeps_apart(side: EmitterFace, at: EmitterProbe) -> bool {
    return side.gap > at.skin * 0.25;
}

fn emitter_speed_away(face: EmitterFace, velocity: vec3f) -> f32 {
    return dot(velocity - face.velocity, face.normal);
}

fn emitter_box_outside(solid: EmitterSolid, at: EmitterProbe) -> EmitterFace {
    var best = emitter_facing_side(solid, at, 0u);
    var widest = best.gap;
    for (var axis = 1u; axis < 3u; axis++) {
        let side = emitter_facing_side(solid, at, axis);
        let slower = emitter_speed_away(side, at.velocity) > emitter_speed_away(best, at.velocity);
        if select(side.gap > best.gap, slower, emitter_keeps_apart(side, at) && emitter_keeps_apart(best, at)) {
            best = side;
        }
        widest = max(side.gap, widest);
    }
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
    if solid.shape == EMITTER_SPHERE {
        let distance = length(r);
        let normal = select(vec3f(0.0, 1.0, 0.0), r / distance, distance > 0.0);
        return emitter_face_at(solid, distance - emitter_radius_at(solid, at), normal, solid.growth);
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

fn emitter_time_to_sphere(solid: EmitterSolid, face: EmitterFace, at: EmitterProbe, way: EmitterCourse) -> f32 {
    let radius = emitter_radius_at(solid, at);
    let distance = length(emitter_from_center(solid, at));
    let v = way.velocity - solid.velocity;
    let gain = way.acceleration * way.lag;
    let least = max(dot(v, v) + min(2.0 * dot(v, gain), 0.0), 0.0);
    let most = max(dot(v, v), dot(v + gain, v + gain));
    return emitter_time_to_close(
        emitter_gap_to_close(face, at) * (distance + radius) * 0.5,
        distance * dot(v, face.normal) - solid.side * solid.growth * radius,
        distance * dot(way.acceleration, face.normal),
        solid.side * (select(most, least, solid.side > 0.0) - solid.growth * solid.growth),
        way,
    );
}

fn emitter_has_edges(solid: EmitterSolid) -> bool {
    return solid.shape > EMITTER_SPHERE && solid.faces == 1u;
}

fn emitter_time_to_face(solid: EmitterSolid, index: u32, at: EmitterProbe, way: EmitterCourse) -> f32 {
    if !emitter_has_edges(solid) {
        let face = emitter_face(solid, index, at);
        if solid.shape == EMITTER_SPHERE {
            return emitter_time_to_sphere(solid, face, at, way);
        }
        return emitter_time_to_plane(face, at, way);
    }
    var latest = 0.0;
    for (var axis = 0u; axis < 3u; axis++) {
        let side = emitter_facing_side(solid, at, axis);
        if emitter_keeps_apart(side, at) {
            latest = max(emitter_time_to_plane(side, at, way), latest);
        }
    }
    return latest;
}

fn emitter_time_on_face(solid: EmitterSolid, at: EmitterProbe, along: vec3f) -> f32 {
    if solid.shape == EMITTER_SPHERE {
        return 0.25 * emitter_radius_at(solid, at) / max(length(along), 1e-20);
    }
    if !emitter_has_edges(solid) {
        return EMITTER_NEVER;
    }
    let ahead = solid.vector + solid.change * at.time - emitter_from_center(solid, at) * emitter_signs(along);
    let moves = abs(along) > vec3f(1e-20);
    let times = select(vec3f(EMITTER_NEVER), (ahead + 2.0 * at.skin) / abs(along), moves);
    return min(times.x, min(times.y, times.z));
}
