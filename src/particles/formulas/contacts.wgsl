// needs: particles/model/leg particles/formulas/solids
// What one solid does to a particle, on either processor. Whoever joins it walks through the solids,
// and declares EMITTER_MEETS_WORLD.

// After this many rounds, a particle waits where it is for the next leg.
const EMITTER_MOST_ROUNDS = 32u;
const EMITTER_MOST_HAULS = 16u; // more, to end inside a container

// One that gets nowhere in this many is wedged, and stops bouncing.
const EMITTER_MOST_STALLS = 4u;

// A particle that is this many skins inside a solid did not get there by rounding.
const EMITTER_DEEP = 8.0;

const EMITTER_FLUSH = 0.999999; // a cosine
const EMITTER_FIRST_OBSTACLE = 16u;

// A rebound that would last under 1/60 s is rest. An impact is as hard as a fall of 1/30 s.
const EMITTER_REST_RATE = 120.0;
const EMITTER_IMPACT_RATE = 30.0;

struct EmitterMover {
    at: EmitterProbe,
    push: vec3f,
    damping: f32,
    contact: vec3f,
    hit_time: f32,
    normal: vec3f,
    collider: f32,
    impact: vec3f,
    left: f32,  // seconds of the leg
    still: f32, // the seconds of spin that it lost
    touched: bool,
    hit: bool,
    killed: bool,
}

// What a particle lies on, for one round.
struct EmitterRest {
    normal: vec3f, // of the last face; zeros for none
    rub: f32,
    earlier_normal: vec3f,
    grip: f32,
    unheld: vec3f,       // the acceleration, with friction
    turning: f32,        // the part of its spin that it keeps
    acceleration: vec3f, // with the faces' push too
    longest: f32,        // seconds for which all this holds
    carried: vec3f,      // the velocity of the face that bears it
    sphere: u32,         // the number, from 1, of the solid that bears it, if that is round
    passing: u32,        // a bit for each solid that passes over it; the world's share one
    hauled: bool,        // back into a container by its tangent plane, perhaps not far enough
}

fn emitter_on_nothing(m: EmitterMover) -> EmitterRest {
    let acceleration = m.push - m.at.velocity * m.damping;
    return EmitterRest(vec3f(), 0.0, vec3f(), 0.0, acceleration, 1.0, acceleration, m.left, vec3f(), 0u, 0u, false);
}

fn emitter_is_worlds(number: u32) -> bool {
    return EMITTER_MEETS_WORLD && number >= EMITTER_FIRST_OBSTACLE;
}

// Moves `v` within the plane of `normal`, until it no longer goes into the `other` face.
fn emitter_along_crease(v: vec3f, normal: vec3f, other: vec3f) -> vec3f {
    let across = other - normal * dot(other, normal);
    let into = dot(v, other);
    let squared = dot(across, across);
    return v + across * select(0.0, -into / squared, into < 0.0 && squared > 1e-6);
}

// What is left of `v` on a face, and beside the earlier ones.
fn emitter_confined(v: vec3f, normal: vec3f, on: EmitterRest) -> vec3f {
    let level = v - normal * dot(v, normal);
    if all(on.normal == vec3f()) {
        return level;
    }
    let left = emitter_along_crease(emitter_along_crease(level, normal, on.normal), normal, on.earlier_normal);
    return select(left, vec3f(), dot(left, on.normal) < -1e-5 * length(v));
}

// How hard a particle that moves with a face is pressed onto it.
fn emitter_weight_on(face: EmitterFace, m: EmitterMover) -> f32 {
    return -dot(m.push - face.velocity * m.damping, face.normal);
}

fn emitter_lay(
    number: u32,
    solid: EmitterSolid,
    face: EmitterFace,
    along: vec3f,
    at: EmitterProbe,
    roll_speed: f32,
    on: ptr<function, EmitterRest>,
) {
    // Tiles that lie flush are one face.
    if emitter_is_worlds(number) && dot((*on).normal, face.normal) >= EMITTER_FLUSH {
        return;
    }
    let curved = emitter_is_round(solid);
    if curved || dot((*on).acceleration, face.normal) < -1e-5 * length((*on).unheld) {
        (*on).sphere = select((*on).sphere, number + 1u, curved);
        (*on).unheld -= along * solid.rub;
        (*on).acceleration = emitter_confined((*on).unheld, face.normal, *on);
        (*on).carried = face.velocity;
        (*on).rub += solid.rub;
        (*on).grip += solid.grip;
        (*on).turning = min(length(along) / roll_speed, (*on).turning);
        (*on).longest = min(emitter_time_on_face(solid, at, along), (*on).longest);
    }
    (*on).earlier_normal = (*on).normal;
    (*on).normal = face.normal;
}

