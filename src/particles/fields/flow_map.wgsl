// needs: particles/model/leg particles/source/sample
// source: image
// A wind that an image's red and green give, as far as the image is opaque.

struct EmitterFieldFlowMap {
    center: vec3f,   // The middle of the image, which faces +z
    strength: f32,   // How quickly particles take up its velocity @default 8 @range 0 1e9 @unit 1/s
    extent: vec3f,   // What the image fits inside, in x and y @default 6 @range 0 1e9 @as size
    speed: f32,      // Of full red, to the right, and of full green, upward; 128 is still @default 1 @unit units/s
    green_down: u32, // Full green flows downward instead @toggle
    source: u32,     // @from source
}

fn emitter_field_flow_map(own: EmitterFieldFlowMap, leg: EmitterLeg, air: EmitterAir) -> EmitterAir {
    let place = (leg.middle - own.center).xy;
    let texel = emitter_image_at(own.source, place / max(own.extent.xy, vec2f(1e-18)) * vec2f(1.0, -1.0) + 0.5);
    let past = abs(place) - own.extent.xy * 0.5;
    let outside = max(past.x, past.y);
    let damping = select(0.0, own.strength * texel.a, outside <= 0.0);
    let flow = max((texel.rg * 255.0 - 128.0) / 127.0, vec2f(-1.0)) * own.speed;
    let velocity = vec3f(flow.x, select(flow.y, -flow.y, own.green_down != 0u), 0.0);
    // As for eddies, legs need be no shorter than 1/240 s.
    let room = max(max(outside, own.extent.x / 64.0), length(leg.velocity) * (1.0 / 240.0));
    return EmitterAir(velocity * damping, damping, room + 1e-9);
}

fn emitter_field_flow_map_pull(own: EmitterFieldFlowMap) -> EmitterPull {
    return emitter_pull(0.0, 0.0, 1.5 * abs(own.speed));
}
