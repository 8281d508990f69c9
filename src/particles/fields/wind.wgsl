// needs: particles/model/leg
// traits: common even

struct EmitterFieldWind {
    velocity: vec3f, // The velocity of the air @default 1,0,0 @unit units/s
    strength: f32,   // How quickly particles take it up @default 1 @range 0 1e9 @unit 1/s
}

fn emitter_field_wind(own: EmitterFieldWind, leg: EmitterLeg, air: EmitterAir) -> EmitterAir {
    return EmitterAir(own.velocity * own.strength, own.strength, EMITTER_ANY_ROOM);
}

fn emitter_field_wind_pull(own: EmitterFieldWind) -> EmitterPull {
    return emitter_pull(0.0, own.strength, length(own.velocity));
}
