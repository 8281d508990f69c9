// needs: particles/crowd/crowd
// traits: crowd
// Grains: balls with springs and friction between them (Cundall and Strack, 1979). They do not roll.

struct EmitterFieldCollide {
    radius: f32,   // Of a grain; 0 is its emitter's particle_radius, or else half its largest size @range 0 1e9
    friction: f32, // 0 flows flat, and 1 piles steeply @default 0.6 @range 0 1
    depth: f32,    // The deepest that they will lie, which sets their steps; 0 is worked out @range 0 1e9
}

const EMITTER_GRAIN_LEAD = 0.7;

// Grains are often born on top of each other, and if that were a spring, it would be a bomb. So each
// remembers how far others have come into it, and only an overlap within that is one. The rest is
// undone by shifts, which leave no speed behind.
fn emitter_collide_enter(own: EmitterFieldCollide, crowd: EmitterCrowd, body: EmitterMingler) -> EmitterMate {
    return emitter_mate_of(crowd, body, EMITTER_GRAIN_LEAD, 0.5 * crowd.size, body.memory);
}

// `normal` points to this grain, and `velocity` is its own less the other's.
fn emitter_collide_contact(own: EmitterFieldCollide, crowd: EmitterCrowd, normal: vec3f, overlap: f32, memory: f32, velocity: vec3f) -> EmitterSums {
    let step = max(crowd.pace, crowd.dt);
    let approach = select(0.0, -dot(velocity, normal), overlap > 0.0);
    let sprung = clamp(overlap, 0.0, max(memory + approach * step, 0.0));
    let push = 0.2 * sprung / step;
    let kick = normal * push - emitter_at_most((velocity + normal * approach) * 0.12, own.friction * push);
    let part = crowd.dt / step;
    return EmitterSums(vec4f(kick * part, f32(overlap > 0.0)), vec4f(normal * (0.2 * part * max(overlap - sprung, 0.0)), max(approach, 0.0)), vec4f(push * part, 0.0, 0.0, 0.0));
}

fn emitter_collide_meet(own: EmitterFieldCollide, crowd: EmitterCrowd, me: EmitterMate, other: EmitterMate) -> EmitterSums {
    let offset = me.position - other.position;
    let distance = length(offset);
    return emitter_collide_contact(own, crowd, offset / distance, me.first + other.first - distance, min(me.second, other.second), me.velocity - other.velocity);
}

fn emitter_collide_answer(own: EmitterFieldCollide, crowd: EmitterCrowd, me: EmitterMate, sums: EmitterSums, beside: vec4f) -> EmitterNudge {
    let give = 8.0 / max(sums.a.w, 8.0);
    let memory = me.second + sums.b.w * crowd.dt / max(sums.a.w, 1.0);
    return EmitterNudge(sums.a.xyz * give, sums.c.x * give, emitter_at_most(sums.b.xyz * give, 0.3 * crowd.size), memory);
}

fn emitter_collide_wall(own: EmitterFieldCollide, crowd: EmitterCrowd, wall: EmitterWall, body: EmitterMingler) -> EmitterSums {
    let relative = body.velocity - wall.velocity;
    let gap = wall.gap + dot(relative, wall.normal) * emitter_foresight(crowd, EMITTER_GRAIN_LEAD);
    let overlap = max(0.5 * crowd.size - crowd.inset, 0.15 * crowd.size) - gap;
    return emitter_collide_contact(own, crowd, wall.normal, overlap, body.memory, relative);
}

fn emitter_collide_finish(own: EmitterFieldCollide, crowd: EmitterCrowd, body: EmitterMingler, nudge: EmitterNudge, walls: EmitterWalls) -> EmitterNudge {
    let a = emitter_collide_wall(own, crowd, walls.a, body);
    let b = emitter_collide_wall(own, crowd, walls.b, body);
    let c = emitter_collide_wall(own, crowd, walls.c, body);
    // A wall is stiffer, since it does not give way.
    let kick = nudge.kick + (a.a + b.a + c.a).xyz * 3.0;
    let load = nudge.first + (a.c + b.c + c.c).x * 3.0;
    let parted = a.b + b.b + c.b;
    // Friction that needs a slip would let a heap creep. So a grain at rest takes some force to start.
    let held = load > 0.0 && length(body.velocity + kick) < own.friction * (0.8 * length(crowd.gravity) * crowd.dt + 0.3 * load);
    let memory = min(nudge.second + parted.w * crowd.dt, 0.4 * crowd.size);
    return EmitterNudge(select(kick, -body.velocity, held), 0.0, nudge.shift + parted.xyz, memory);
}
