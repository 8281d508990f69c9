// needs: particles/model/leg
// traits: common pushes

struct EmitterFieldVortex {
    center: vec3f,     // A point on the axis
    strength: f32,     // The push one unit from the axis @default 1
    axis: vec3f,       // What particles turn about @default 0,1,0 @as direction
    min_distance: f32, // It grows no stronger nearer the axis than this @default 0.1 @range 0 1e9
}

fn emitter_field_vortex(own: EmitterFieldVortex, leg: EmitterLeg, air: EmitterAir) -> EmitterAir {
    let q = cross(own.axis, leg.middle - own.center);
    let squared = dot(q, q);
    let d = sqrt(squared);
    let limited = max(d, own.min_distance);
    return EmitterAir(q * select(0.0, own.strength / (d * limited), squared > 1e-20), 0.0, 0.5 * limited);
}

fn emitter_field_vortex_pull(own: EmitterFieldVortex) -> EmitterPull {
    return emitter_pull(abs(own.strength) / max(own.min_distance, 1e-12), 0.0, 0.0);
}
