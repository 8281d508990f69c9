// needs: particles/crowd/crowd
// traits: crowd
// Grains: balls with springs and friction between them (Cundall and Strack, 1979). They do not roll.

struct EmitterFieldCollide {
    radius: f32,   // Of a grain; 0 is its emitter's particle_radius, or else half its largest size @range 0 1e9
    friction: f32, // 0 flows flat, and 1 piles steeply @default 0.6 @range 0 1
    depth: f32,    // The deepest that they will lie, which sets their steps; 0 is worked out @range 0 1e9
}

const EMITTER_GRAIN_LEAD = 0.7;

fn emitter_collide_enter(own: EmitterFieldCollide, crowd: EmitterCrowd, body: EmitterMingler) -> EmitterMate {
    let room = min(4.0 * emitter_spring_room(crowd, body.age), 0.5) * crowd.size;
    return emitter_mate_of(crowd, body, EMITTER_GRAIN_LEAD, 0.5 * crowd.size, room);
}

// `normal` points to this grain, and `velocity` is its own less the other's.
fn emitter_collide_contact(own: EmitterFieldCollide, crowd: EmitterCrowd, normal: vec3f, overlap: f32, room: f32, velocity: vec3f) -> EmitterSums {
    let per_step = 1.0 / max(crowd.pace, crowd.dt);
    let push = 0.2 * emitter_sprung(overlap, room) * per_step;
    let slip = velocity - normal * dot(velocity, normal);
    let kick = normal * push - emitter_at_most(slip * 0.2, own.friction * push);
    let part = crowd.dt * per_step;
    return EmitterSums(vec4f(kick * part, f32(overlap > 0.0)), vec4f(normal * (0.2 * part * max(overlap - room, 0.0)), 0.0), vec4f());
}

fn emitter_collide_meet(own: EmitterFieldCollide, crowd: EmitterCrowd, me: EmitterMate, other: EmitterMate) -> EmitterSums {
    let offset = me.position - other.position;
    let distance = length(offset);
    return emitter_collide_contact(own, crowd, offset / distance, me.first + other.first - distance, min(me.second, other.second), me.velocity - other.velocity);
}

fn emitter_collide_answer(own: EmitterFieldCollide, crowd: EmitterCrowd, me: EmitterMate, sums: EmitterSums, beside: vec4f) -> EmitterNudge {
    let give = 10.0 / max(sums.a.w, 10.0);
    return EmitterNudge(sums.a.xyz * give, sums.a.w, emitter_at_most(sums.b.xyz * give, 0.3 * crowd.size), 0.0);
}

fn emitter_collide_wall(own: EmitterFieldCollide, crowd: EmitterCrowd, wall: EmitterWall, velocity: vec3f) -> vec4f {
    let relative = velocity - wall.velocity;
    let ahead = dot(relative, wall.normal) * (EMITTER_GRAIN_LEAD * crowd.pace - 0.5 * min(crowd.dt, crowd.pace));
    let overlap = max(0.5 * crowd.size - crowd.inset, 0.15 * crowd.size) - wall.gap - ahead;
    // Only a grain that sinks in is pushed hard: one that is born there is not thrown out.
    let room = 0.08 * crowd.size + max(-ahead, 0.0) * 10.0;
    return emitter_collide_contact(own, crowd, wall.normal, min(overlap, room), room, relative).a * vec4f(3.0, 3.0, 3.0, 1.0);
}

fn emitter_collide_finish(own: EmitterFieldCollide, crowd: EmitterCrowd, body: EmitterMingler, nudge: EmitterNudge, walls: EmitterWalls) -> EmitterNudge {
    let all = vec4f(nudge.kick, nudge.first) + emitter_collide_wall(own, crowd, walls.a, body.velocity)
        + emitter_collide_wall(own, crowd, walls.b, body.velocity) + emitter_collide_wall(own, crowd, walls.c, body.velocity);
    // Friction that needs a slip would let a heap creep. So a grain at rest takes some force to start.
    let held = all.w > 0.0 && length(body.velocity + all.xyz) < own.friction * length(crowd.gravity) * crowd.dt;
    return EmitterNudge(select(all.xyz, -body.velocity, held), 0.0, nudge.shift, 0.0);
}
