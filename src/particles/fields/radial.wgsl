// needs: particles/model/leg particles/formulas/rounding
// traits: pushes
// The engine also shortens legs near it, and keeps their energy: see formulas/orbits.wgsl.

struct EmitterFieldRadial {
    center: vec3f,     // The point that pushes or pulls
    strength: f32,     // The push one unit away; negative attracts @default -1
    velocity: vec3f,   // @from plan
    min_distance: f32, // It grows no stronger nearer than this @default 0.1 @range 0 1e9
    tight_energy: f32, // @from plan
    drift: f32,        // @from plan
}

fn emitter_from_radial(own: EmitterFieldRadial, position: vec3f, time: f32) -> vec3f {
    return emitter_opaque(position - own.center) - own.velocity * time;
}

fn emitter_field_radial(own: EmitterFieldRadial, leg: EmitterLeg, air: EmitterAir) -> EmitterAir {
    let r = emitter_from_radial(own, leg.middle, leg.time);
    let squared = dot(r, r);
    let d = sqrt(squared);
    let limited = max(d, own.min_distance);
    let scale = select(0.0, own.strength / (d * limited * limited), squared > 1e-20);
    return EmitterAir(r * scale, 0.0, EMITTER_ANY_ROOM);
}

fn emitter_field_radial_pull(own: EmitterFieldRadial) -> EmitterPull {
    return emitter_pull(0.0, 0.0, 2.0 * sqrt(abs(own.strength) / max(own.min_distance, 1e-12)));
}
