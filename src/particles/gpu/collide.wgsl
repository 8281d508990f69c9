// needs: particles/gpu/solids
// Takes a particle through a leg among colliders. kernel_collide.h has the same, and says how it
// works. obstacles.wgsl or obstacles_none.wgsl is joined with it, to walk through the solids.

const EMITTER_MOST_ROUNDS = 32u;
const EMITTER_MOST_HAULS = 16u;
const EMITTER_MOST_STALLS = 4u;
const EMITTER_DEEP = 8.0;
const EMITTER_FLUSH = 0.999999;
const EMITTER_FIRST_OBSTACLE = 16u;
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
    left: f32,
    still: f32,
    touched: bool,
    hit: bool,
    killed: bool,
}

struct EmitterRest {
    normal: vec3f,
    rub: f32,
    earlier_normal: vec3f,
    grip: f32,
    unheld: vec3f,
    turning: f32,
    acceleration: vec3f,
    longest: f32,
    carried: vec3f,
    sphere: u32,
    passing: u32, // a bit for each solid that passes over the particle; the world's share one
    hauled: bool,
}

fn emitter_is_worlds(number: u32) -> bool {
    return EMITTER_MEETS_WORLD && number >= EMITTER_FIRST_OBSTACLE;
}

fn emitter_is_tangent_within(number: u32, solid: EmitterSolid) -> bool {
    return emitter_is_worlds(number) & (emitter_unevenness() > 1.0) & (solid.side < 0.0) & (solid.shape == EMITTER_PLANE);
}

fn emitter_skin_beside(number: u32, solid: EmitterSolid, at: EmitterProbe) -> f32 {
    return select(at.skin, max(EMITTER_PLACE_ERROR * emitter_largest(solid.center), at.skin), emitter_is_worlds(number));
}

fn emitter_along_crease(v: vec3f, normal: vec3f, other: vec3f) -> vec3f {
    let across = other - normal * dot(other, normal);
    let into = dot(v, other);
    let squared = dot(across, across);
    return v + across * select(0.0, -into / squared, into < 0.0 && squared > 1e-6);
}

fn emitter_confined(v: vec3f, normal: vec3f, on: EmitterRest) -> vec3f {
    let level = v - normal * dot(v, normal);
    let left = emitter_along_crease(emitter_along_crease(level, normal, on.normal), normal, on.earlier_normal);
    return select(left, vec3f(), dot(left, on.normal) < -1e-5 * length(v));
}

fn emitter_weight_on(face: EmitterFace, m: EmitterMover) -> f32 {
    return -dot(m.push - face.velocity * m.damping, face.normal);
}

fn emitter_lay(
    number: u32,
    solid: EmitterSolid,
    face: EmitterFace,
    along: vec3f,
    at: EmitterProbe,
    on: ptr<function, EmitterRest>,
) {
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
        (*on).turning = min(length(along) / emitter_motion.roll_speed, (*on).turning);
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
    m: ptr<function, EmitterMover>,
    on: ptr<function, EmitterRest>,
) {
    let at = (*m).at;
    let noise = at.skin / emitter_motion.dt;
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
        emitter_lay(number, solid, face, own, (*m).at, on);
    }
}

fn emitter_is_finite_solid(solid: EmitterSolid) -> bool {
    return solid.side > 0.0 && solid.shape != EMITTER_PLANE;
}

fn emitter_is_barred(number: u32, solid: EmitterSolid, out: EmitterFace, at: EmitterProbe) -> bool {
    let deep = out.gap < -EMITTER_DEEP * at.skin;
    let depth = at.skin * 0.5 - out.gap;
    var barred = false;
    var walk = emitter_walk(at, out.normal * depth, vec3f());
    while emitter_step_on(&walk) {
        let other = emitter_solid(walk.number, at);
        let slower = other.speed < solid.speed || solid.tilts > other.tilts;
        let traps = emitter_is_finite_solid(solid) && (emitter_is_finite_solid(other) || solid.shape == EMITTER_BOX);
        let bars = walk.number != number && (slower || (traps && other.speed == solid.speed));
        let pace = 1e4 * other.speed + 1.0;
        let time = depth / pace;
        let way = EmitterCourse(out.normal * pace, time, vec3f(), time * 0.5);
        for (var index = 0u; bars && index < other.faces; index++) {
            let wall = emitter_face(other, index, at);
            let facing = dot(wall.normal, out.normal);
            if wall.gap < at.skin {
                let ahead = facing < -0.01 && wall.gap > -EMITTER_DEEP * at.skin;
                barred = barred || (ahead && (deep || (slower && facing < -0.99)));
            } else if deep {
                barred = barred || emitter_time_to_face(other, wall, at, way) < time;
            }
        }
        if barred {
            break;
        }
    }
    return barred;
}

