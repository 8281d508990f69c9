// needs: particles/model/leg particles/source/sample
// source: path
// A spring from each particle to a point that travels along a path as the particle ages.

struct EmitterFieldFollowPath {
    center: vec3f, // Moves the path
    strength: f32, // How closely they keep to it @default 20 @range 0 1e9 @unit 1/s
    speed: f32,    // Along it; with 0, each goes its length once in its life @range 0 1e9 @unit units/s
    radius: f32,   // Each keeps its own place, up to this far from the path @range 0 1e9
    scatter: f32,  // The part of the path over which they join it, from its start @range 0 1
    source: u32,   // @from source
    reach: f32,    // @from reach
}

fn emitter_field_follow_path(own: EmitterFieldFollowPath, leg: EmitterLeg, air: EmitterAir) -> EmitterAir {
    let whole = emitter_path_length(own.source);
    let speed = select(whole / max(leg.life, 1e-9), own.speed, own.speed > 0.0);
    let chance = emitter_chance(leg, 2u);
    let distance = whole * own.scatter * chance.x + speed * max(leg.age + leg.time - leg.span * 0.5, 0.0);
    let here = emitter_path_at(own.source, distance).position;
    // Over less time, rounding would swamp the difference.
    let span = max(leg.span, 1e-3);
    let drift = (emitter_path_at(own.source, distance + speed * span).position - here) / span;
    let aside = emitter_chance(leg, 3u) - 0.5;
    let offset = aside * (own.radius * sqrt(chance.y) / length(aside));
    return emitter_spring(leg, own.center + here + offset, drift, own.strength, 1.0);
}

// Its point's speed can carry a particle no further than the spring's own would.
fn emitter_field_follow_path_pull(own: EmitterFieldFollowPath) -> EmitterPull {
    return EmitterPull(0.0, 0.0, 0.0, 4.0 * own.strength, own.center, 2.0 * own.reach + own.radius);
}
