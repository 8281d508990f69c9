// needs: particles/formulas/solids particles/formulas/volumes random/counter
// What the fields whose particles feel each other are given, on either processor. crowd.h says when
// each of their functions is called.

// See mt_crowd in crowd.h.
struct EmitterCrowd {
    plane: vec3f,
    dt: f32,
    gravity: vec3f,
    pace: f32,
    size: f32,
    reach: f32,
    sight: f32,
    weight: f32,
    inset: f32,
    flat: u32,
    passive: u32,
    key: u32,
}

// A particle at the end of its move.
struct EmitterMingler {
    position: vec3f,
    memory: f32, // the `second` that it last finished with; 0 at its birth
    velocity: vec3f,
    id: u32,
}

// A particle as its neighbours see it. Each field has its own use for the two numbers.
struct EmitterMate {
    position: vec3f,
    first: f32,
    velocity: vec3f,
    second: f32,
}

// What is summed over them.
struct EmitterSums {
    a: vec4f,
    b: vec4f,
    c: vec4f,
}

// What they do to it.
struct EmitterNudge {
    kick: vec3f, // to its velocity
    first: f32,
    shift: vec3f, // to its position alone
    second: f32,
}

fn emitter_in_plane(crowd: EmitterCrowd, v: vec3f) -> vec3f {
    return v - crowd.plane * dot(v, crowd.plane);
}

fn emitter_at_most(v: vec3f, most: f32) -> vec3f {
    return v * min(most * inverseSqrt(max(dot(v, v), 1e-30)), 1.0);
}

fn emitter_way_of(v: vec3f) -> vec3f {
    return v * inverseSqrt(max(dot(v, v), 1e-30));
}

// A particle's own, with parts from -1 to 1.
fn emitter_quirk(id: u32) -> vec3f {
    let bits = random_mix(id + 0x9e3779b9u);
    return (vec3f(vec3u(bits >> 22u, bits >> 12u, bits >> 2u) & vec3u(1023u)) - 511.5) / 512.0;
}

// Forces are taken half way through the move, which adds no energy; and `lead` steps later, which
// takes some from whatever vibrates. Gives the seconds from the end of the move to then.
fn emitter_foresight(crowd: EmitterCrowd, lead: f32) -> f32 {
    return lead * crowd.pace - 0.5 * min(crowd.dt, crowd.pace);
}

// The quirk parts particles that are born at one point.
fn emitter_mate_of(crowd: EmitterCrowd, body: EmitterMingler, lead: f32, first: f32, second: f32) -> EmitterMate {
    let ahead = body.position + body.velocity * emitter_foresight(crowd, lead);
    let apart = max(0.002 * crowd.size, 1e-6 * emitter_largest(ahead));
    return EmitterMate(emitter_in_plane(crowd, ahead + emitter_quirk(body.id) * apart), first, body.velocity, second);
}

struct EmitterWall {
    normal: vec3f, // zeros for none
    gap: f32,
    velocity: vec3f,
    grip: f32,
}

// The three nearest that are in sight.
struct EmitterWalls {
    a: EmitterWall,
    b: EmitterWall,
    c: EmitterWall,
}

fn emitter_no_walls(crowd: EmitterCrowd) -> EmitterWalls {
    let none = EmitterWall(vec3f(), crowd.sight, vec3f(), 0.0);
    return EmitterWalls(none, none, none);
}

// Whether the nearest point of the `other` lies on or behind a wall, as that of the next tile does.
fn emitter_hides(crowd: EmitterCrowd, wall: EmitterWall, other: EmitterWall) -> bool {
    let facing = dot(wall.normal, other.normal);
    return facing > 0.05 && wall.gap < other.gap * facing + 0.01 * crowd.sight;
}

// As a hidden wall is no use, it counts as furthest.
fn emitter_remoteness(crowd: EmitterCrowd, wall: EmitterWall, found: EmitterWall) -> f32 {
    return select(wall.gap, 2.0 * crowd.sight, emitter_hides(crowd, found, wall));
}

// Unlike a face, it rounds a box's edges.
fn emitter_wall_of(crowd: EmitterCrowd, solid: EmitterSolid, index: u32, at: EmitterProbe) -> EmitterWall {
    var face = emitter_face(solid, index, at);
    if emitter_has_edges(solid) && face.gap > 0.0 && face.gap < crowd.sight {
        var away = vec3f();
        for (var axis = 0u; axis < 3u; axis++) {
            let side = emitter_facing_side(solid, at, axis);
            away += side.normal * max(side.gap, 0.0);
        }
        face = EmitterFace(emitter_way_of(away), length(away), face.velocity);
    }
    let across = emitter_in_plane(crowd, face.normal);
    let part = length(across);
    let gap = select(crowd.sight, max(face.gap, 0.0) / part, part > 0.2);
    return EmitterWall(across / max(part, 0.2), gap, face.velocity, solid.grip);
}

fn emitter_walls_with(crowd: EmitterCrowd, solid: EmitterSolid, index: u32, position: vec3f, given: EmitterWalls) -> EmitterWalls {
    let found = emitter_wall_of(crowd, solid, index, EmitterProbe(position, crowd.dt, vec3f(), 0.0));
    var walls = given;
    if found.gap < crowd.sight {
        let a = emitter_remoteness(crowd, walls.a, found);
        let b = emitter_remoteness(crowd, walls.b, found);
        let c = emitter_remoteness(crowd, walls.c, found);
        let furthest = max(a, max(b, c));
        let hidden = emitter_hides(crowd, walls.a, found) | emitter_hides(crowd, walls.b, found) | emitter_hides(crowd, walls.c, found);
        if !hidden && found.gap < furthest {
            if a == furthest {
                walls.a = found;
            } else if b == furthest {
                walls.b = found;
            } else {
                walls.c = found;
            }
        }
    }
    return walls;
}

fn emitter_along_wall(wall: EmitterWall, shift: vec3f) -> vec3f {
    return shift - wall.normal * min(dot(shift, wall.normal) + 0.8 * wall.gap, 0.0);
}

fn emitter_part_before(wall: EmitterWall, shift: vec3f) -> f32 {
    let room = 0.9 * wall.gap + 1e-4 * length(shift);
    return room / max(-dot(shift, wall.normal), max(room, 1e-30));
}

// The kick is as if it had acted all through the move. No shift crosses a wall.
fn emitter_nudged(crowd: EmitterCrowd, force: EmitterForce, body: EmitterMingler, nudge: EmitterNudge, walls: EmitterWalls) -> EmitterMingler {
    let part = emitter_force_at(force, body.position);
    let kick = emitter_in_plane(crowd, nudge.kick) * part;
    let wanted = emitter_in_plane(crowd, nudge.shift) * part + kick * (0.5 * crowd.dt);
    let shift = emitter_along_wall(walls.c, emitter_along_wall(walls.b, emitter_along_wall(walls.a, emitter_at_most(wanted, 0.5 * crowd.sight))));
    let clear = min(emitter_part_before(walls.a, shift), min(emitter_part_before(walls.b, shift), emitter_part_before(walls.c, shift)));
    return EmitterMingler(body.position + shift * clear, nudge.second, body.velocity + kick, body.id);
}
