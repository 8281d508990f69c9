// needs: particles/model/leg
// traits: common even pushes

struct EmitterFieldUniform {
    acceleration: vec3f, // The same everywhere @default 0,-9.81,0 @unit units/s²
    strength: f32,       // Multiplies the acceleration @default 1
}

fn emitter_field_uniform(own: EmitterFieldUniform, leg: EmitterLeg, air: EmitterAir) -> EmitterAir {
    return EmitterAir(own.acceleration * own.strength, 0.0, EMITTER_ANY_ROOM);
}

fn emitter_field_uniform_pull(own: EmitterFieldUniform) -> EmitterPull {
    return emitter_pull(length(own.acceleration) * abs(own.strength), 0.0, 0.0);
}