fn emitter_touch(
    number: u32,
    solid: EmitterSolid,
    face: EmitterFace,
    wedged: bool,
    dt: f32,
    roll_speed: f32,
    m: ptr<function, EmitterMover>,
    on: ptr<function, EmitterRest>,
) {
    let at = (*m).at;
    let noise = at.skin / dt;
    let away = emitter_speed_away(face, at.velocity);
    var along = at.velocity - face.velocity - face.normal * away;

    var weight = emitter_weight_on(face, *m);
    var whirl = 0.0;
    var holds = true;
    if emitter_is_round(solid) {
        let bend = solid.side * emitter_curving_squared(solid, at, along) / emitter_radius_at(solid, at);
        holds = weight > bend;
        weight -= max(bend, 0.0);
        whirl = min(max(-bend, 0.0) / EMITTER_REST_RATE, 0.02 * length(along));
    }
    weight = max(weight, 0.0);
    let rebound = select(away, select(-away * solid.bounce, 0.0, wedged), away < 0.0);
    let rests = rebound <= weight / (EMITTER_REST_RATE + (*m).damping) + whirl + noise;
    var hit = -away > weight / (EMITTER_IMPACT_RATE + (*m).damping) + 4.0 * whirl + noise;
    along *= select(1.0, solid.slide, hit || (away < 0.0 && !rests));
    let own = select(along + face.normal * rebound, emitter_confined(along, face.normal, *on), rests);

    (*m).at.velocity = face.velocity + own;
    (*m).at.position += face.normal * max(at.skin * 0.5 - face.gap, 0.0);
    // A bounce changes what drag does.
    let drag = (at.velocity - (*m).at.velocity) * (*m).damping;
    (*on).unheld += drag;
    (*on).acceleration += drag;
    if solid.kill != 0u {
        hit = away < 0.0 || (rests && weight > 0.0) || face.gap < -at.skin;
        (*m).killed = hit;
    }
    (*m).touched = true;
    if hit {
        (*m).hit = true;
        (*m).contact = (*m).at.position;
        (*m).hit_time = at.time;
        (*m).normal = face.normal;
        (*m).impact = at.velocity;
        (*m).collider = solid.label;
    }
    if holds && rests {
        emitter_lay(number, solid, face, own, (*m).at, roll_speed, on);
    }
}

fn emitter_is_finite_solid(solid: EmitterSolid) -> bool {
    return solid.side > 0.0 && solid.shape != EMITTER_PLANE;
}

fn emitter_is_slower(other: EmitterSolid, solid: EmitterSolid) -> bool {
    return other.speed < solid.speed || solid.tilts > other.tilts;
}

// Whether the `other` solid can bar the way out of this one. A particle that is crushed, or born where
// solids overlap, then stays inside: the faster solid passes over it, and it passes through none.
// Between a ball and a plane at rest, being lifted out of each in turn leads out of both.
fn emitter_may_bar(solid: EmitterSolid, other: EmitterSolid) -> bool {
    let traps = emitter_is_finite_solid(solid) && (emitter_is_finite_solid(other) || solid.shape == EMITTER_BOX);
    return emitter_is_slower(other, solid) || (traps && other.speed == solid.speed);
}

// Through the face `out`, so fast that the other solid all but stands still.
fn emitter_way_out(other: EmitterSolid, out: EmitterFace, at: EmitterProbe) -> EmitterCourse {
    let pace = 1e4 * other.speed + 1.0;
    let time = (at.skin * 0.5 - out.gap) / pace;
    return EmitterCourse(out.normal * pace, time, vec3f(), time * 0.5, 1.0);
}

