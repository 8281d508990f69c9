// needs: particles/model/leg
// It has no `_pull`, since a pointer can carry particles anywhere.

struct EmitterFieldPointer {
    position: vec3f, // @from pointer
    over: u32,       // @from pointer
    velocity: vec3f, // @from pointer
    down: u32,       // @from pointer
    strength: f32,   // The push near the pointer; negative attracts @default 60 @unit units/s²
    radius: f32,     // How far it reaches @default 1 @range 0 1e9
    drag: f32,       // How quickly particles near it take up its velocity @default 4 @range 0 1e9 @unit 1/s
    only_down: u32,  // It acts only while the pointer is pressed @toggle
}

fn emitter_field_pointer(own: EmitterFieldPointer, leg: EmitterLeg, air: EmitterAir) -> EmitterAir {
    if select(own.over, own.down, own.only_down != 0u) == 0u {
        return EmitterAir(vec3f(), 0.0, EMITTER_ANY_ROOM);
    }
    // In units of its radius, along its way and aside from it.
    let radius = max(own.radius, 1e-9);
    let seen = (leg.middle - own.position + own.velocity * (leg.dt - leg.time)) / radius;
    let speed = length(own.velocity);
    let way = select(vec3f(), own.velocity / max(speed, 1e-9), speed > 1e-9);
    let along = dot(seen, way);
    let aside = seen - way * along;
    // The mean of (1 - distance²)² as it passes during the leg, so that a quick one misses nothing.
    let chord = max(1.0 - dot(aside, aside), 0.0);
    let half = max(0.5 * speed * leg.span / radius, 1e-3);
    let ends = clamp(vec2f(along - half, along + half), vec2f(-sqrt(chord)), vec2f(sqrt(chord)));
    let middle = (ends.x + ends.y) * 0.5;
    let spread = (ends.y - middle) * (ends.y - middle);
    let inside = chord - middle * middle;
    let mean = inside * inside + spread * ((4.0 * middle * middle - 2.0 * inside) / 3.0 + spread / 5.0);
    let weight = max(mean, 0.0) * (ends.y - middle) / half;
    let r = (aside + way * middle) * radius;
    // Near its middle it is a spring, which must not carry a particle further than it is from there.
    let stiffness = own.strength * weight / max(length(r), 0.25 * radius);
    let push = r * (stiffness / (1.0 + abs(stiffness) * leg.span * leg.span));
    return EmitterAir(push + own.velocity * (own.drag * weight), own.drag * weight, max(length(seen) - 1.0 - half, 0.25) * radius);
}
