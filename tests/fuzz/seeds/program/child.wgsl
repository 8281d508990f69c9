struct Light { at: vec3f, turn: mat2x2f }
struct Attributes { on: bool, past: array<vec2f, 2> }
@group(1) @binding(0) var<uniform> lights: array<Light, 2>;
@group(1) @binding(1) var<uniform> count: i32; // @default 2 @range 0 4
@group(1) @binding(2) var map: texture_2d<f32>;
var<private> seen = vec2(1.0, 2.0);
fn first() -> f32 { loop { if count > 0 { return seen.x; } continuing { seen.x += 1; } } }
fn spawn() { particle.position = parent.attributes.home; particle.life = f32(parent.event); }
fn update(dt: f32) {
    for (var i = 0; i < count; i++) { attributes.past[i] = lights[i].turn * lights[1 - i].at.xy; }
    switch particle.id & 1u { case 0u: { kill(); } default: { particle.size = first(); } }
}
fn shade(uv: vec2f) -> vec4f { return textureLoad(map, vec2u(uv), 0) * sprite; }
