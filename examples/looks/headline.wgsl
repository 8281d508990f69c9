@group(1) @binding(0) var<uniform> palette: array<vec4f, 8>; // From left to right. @color
@group(1) @binding(1) var<uniform> shimmer: f32; // How far each dot strays at rest. @default 1 @range 0 10

fn appear() {
    let phase = 6.28 * vec2f(random_fixed(0), random_fixed(1));
    let stray = 0.007 + 0.1 * pow(random_fixed(2), 60.0);
    particle.position += vec3f(sin(time * vec2f(1.1, 1.4) + phase) * stray * shimmer, 0);
    let place = 0.5 + particle.position.x / 8 - 0.03 * particle.position.y + 0.16 * (random_fixed(3) - 0.5);
    particle.color = vec4f(palette_at(place), particle.color.a);
}
