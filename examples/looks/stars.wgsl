// A unit is a CSS pixel. The stars wrap round a sky that is larger than any screen.
struct Attributes { glow: f32 }

@group(1) @binding(0) var<uniform> drift: f32;   // How fast the brightest move. @default 7 @range -200 200 @unit px/s
@group(1) @binding(1) var<uniform> twinkle: f32; // How far they dim. @default 0.6 @range 0 1
@group(1) @binding(2) var<uniform> amount: f32;  // The part of the stars that shows. @default 1 @range 0 1

const SKY = vec2f(5120, 2400);

fn spawn() {
    particle.position = vec3f((vec2f(random(), random()) - 0.5) * SKY, 0);
    attributes.glow = pow(random(), 4.0);
}

fn update(dt: f32) {
    let x = particle.position.x - drift * (0.2 + 0.8 * attributes.glow) * dt;
    particle.position.x = x - round(x / SKY.x) * SKY.x;
}

fn appear() {
    let flicker = 0.5 + 0.5 * sin(time * (0.6 + 2 * random_fixed(0)) + 6.28 * random_fixed(1));
    particle.size *= (3 + 4.5 * attributes.glow) * step(random_fixed(2), amount);
    particle.color.a *= (0.7 + 0.3 * attributes.glow) * (1 - twinkle * flicker * flicker);
}
