// needs: particles/gpu/orbits particles/gpu/collide
// Takes a particle through a step, in legs, as kernel_legs.h and move.c do. The emitter adds
// `emitter_fields`, which sums its fields in order, and constants that say what it has.

const EMITTER_MOST_LEGS = 256u;
const EMITTER_SHORTEST_LEG = 1.0 / 64.0;
const EMITTER_MOST_GROWTH = 8.0;

// As custom.c does. It shortens `longest` if the leg is too long for the field.
fn emitter_air_at(leg: EmitterLeg, velocity: vec3f, span: f32, longest: ptr<function, f32>) -> EmitterAir {
    let first = emitter_fields(leg, velocity);
    if !EMITTER_HAS_CUSTOM {
        return first;
    }
    let half = span / 2.0;
    let whole = (velocity + first.push * half) / (1.0 + first.damping * half) - velocity;
    let speed = dot(velocity, velocity);
    let back = -0.999 * dot(whole, velocity);
    let change = whole * select(1.0, speed / back, back > speed);
    let halfway = velocity + change;
    let air = emitter_fields(leg, halfway);
    let squared = dot(change, change);
    if squared <= 1e-30 {
        return air;
    }
    let response = air.push - first.push;
    let drag = max(-dot(response, change) / squared, 0.0);
    let rest = response + change * drag;
    let turn = select(0.0, sqrt(dot(rest, rest) / squared), squared > 1e-8 * speed);
    let for_drag = max(0.25 / max(drag, 1e-18), span * 0.25 * sqrt(speed / dot(whole, whole)));
    *longest = min(for_drag, 0.25 / max(turn, 1e-18));
    let push = air.push + halfway * drag;
    let drawn = velocity * (air.damping + drag);
    let eased = drawn + (push - drawn) / (1.0 + turn * turn * half * half);
    return EmitterAir(select(push, eased, turn > drag), air.damping + drag, air.room);
}

// Gives whether it turned the particle back.
fn emitter_keep_energy(start: EmitterProbe, frame: vec3f, span: f32, missed: f32, decay: f32, m: ptr<function, EmitterMover>) -> bool {
    let own = (*m).at.velocity - frame;
    let gain = 2.0 * min(missed * decay, missed * decay * decay) / (dot(own, own) + 1e-30);
    let turns = !(*m).touched && (gain < -0.75 || gain > 3.0);
    if turns {
        (*m).at.position = start.position + frame * span;
        (*m).at.velocity = frame - (start.velocity - frame) * decay;
    } else {
        (*m).at.velocity = frame + own * sqrt(clamp(1.0 + gain, 0.0, 4.0));
    }
    return turns;
}

// Takes a leg unless it is too long. Gives the length of the next, and the time that passed.
fn emitter_try_leg(span: f32, left: f32, m: ptr<function, EmitterMover>) -> vec2f {
    let start = (*m).at;
    let leg = emitter_leg_from(start.position, start.velocity, start.time, span);
    var longest = EMITTER_NEVER;
    let air = emitter_air_at(leg, start.velocity, span, &longest);
    let flight = emitter_flight(air.damping, span);
    var shift = start.velocity * flight.first + air.push * flight.second;
    let orbit = emitter_orbit_at(start.position, start.velocity, start.time);
    let coast = (length(start.velocity) + length(orbit.frame)) * span;
    let travel = max(length(shift), 1e-18);

    let shortest = emitter_motion.dt * EMITTER_SHORTEST_LEG;
    let wanted = min(span * (air.room / max(travel, coast)), longest);
    var needed = EMITTER_NEVER;
    if EMITTER_ATTRACTS {
        let fit = orbit.room / travel;
        needed = span * min(orbit.room / max(coast, 1e-18), max(fit, sqrt(fit)));
    }
    let next = min(min(max(0.8 * wanted, shortest), 0.8 * needed), EMITTER_MOST_GROWTH * span);
    if span > min(max(wanted, shortest), needed) {
        return vec2f(next, 0.0);
    }

    let before = *m;
    var spent = span;
    (*m).push = air.push;
    (*m).damping = air.damping;
    (*m).left = span;
    (*m).touched = false;
    let reach = coast + length(air.push) * flight.second;
    let fall = (air.push - start.velocity * air.damping) * flight.second;
    if EMITTER_COLLIDES && emitter_near_colliders(reach, start.velocity * span, fall, m) {
        spent -= emitter_collide(m);
        shift = select(shift, (*m).at.position - start.position, (*m).touched);
    } else {
        (*m).at.position += shift;
        (*m).at.velocity = start.velocity * flight.decay + air.push * flight.first;
    }
    if emitter_motion.has_edges != 0u {
        let part = emitter_part_to_edges(start.position, shift, start.velocity * spent);
        if part < 1.0 {
            *m = before;
            return vec2f(spent * part, 0.0);
        }
    }
    if EMITTER_ATTRACTS {
        let missed = emitter_missed_energy(EmitterFlown(leg.start, leg.middle, (*m).at.position, shift, start.time, spent, leg.time));
        let turned = emitter_keep_energy(start, orbit.frame, spent, missed, flight.decay, m);
        if turned && !orbit.tight && span > shortest {
            (*m).at = start;
            return vec2f(span * 0.5, 0.0);
        }
        if orbit.tight && (!EMITTER_COLLIDES || all(orbit.frame == vec3f())) {
            let decay = emitter_flight(air.damping, left - spent).decay;
            (*m).at.position += orbit.frame * (left - spent);
            (*m).at.velocity = orbit.frame + ((*m).at.velocity - orbit.frame) * decay;
            spent = left;
        }
    }
    return vec2f(next, spent);
}

// The `whole` seconds before the time `end` of the step.
fn emitter_take_legs(position: vec3f, velocity: vec3f, whole: f32, end: f32) -> EmitterMover {
    var m: EmitterMover;
    m.at = EmitterProbe(position, 0.0, velocity, 0.0);
    var left = whole;
    var span = whole;
    for (var leg = 0u; leg < EMITTER_MOST_LEGS && left > 0.0 && !m.killed; leg++) {
        m.at.time = end - left;
        let tried = emitter_try_leg(span, left, &m);
        left -= tried.y;
        span = min(tried.x, left);
    }
    return m;
}