fn emitter_is_sunk(solid: EmitterSolid, face: EmitterFace, at: EmitterProbe) -> bool {
    return face.gap < select(-EMITTER_DEEP, 0.25, solid.speed > 0.0) * at.skin;
}

fn emitter_is_off_edge(solid: EmitterSolid, at: EmitterProbe) -> bool {
    let x = emitter_keeps_apart(emitter_facing_side(solid, at, 0u), at);
    let y = emitter_keeps_apart(emitter_facing_side(solid, at, 1u), at);
    let z = emitter_keeps_apart(emitter_facing_side(solid, at, 2u), at);
    return emitter_has_edges(solid) & (u32(x) + u32(y) + u32(z) > 1u);
}

fn emitter_passing_bit(number: u32) -> u32 {
    return 1u << min(number, EMITTER_FIRST_OBSTACLE);
}

fn emitter_touch_all(wedged: bool, m: ptr<function, EmitterMover>) -> EmitterRest {
    let acceleration = (*m).push - (*m).at.velocity * (*m).damping;
    var on = EmitterRest(vec3f(), 0.0, vec3f(), 0.0, acceleration, 1.0, acceleration, (*m).left, vec3f(), 0u, 0u, false);
    var walk = emitter_walk((*m).at, vec3f(), vec3f());
    while emitter_step_on(&walk) {
        let number = walk.number;
        let solid = emitter_solid(number, (*m).at);
        (*m).at.skin = emitter_skin_beside(number, solid, (*m).at);
        for (var index = 0u; index < solid.faces; index++) {
            let face = emitter_face(solid, index, (*m).at);
            if (*m).killed || !(face.gap < (*m).at.skin) {
                continue;
            }
            if emitter_is_worlds(number) && emitter_is_off_edge(solid, (*m).at) {
                continue;
            }
            var barred = false;
            if solid.kill == 0u && emitter_is_sunk(solid, face, (*m).at) {
                barred = emitter_is_barred(number, solid, face, (*m).at);
            }
            if barred {
                on.passing |= emitter_passing_bit(number);
            } else {
                on.hauled |= emitter_is_tangent_within(number, solid) & (face.gap < 0.0);
                emitter_touch(number, solid, face, wedged, m, &on);
            }
        }
    }
    return on;
}

// The plane that touches the round solid on which it lies. That is seldom needed, so it is not kept.
fn emitter_tangent(on: EmitterRest, at: EmitterProbe) -> EmitterFace {
    if on.sphere == 0u {
        return EmitterFace();
    }
    let face = emitter_face(emitter_solid(on.sphere - 1u, at), 0u, at);
    return EmitterFace(face.normal, 0.0, face.velocity);
}

struct EmitterClearing {
    time: f32,
    stirred: f32,
    crowded: bool,
}

fn emitter_clear_time(way: EmitterCourse, on: EmitterRest, m: ptr<function, EmitterMover>) -> EmitterClearing {
    let reach = (length(way.velocity) + length(way.acceleration) * way.lag) * way.time + 2.0 * (*m).at.skin;
    var crowded = false;
    var time = way.time;
    var stirred = 0.0;
    var walk = emitter_walk((*m).at, way.velocity * time, way.acceleration * (way.lag * time) - emitter_tangent(on, (*m).at).normal * (0.25 * reach));
    while emitter_step_on(&walk) {
        let number = walk.number;
        let solid = emitter_solid(number, (*m).at);
        let passes = (on.passing & emitter_passing_bit(number)) != 0u;
        (*m).at.skin = emitter_skin_beside(number, solid, (*m).at);
        let at = (*m).at;
        for (var index = 0u; index < solid.faces && number + 1u != on.sphere; index++) {
            let face = emitter_face(solid, index, at);
            if !(passes && (!emitter_is_worlds(number) || emitter_is_sunk(solid, face, at))) {
                time = min(emitter_time_to_face(solid, face, at, way), time);
                if on.sphere != 0u {
                    crowded |= emitter_is_finite_solid(solid) & (face.gap - solid.speed * (*m).left < reach);
                }
            }
        }
        walk.part = time / way.time;
        stirred = max(select(0.0, solid.speed, EMITTER_TURNS && solid.spin > 0.0), stirred);
    }
    if crowded {
        time = min(emitter_time_to_plane(emitter_tangent(on, (*m).at), (*m).at, way), time);
    }
    return EmitterClearing(time, stirred, crowded);
}

