// needs: particles/model/leg particles/formulas/rounding
// The volumes that fields are kept to, on either processor.

// See mt_force in forces.h.
struct EmitterForce {
    volume_center: vec3f,
    volume_radius: f32,
    volume_half: vec3f,
    falloff: f32,
    strength: f32,
    kind: u32,
    bounded: u32,
    sharp: u32,
}

// Negative inside.
fn emitter_past_volume(force: EmitterForce, position: vec3f) -> f32 {
    let past = abs(position - force.volume_center) - force.volume_half;
    let within = min(max(past.x, max(past.y, past.z)), 0.0);
    return length(max(past, vec3f())) + within - force.volume_radius;
}

fn emitter_volume_weight(force: EmitterForce, past: f32) -> f32 {
    let t = 1.0 - min(max(past, 0.0) / force.falloff, 1.0);
    return t * t * (3.0 - 2.0 * t);
}

// A leg ends at a sharp edge, so all of it is on the side where it starts.
fn emitter_past_on_leg(force: EmitterForce, start: vec3f, middle: vec3f) -> f32 {
    return emitter_past_volume(force, select(middle, start, force.sharp != 0u));
}

// A leg keeps clear of a soft edge, or crosses it in parts.
fn emitter_volume_room(force: EmitterForce, past: f32) -> f32 {
    let falloff = force.falloff;
    let room = max(2.0 * max(-past, past - falloff), falloff / 4.0);
    return select(room, EMITTER_ANY_ROOM, force.sharp != 0u);
}

// The part of `shift` that takes a particle at `r` from the centre `depth` across the edge.
fn emitter_part_to_edge(force: EmitterForce, r: vec3f, shift: vec3f, inside: bool, depth: f32) -> f32 {
    var enter = EMITTER_NEVER;
    var leave = EMITTER_NEVER;
    if force.volume_radius > 0.0 {
        let radius = force.volume_radius + select(-depth, depth, inside);
        let closest = -dot(r, shift) / dot(shift, shift);
        let aside = r + shift * closest;
        let chord = radius * radius - dot(aside, aside);
        let half = sqrt(max(chord, 0.0)) / length(shift);
        enter = select(EMITTER_NEVER, closest - half, chord > 0.0);
        leave = closest + half;
    } else {
        let ahead = select(-r, r, shift < vec3f());
        let speed = max(abs(shift), vec3f(1e-20));
        let growth = select(vec3f(-depth), vec3f(depth), abs(r) <= force.volume_half);
        let wide = max(force.volume_half + growth, vec3f(1e-10));
        let first = (ahead - wide) / speed;
        let last = (ahead + wide) / speed;
        enter = max(first.x, max(first.y, first.z));
        leave = min(last.x, min(last.y, last.z));
    }
    return select(select(EMITTER_NEVER, enter, enter <= leave && leave > 0.0), leave, inside);
}

// The lesser of `least` and the part of `shift` that ends just past a sharp edge, if it goes further
// past than rounding may.
fn emitter_nearer_edge(force: EmitterForce, start: vec3f, shift: vec3f, least: f32) -> f32 {
    let travel = length(shift);
    let r = start - force.volume_center;
    let extent = max(emitter_largest(start), emitter_largest(r));
    let depth = EMITTER_PLACE_ERROR * extent + EMITTER_TRAVEL_ERROR * travel + 1e-15;
    if travel > depth {
        let inside = emitter_past_volume(force, start) <= 0.0;
        if emitter_part_to_edge(force, r, shift, inside, depth) < 1.0 {
            let part = emitter_part_to_edge(force, r, shift, inside, depth * 0.5);
            return min(max(part, depth * 0.5 / travel), least);
        }
    }
    return least;
}

// The part of its time in which a leg goes that part of its way, or EMITTER_NEVER. `coast` is the
// shift that its first velocity alone gives.
fn emitter_part_of_time(way: f32, shift: vec3f, coast: vec3f) -> f32 {
    if way >= 1.0 {
        return EMITTER_NEVER;
    }
    // By the part x of its time, it has gone the part pace x + (1 - pace) x² of its way.
    let pace = dot(coast, shift) / dot(shift, shift);
    let rooted = sqrt(max(pace * pace + 4.0 * (1.0 - pace) * way, 0.0));
    let part = select(2.0 * way, rooted - pace, pace < 0.0) / select(pace + rooted, 2.0 * (1.0 - pace), pace < 0.0);
    return min(part, 0.99);
}

// How much of a field there is at a place.
fn emitter_force_at(force: EmitterForce, position: vec3f) -> f32 {
    if force.bounded == 0u {
        return force.strength;
    }
    return force.strength * emitter_volume_weight(force, emitter_past_volume(force, position));
}
