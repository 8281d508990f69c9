// needs: particles/gpu/solids particles/formulas/contacts
// Takes a particle through a leg among colliders, in the rounds that kernel_collide.h describes.
// obstacles.wgsl or obstacles_none.wgsl is joined with it, to walk through the solids.

fn emitter_is_tangent_within(number: u32, solid: EmitterSolid) -> bool {
    return emitter_is_worlds(number) & (emitter_unevenness() > 1.0) & (solid.side < 0.0) & (solid.shape == EMITTER_PLANE);
}

fn emitter_skin_beside(number: u32, solid: EmitterSolid, at: EmitterProbe) -> f32 {
    return select(at.skin, max(EMITTER_PLACE_ERROR * emitter_largest(solid.center), at.skin), emitter_is_worlds(number));
}

fn emitter_is_barred(number: u32, solid: EmitterSolid, out: EmitterFace, at: EmitterProbe) -> bool {
    var barred = false;
    var walk = emitter_walk(at, out.normal * (at.skin * 0.5 - out.gap), vec3f());
    while emitter_step_on(&walk) {
        let other = emitter_solid(walk.number, at);
        let may_bar = walk.number != number && emitter_may_bar(solid, other);
        let way = emitter_way_out(other, out, at);
        for (var index = 0u; may_bar && index < other.faces; index++) {
            let wall = emitter_face(other, index, at);
            var reaches = false;
            if wall.gap >= at.skin && out.gap < -EMITTER_DEEP * at.skin {
                reaches = emitter_time_to_face(other, wall, at, way) < way.time;
            }
            barred |= emitter_bars(solid, other, out, wall, reaches, at);
        }
        if barred {
            break;
        }
    }
    return barred;
}

fn emitter_passing_bit(number: u32) -> u32 {
    return 1u << min(number, EMITTER_FIRST_OBSTACLE);
}

fn emitter_touch_all(wedged: bool, m: ptr<function, EmitterMover>) -> EmitterRest {
    var on = emitter_on_nothing(*m);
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
                emitter_touch(number, solid, face, wedged, emitter_motion.dt, emitter_motion.roll_speed, m, &on);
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
    let face = emitter_round_face(emitter_solid(on.sphere - 1u, at), at);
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

// Gives how far it went, or a solid that turns did, squared.
fn emitter_fly_clear(on: EmitterRest, m: ptr<function, EmitterMover>) -> f32 {
    let plan = emitter_plan(on, *m);
    let clear = emitter_clear_time(plan.way, on, m);
    let time = clear.time;
    let flight = emitter_flight(plan.damping, time);
    let slide = emitter_fly(plan, flight, time, on, m);
    if on.sphere != 0u {
        let bearer = emitter_solid(on.sphere - 1u, (*m).at);
        if bearer.side < 0.0 || !clear.crowded {
            emitter_reseat(bearer, slide.slid, flight.decay, m);
        }
    }
    return slide.travel + (clear.stirred * time) * (clear.stirred * time);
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
            let speed = emitter_speed_of(solid, face);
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
