// needs: particles/crowd/crowd
// traits: crowd
// Boids: Reynolds, "Flocks, Herds, and Schools" (1987).

struct EmitterFieldFlock {
    goal: vec3f,     // The place that they keep near
    radius: f32,     // How far each sees @default 0.5 @range 0 1e9
    separation: f32, // How strongly they keep apart @default 1 @range 0 1000
    alignment: f32,  // How strongly they match their neighbours' velocity @default 1 @range 0 1000
    cohesion: f32,   // How strongly they make for their neighbours' middle @default 1 @range 0 1000
    min_speed: f32,  // They never fly slower @default 1 @range 0 1e9 @unit units/s
    max_speed: f32,  // They never fly faster @default 2 @range 0 1e9 @unit units/s
    roam: f32,       // How far from the goal they go before they turn back @default 2 @range 0 1e9
    seek: f32,       // How strongly they turn back; 0 is no goal @default 1 @range 0 1000
    avoid: f32,      // How early they turn from a collider; 0 is never @default 0.6 @range 0 1000 @unit s
}

fn emitter_flock_enter(own: EmitterFieldFlock, crowd: EmitterCrowd, body: EmitterMingler) -> EmitterMate {
    return emitter_mate_of(crowd, body, 0.5, 0.0, 0.0);
}

fn emitter_flock_meet(own: EmitterFieldFlock, crowd: EmitterCrowd, me: EmitterMate, other: EmitterMate) -> EmitterSums {
    let offset = (other.position - me.position) * (1.0 / crowd.reach);
    let squared = dot(offset, offset);
    let nearness = inverseSqrt(max(squared, 1e-30));
    let weight = max(1.0 - squared, 0.0);
    let close = max(1.0 - 1.6 * squared * nearness, 0.0);
    return EmitterSums(
        vec4f(offset * (-close * close * nearness), weight),
        vec4f(offset * weight, 0.0),
        vec4f((other.velocity - me.velocity) * weight, 0.0),
    );
}

// Each steers by a part of the top speed in a second, so that a flock behaves alike at any scale.
fn emitter_flock_answer(own: EmitterFieldFlock, crowd: EmitterCrowd, me: EmitterMate, sums: EmitterSums, beside: vec4f) -> EmitterNudge {
    let each = 1.0 / max(sums.a.w, 0.5);
    let steer = emitter_at_most(sums.a.xyz, 2.0) * (3.0 * own.separation) + sums.b.xyz * (each * 4.0 * own.cohesion);
    let matched = 6.0 * own.alignment * crowd.dt;
    return EmitterNudge((steer * (own.max_speed * crowd.dt) + sums.c.xyz * (each * matched)) / (1.0 + matched), 0.0, vec3f(), 0.0);
}

// The approach is turned along the wall, soon enough to miss it.
fn emitter_flock_swerved(own: EmitterFieldFlock, crowd: EmitterCrowd, wall: EmitterWall, aside: vec3f, velocity: vec3f) -> vec3f {
    let near = select(0.0, 1.0 - wall.gap / crowd.sight, own.avoid > 0.0);
    let approach = max(dot(wall.velocity - velocity, wall.normal), 0.0);
    let part = min(3.0 * near * approach * crowd.dt / max(wall.gap, 1e-20), 1.0);
    let along = velocity + aside;
    let turn = wall.normal + emitter_way_of(along - wall.normal * dot(along, wall.normal)) * 0.5;
    return velocity + turn * (approach * part) + wall.normal * (2.0 * near * near * near * own.max_speed * crowd.dt);
}

// One that flies away from home banks round, and its neighbours take the same side.
fn emitter_flock_homeward(crowd: EmitterCrowd, home: vec3f, heading: vec3f) -> vec3f {
    let away = -dot(home, heading);
    let side = cross(heading, select(vec3f(0.3, 0.9, 0.3), crowd.plane, crowd.flat != 0u));
    return home + emitter_way_of(home + heading * away + side * 0.3) * (0.7 * saturate(away));
}

fn emitter_flock_finish(own: EmitterFieldFlock, crowd: EmitterCrowd, body: EmitterMingler, nudge: EmitterNudge, walls: EmitterWalls) -> EmitterNudge {
    let home = emitter_in_plane(crowd, own.goal - body.position);
    let strayed = saturate((length(home) - own.roam) / (0.5 * own.roam + own.max_speed * 0.5 + 1e-20));
    // For one that stands still, or flies straight at a wall.
    let aside = emitter_in_plane(crowd, emitter_quirk(body.id)) * (1e-3 * own.max_speed);
    var velocity = emitter_in_plane(crowd, body.velocity + nudge.kick) + aside * crowd.dt;
    velocity += emitter_flock_homeward(crowd, emitter_way_of(home), emitter_way_of(velocity)) * (2.0 * own.seek * strayed * own.max_speed * crowd.dt);
    velocity = emitter_flock_swerved(own, crowd, walls.a, aside, velocity);
    velocity = emitter_flock_swerved(own, crowd, walls.c, aside, emitter_flock_swerved(own, crowd, walls.b, aside, velocity));
    let kick = emitter_way_of(velocity) * min(max(length(velocity), own.min_speed), own.max_speed) - body.velocity;
    // Its move keeps to the limits too, so it takes no shift.
    return EmitterNudge(kick, 0.0, kick * (-0.5 * crowd.dt), 0.0);
}
