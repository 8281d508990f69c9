// needs: particles/gpu/flight
// The volumes that fields are kept to. kernel_volumes.h has the same, and says how it works.

// Negative inside.
fn emitter_past_volume(i: u32, position: vec3f) -> f32 {
    let past = abs(position - emitter_force(i).volume_center) - emitter_force(i).volume_half;
    let within = min(max(past.x, max(past.y, past.z)), 0.0);
    return length(max(past, vec3f())) + within - emitter_force(i).volume_radius;
}

fn emitter_volume_weight(i: u32, past: f32) -> f32 {
    let t = 1.0 - min(max(past, 0.0) / emitter_force(i).falloff, 1.0);
    return t * t * (3.0 - 2.0 * t);
}

fn emitter_past_on_leg(i: u32, leg: EmitterLeg) -> f32 {
    return emitter_past_volume(i, select(leg.middle, leg.start, emitter_force(i).sharp != 0u));
}

fn emitter_volume_room(i: u32, past: f32) -> f32 {
    let falloff = emitter_force(i).falloff;
    let room = max(2.0 * max(-past, past - falloff), falloff / 4.0);
    return select(room, EMITTER_ANY_ROOM, emitter_force(i).sharp != 0u);
}

fn emitter_part_to_edge(i: u32, r: vec3f, shift: vec3f, inside: bool, depth: f32) -> f32 {
    var enter = EMITTER_NEVER;
    var leave = EMITTER_NEVER;
    if emitter_force(i).volume_radius > 0.0 {
        let radius = emitter_force(i).volume_radius + select(-depth, depth, inside);
        let closest = -dot(r, shift) / dot(shift, shift);
        let aside = r + shift * closest;
        let chord = radius * radius - dot(aside, aside);
        let half = sqrt(max(chord, 0.0)) / length(shift);
        enter = select(EMITTER_NEVER, closest - half, chord > 0.0);
        leave = closest + half;
    } else {
        let ahead = select(-r, r, shift < vec3f());
        let speed = max(abs(shift), vec3f(1e-20));
        let growth = select(vec3f(-depth), vec3f(depth), abs(r) <= emitter_force(i).volume_half);
        let wide = max(emitter_force(i).volume_half + growth, vec3f(1e-10));
        let first = (ahead - wide) / speed;
        let last = (ahead + wide) / speed;
        enter = max(first.x, max(first.y, first.z));
        leave = min(last.x, min(last.y, last.z));
    }
    return select(select(EMITTER_NEVER, enter, enter <= leave && leave > 0.0), leave, inside);
}

fn emitter_part_to_edges(start: vec3f, shift: vec3f, coast: vec3f) -> f32 {
    let travel = length(shift);
    var least = EMITTER_NEVER;
    for (var i = 0u; i < emitter_motion.force_count; i++) {
        let r = start - emitter_force(i).volume_center;
        let extent = max(emitter_largest(start), emitter_largest(r));
        let depth = EMITTER_PLACE_ERROR * extent + EMITTER_TRAVEL_ERROR * travel + 1e-15;
        if emitter_force(i).sharp != 0u && travel > depth {
            let inside = emitter_past_volume(i, start) <= 0.0;
            if emitter_part_to_edge(i, r, shift, inside, depth) < 1.0 {
                let part = emitter_part_to_edge(i, r, shift, inside, depth * 0.5);
                least = min(max(part, depth * 0.5 / travel), least);
            }
        }
    }
    if least >= 1.0 {
        return EMITTER_NEVER;
    }
    let pace = dot(coast, shift) / (travel * travel);
    let rooted = sqrt(max(pace * pace + 4.0 * (1.0 - pace) * least, 0.0));
    let part = select(2.0 * least, rooted - pace, pace < 0.0) / select(pace + rooted, 2.0 * (1.0 - pace), pace < 0.0);
    return min(part, 0.99);
}
