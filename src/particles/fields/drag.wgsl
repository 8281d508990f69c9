// needs: particles/model/leg
// traits: common even

struct EmitterFieldDrag {
    strength: f32, // How quickly particles slow down @default 1 @range 0 1e9 @unit 1/s
}

fn emitter_field_drag(own: EmitterFieldDrag, leg: EmitterLeg, air: EmitterAir) -> EmitterAir {
    return EmitterAir(vec3f(), own.strength, EMITTER_ANY_ROOM);
}

fn emitter_field_drag_pull(own: EmitterFieldDrag) -> EmitterPull {
    return emitter_pull(0.0, own.strength, 0.0);
}
