// needs: particles/gpu/solids
// Takes a particle through a leg among colliders. kernel_collide.h has the same, and says how it
// works.

const EMITTER_MOST_ROUNDS = 32u;
const EMITTER_MOST_STALLS = 4u;
const EMITTER_DEEP = 8.0;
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
    passing: u32, // a bit for each solid that passes over the particle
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

fn emitter_lay(number: u32, face: EmitterFace, along: vec3f, at: EmitterProbe, on: ptr<function, EmitterRest>) {
    let solid = emitter_solid(number);
    let curved = solid.shape == EMITTER_SPHERE;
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
    face: EmitterFace,
    wedged: bool,
    m: ptr<function, EmitterMover>,
    on: ptr<function, EmitterRest>,
) {
    let solid = emitter_solid(number);
    let at = (*m).at;
    let noise = at.skin / emitter_motion.dt;
    let away = emitter_speed_away(face, at.velocity);
    var along = at.velocity - face.velocity - face.normal * away;

    var weight = emitter_weight_on(face, *m);
    var whirl = 0.0;
    var holds = true;
    if solid.shape == EMITTER_SPHERE {
        let bend = solid.side * dot(along, along) / emitter_radius_at(solid, at);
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
        emitter_lay(number, face, own, (*m).at, on);
    }
}

fn emitter_is_finite_solid(solid: EmitterSolid) -> bool {
    return solid.side > 0.0 && solid.shape != EMITTER_PLANE;
}

fn emitter_is_barred(number: u32, out: EmitterFace, at: EmitterProbe) -> bool {
    let solid = emitter_solid(number);
    let deep = out.gap < -EMITTER_DEEP * at.skin;
    var barred = false;
    for (var k = 0u; k < emitter_motion.solid_count; k++) {
        let other = emitter_solid(k);
        let slower = other.speed < solid.speed || solid.tilts > other.tilts;
        let traps = emitter_is_finite_solid(solid) && (emitter_is_finite_solid(other) || solid.shape != EMITTER_SPHERE);
        let bars = k != number && (slower || (traps && other.speed == solid.speed));
        let pace = 1e4 * other.speed + 1.0;
        let time = (at.skin * 0.5 - out.gap) / pace;
        let way = EmitterCourse(out.normal * pace, time, vec3f(), time * 0.5);
        for (var index = 0u; bars && index < other.faces; index++) {
            let wall = emitter_face(other, index, at);
            let facing = dot(wall.normal, out.normal);
            if wall.gap < at.skin {
                let ahead = facing < -0.01 && wall.gap > -EMITTER_DEEP * at.skin;
                barred = barred || (ahead && (deep || (slower && facing < -0.99)));
            } else if deep {
                barred = barred || emitter_time_to_face(other, index, at, way) < time;
            }
        }
    }
    return barred;
}

fn emitter_touch_all(wedged: bool, m: ptr<function, EmitterMover>) -> EmitterRest {
    let acceleration = (*m).push - (*m).at.velocity * (*m).damping;
    var on = EmitterRest(vec3f(), 0.0, vec3f(), 0.0, acceleration, 1.0, acceleration, (*m).left, vec3f(), 0u, 0u);
    for (var number = 0u; number < emitter_motion.solid_count; number++) {
        for (var index = 0u; index < emitter_solid(number).faces; index++) {
            let face = emitter_face(emitter_solid(number), index, (*m).at);
            if (*m).killed || !(face.gap < (*m).at.skin) {
                continue;
            }
            let pressed = select(-EMITTER_DEEP, 0.25, emitter_solid(number).speed > 0.0);
            let sunk = emitter_solid(number).kill == 0u && face.gap < pressed * (*m).at.skin;
            var barred = false;
            if sunk {
                barred = emitter_is_barred(number, face, (*m).at);
            }
            if barred {
                on.passing |= 1u << number;
            } else {
                emitter_touch(number, face, wedged, m, &on);
            }
        }
    }
    return on;
}

fn emitter_clear_time(at: EmitterProbe, way: EmitterCourse, on: EmitterRest) -> f32 {
    let skipped = on.passing | ((1u << on.sphere) >> 1u);
    var time = way.time;
    for (var number = 0u; number < emitter_motion.solid_count; number++) {
        for (var index = 0u; index < emitter_solid(number).faces && (skipped & (1u << number)) == 0u; index++) {
            time = min(emitter_time_to_face(emitter_solid(number), index, at, way), time);
        }
    }
    return time;
}

fn emitter_reseat(solid: EmitterSolid, slid: vec3f, decay: f32, m: ptr<function, EmitterMover>) {
    let at = (*m).at;
    let face = emitter_face(solid, 0u, at);
    let own = at.velocity - face.velocity;
    let along = own - face.normal * dot(own, face.normal);
    let twice_drop = solid.side * dot(slid, slid) / emitter_radius_at(solid, at);
    let kept = dot(own, own) + emitter_weight_on(face, *m) * twice_drop * decay * decay;
    (*m).at.position += face.normal * (at.skin * 0.5 - face.gap);
    (*m).at.velocity = face.velocity + along * sqrt(min(max(kept, 0.0) / max(dot(along, along), 1e-30), 4.0));
}

// Gives how far it went, squared.
fn emitter_fly_clear(on: EmitterRest, m: ptr<function, EmitterMover>) -> f32 {
    let velocity = (*m).at.velocity;
    let damping = (*m).damping + on.rub;
    let rubbed = on.grip > 0.0 && all(on.earlier_normal == vec3f());
    let further = select(0.0, damping / ((*m).damping + on.grip) - 1.0, rubbed);
    let push = select(on.acceleration + velocity * damping, (*m).push, all(on.normal == vec3f()));

    let lag = emitter_flight(damping, on.longest).second / on.longest;
    let faster = velocity + (velocity - on.carried) * further;
    let way = EmitterCourse(faster, on.longest, on.acceleration * (1.0 + further), lag);
    let time = emitter_clear_time((*m).at, way, on);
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
        emitter_reseat(emitter_solid(on.sphere - 1u), slid, flight.decay, m);
    }
    return dot(shift, shift);
}

fn emitter_near_colliders(reach: f32, m: ptr<function, EmitterMover>) -> bool {
    let extent = max(emitter_largest((*m).at.position), emitter_motion.extent);
    (*m).at.skin = EMITTER_PLACE_ERROR * extent + EMITTER_TRAVEL_ERROR * reach + 1e-15;
    var near = false;
    for (var number = 0u; number < emitter_motion.solid_count; number++) {
        let solid = emitter_solid(number);
        for (var index = 0u; index < solid.faces; index++) {
            let face = emitter_face(solid, index, (*m).at);
            let speed = solid.speed + select(0.0, 2.0 * length(face.velocity), solid.tilts != 0u);
            near = near || face.gap < reach + speed * (*m).left + (*m).at.skin;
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
        let kinked = done > 0u && stalls == 0u && (*m).hit && (*m).hit_time == (*m).at.time;
        if (*m).killed || (kinked && emitter_motion.has_edges != 0u) {
            unspent = (*m).left;
            break;
        }
        if !((*m).left > 0.0) || done == EMITTER_MOST_ROUNDS {
            break;
        }
        let travel = emitter_fly_clear(on, m);
        stalls = select(0u, stalls + 1u, travel < 16.0 * (*m).at.skin * (*m).at.skin);
    }
    return unspent;
}