// Of one `wall` of the other solid, which that way `reaches` or not.
fn emitter_bars(solid: EmitterSolid, other: EmitterSolid, out: EmitterFace, wall: EmitterFace, reaches: bool, at: EmitterProbe) -> bool {
    let deep = out.gap < -EMITTER_DEEP * at.skin;
    let facing = dot(wall.normal, out.normal);
    let ahead = facing < -0.01 && wall.gap > -EMITTER_DEEP * at.skin;
    let pressed = ahead && (deep || (emitter_is_slower(other, solid) && facing < -0.99));
    return select(deep && reaches, pressed, wall.gap < at.skin);
}

fn emitter_is_sunk(solid: EmitterSolid, face: EmitterFace, at: EmitterProbe) -> bool {
    return face.gap < select(-EMITTER_DEEP, 0.25, solid.speed > 0.0) * at.skin;
}

// Beside an edge of a box, and not yet over either face. The next tile's face may be what it meets.
fn emitter_is_off_edge(solid: EmitterSolid, at: EmitterProbe) -> bool {
    if !emitter_has_edges(solid) {
        return false;
    }
    let x = emitter_keeps_apart(emitter_facing_side(solid, at, 0u), at);
    let y = emitter_keeps_apart(emitter_facing_side(solid, at, 1u), at);
    let z = emitter_keeps_apart(emitter_facing_side(solid, at, 2u), at);
    return u32(x) + u32(y) + u32(z) > 1u;
}

// A particle slid along a tangent of a round solid: puts it back on it, with the energy it had.
fn emitter_reseat(solid: EmitterSolid, slid: vec3f, decay: f32, m: ptr<function, EmitterMover>) {
    let at = (*m).at;
    let face = emitter_round_face(solid, at);
    let own = at.velocity - face.velocity;
    let along = own - face.normal * dot(own, face.normal);
    let around = emitter_curving(solid, emitter_heart(solid, at), along);
    let straight = select(vec3f(), along - around, EMITTER_TURNS);
    let twice_drop = solid.side * emitter_curving_squared(solid, at, slid) / emitter_radius_at(solid, at);
    let kept = dot(own - straight, own - straight) + emitter_weight_on(face, *m) * twice_drop * decay * decay;
    (*m).at.position += face.normal * (at.skin * 0.5 - face.gap);
    (*m).at.velocity = face.velocity + straight + around * sqrt(min(max(kept, 0.0) / max(dot(around, around), 1e-30), 4.0));
}

// How a particle would go on, with nothing in its way.
struct EmitterPlan {
    way: EmitterCourse,
    flight: EmitterFlight, // through all of the way's time
    push: vec3f,
    damping: f32,
    further: f32, // the part by which friction lets it slide further than its speed says
}

fn emitter_plan(on: EmitterRest, m: EmitterMover) -> EmitterPlan {
    let velocity = m.at.velocity;
    let damping = m.damping + on.rub;
    let rubbed = on.grip > 0.0 && all(on.earlier_normal == vec3f());
    let further = select(0.0, damping / (m.damping + on.grip) - 1.0, rubbed);
    let push = select(on.acceleration + velocity * damping, m.push, all(on.normal == vec3f()));
    let flight = emitter_flight(damping, on.longest);
    let per_second = 1.0 / on.longest;
    let lag = flight.second * per_second;
    let faster = velocity + (velocity - on.carried) * further;
    let way = EmitterCourse(faster, on.longest, on.acceleration * (1.0 + further), lag, 2.0 * lag * per_second);
    return EmitterPlan(way, flight, push, damping, further);
}

struct EmitterSlide {
    slid: vec3f, // over what carries it
    travel: f32, // squared
}

// Follows a plan for a time, of which that is the flight.
fn emitter_fly(plan: EmitterPlan, flight: EmitterFlight, time: f32, on: EmitterRest, m: ptr<function, EmitterMover>) -> EmitterSlide {
    let velocity = (*m).at.velocity;
    let plain = velocity * flight.first + plan.push * flight.second;
    let slid = plain - on.carried * time;
    let shift = plain + slid * plan.further;
    (*m).at.position += shift;
    (*m).at.velocity = velocity * flight.decay + plan.push * flight.first;
    (*m).at.time += time;
    (*m).left -= time;
    (*m).still += time * (1.0 - on.turning);
    return EmitterSlide(slid, dot(shift, shift));
}