fn emitter_reseat(solid: EmitterSolid, slid: vec3f, decay: f32, m: ptr<function, EmitterMover>) {
    let at = (*m).at;
    let face = emitter_face(solid, 0u, at);
    let own = at.velocity - face.velocity;
    let along = own - face.normal * dot(own, face.normal);
    let around = emitter_curving(emitter_heart(solid, at), along);
    let straight = select(vec3f(), along - around, EMITTER_TURNS);
    let twice_drop = solid.side * emitter_curving_squared(solid, at, slid) / emitter_radius_at(solid, at);
    let kept = dot(own - straight, own - straight) + emitter_weight_on(face, *m) * twice_drop * decay * decay;
    (*m).at.position += face.normal * (at.skin * 0.5 - face.gap);
    (*m).at.velocity = face.velocity + straight + around * sqrt(min(max(kept, 0.0) / max(dot(around, around), 1e-30), 4.0));
}

// Gives how far it went, or a solid that turns did, squared.
fn emitter_fly_clear(on: EmitterRest, m: ptr<function, EmitterMover>) -> f32 {
    let velocity = (*m).at.velocity;
    let damping = (*m).damping + on.rub;
    let rubbed = on.grip > 0.0 && all(on.earlier_normal == vec3f());
    let further = select(0.0, damping / ((*m).damping + on.grip) - 1.0, rubbed);
    let push = select(on.acceleration + velocity * damping, (*m).push, all(on.normal == vec3f()));

    let lag = emitter_flight(damping, on.longest).second / on.longest;
    let faster = velocity + (velocity - on.carried) * further;
    let way = EmitterCourse(faster, on.longest, on.acceleration * (1.0 + further), lag);
    let clear = emitter_clear_time(way, on, m);
    let time = clear.time;
    let flight = emitter_flight(damping, time);
    let plain = velocity * flight.first + push * flight.second;
    let slid = plain - on.carried * time;
    let shift = plain + slid * further;
    (*m).at.position += shift;
    (*m).at.velocity = velocity * flight.decay + push * flight.first;
    (*m).at.time += time;
    (*m).left -= time;
    (*m).still += time * (1.0 - on.turning);
    if on.sphere != 0u {
        let bearer = emitter_solid(on.sphere - 1u, (*m).at);
        if bearer.side < 0.0 || !clear.crowded {
            emitter_reseat(bearer, slid, flight.decay, m);
        }
    }
    return dot(shift, shift) + (clear.stirred * time) * (clear.stirred * time);
}

fn emitter_near_colliders(reach: f32, coast: vec3f, fall: vec3f, m: ptr<function, EmitterMover>) -> bool {
    let own = max(emitter_largest((*m).at.position), emitter_motion.extent);
    let extent = max(emitter_outlook_extent((*m).at.position), own);
    (*m).at.skin = EMITTER_PLACE_ERROR * extent + EMITTER_TRAVEL_ERROR * reach + 1e-15;
    let at = (*m).at;
    var near = false;
    var walk = emitter_walk(at, coast, fall);
    while emitter_step_on(&walk) {
        let solid = emitter_solid(walk.number, at);
        for (var index = 0u; index < solid.faces; index++) {
            let face = emitter_face(solid, index, at);
            let speed = solid.speed + select(0.0, 2.0 * length(face.velocity), solid.tilts != 0u);
            let slack = select(1.0, emitter_unevenness(), emitter_is_tangent_within(walk.number, solid));
            near = near || face.gap / slack < reach + speed * (*m).left + emitter_skin_beside(walk.number, solid, at);
        }
        if EMITTER_MEETS_WORLD && near {
            break;
        }
    }
    return near;
}

// Gives the seconds that it leaves for the next leg.
fn emitter_collide(m: ptr<function, EmitterMover>) -> f32 {
    var stalls = 0u;
    var unspent = 0.0;
    for (var done = 0u; ; done++) {
        let on = emitter_touch_all(stalls >= EMITTER_MOST_STALLS, m);
        if EMITTER_MEETS_WORLD && on.hauled && done < EMITTER_MOST_ROUNDS + EMITTER_MOST_HAULS {
            continue;
        }
        let kinked = done > 0u && stalls == 0u && (*m).hit && (*m).hit_time == (*m).at.time;
        if (*m).killed || (kinked && emitter_motion.has_edges != 0u) {
            unspent = (*m).left;
            break;
        }
        if !((*m).left > 0.0) || done >= EMITTER_MOST_ROUNDS {
            break;
        }
        let travel = emitter_fly_clear(on, m);
        stalls = select(0u, stalls + 1u, travel < 16.0 * (*m).at.skin * (*m).at.skin);
    }
    return unspent;
}
