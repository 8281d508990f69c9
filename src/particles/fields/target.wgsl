// needs: particles/model/leg particles/source/sample
// source: image text mesh path
// A spring from each particle to its own point of a source.

struct EmitterFieldTarget {
    center: vec3f,  // Where the source is
    strength: f32,  // How quickly they arrive: in about 6 / strength seconds @default 6 @range 0 1e9 @unit 1/s
    extent: vec3f,  // What an image or a text fits inside, in x and y @default 6 @range 0 1e9 @as size
    damping: f32,   // 1 stops them dead; less lets them overshoot @default 1 @range 0 10
    variation: f32, // The part of its strength that a particle may lack @default 0.3 @range 0 1
    depth: f32,     // The thickness of an image or a text @range 0 1e9
    color: u32,     // Whether they take its colours as they arrive; auto does for an image @choices auto|keep|take
    source: u32,    // @from source
    reach: f32,     // @from reach
    is_image: u32,  // @from is_image
}

fn emitter_target_point(own: EmitterFieldTarget, leg: EmitterLeg) -> EmitterSourcePoint {
    return emitter_source_point(own.source, leg.id, leg.key, vec3f(own.extent.xy, own.depth));
}

fn emitter_target_rate(own: EmitterFieldTarget, leg: EmitterLeg) -> f32 {
    return own.strength * (1.0 - own.variation * emitter_chance(leg, 0u).x);
}

fn emitter_field_target(own: EmitterFieldTarget, leg: EmitterLeg, air: EmitterAir) -> EmitterAir {
    let home = own.center + emitter_target_point(own, leg).position;
    return emitter_spring(leg, home, vec3f(), emitter_target_rate(own, leg), own.damping);
}

fn emitter_field_target_color(own: EmitterFieldTarget, leg: EmitterLeg, weight: f32, color: u32) -> u32 {
    if own.color == 1u || own.color + own.is_image == 0u {
        return color;
    }
    let point = emitter_target_point(own, leg);
    let away = (leg.start - own.center - point.position) / (0.2 * own.reach + 1e-9);
    let nearness = 1.0 / (1.0 + dot(away, away));
    let rate = emitter_target_rate(own, leg) * weight * nearness * nearness;
    return emitter_blend_color(leg, color, point.color.rgb, 1.0 - emitter_flight(rate, leg.dt).decay);
}

fn emitter_field_target_pull(own: EmitterFieldTarget) -> EmitterPull {
    return EmitterPull(0.0, 0.0, 0.0, own.strength, own.center, own.reach + own.depth / 2.0);
}
