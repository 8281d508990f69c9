// A unit is a CSS pixel. The flakes wrap round a sky that is larger than any screen.
@group(1) @binding(0) var<uniform> fall: f32;       // How fast the nearest flakes fall. @default 110 @range 0 1000 @unit px/s
@group(1) @binding(1) var<uniform> wind: f32;       // To the right. @default 25 @range -500 500 @unit px/s
@group(1) @binding(2) var<uniform> flake_size: f32; // That of the nearest. @default 18 @range 0 100 @unit px
@group(1) @binding(3) var<uniform> amount: f32;     // The part of the flakes that shows. @default 0.8 @range 0 1

const SKY = vec2f(5120, 2400);

// Most are far away.
fn nearness() -> f32 {
    let chance = random_fixed(0);
    return 0.2 + 0.3 * chance + 0.5 * pow(chance, 12.0);
}

fn air() -> vec3f {
    let gust = sin(0.35 * time + 0.002 * particle.position.y) + 0.5 * sin(0.9 * time + 0.004 * particle.position.x);
    let sway = sin(time * (0.8 + random_fixed(1)) + 6.28 * random_fixed(2));
    return vec3f(wind + 20 * gust + 35 * sway, -fall * (0.85 + 0.3 * random_fixed(3)), 0) * nearness();
}

fn spawn() {
    particle.position = vec3f((vec2f(random(), random()) - 0.5) * SKY, 0);
    particle.velocity = air();
}

fn update(dt: f32) {
    particle.velocity = mix(particle.velocity, air(), 1 - exp(-2 * dt));
    particle.position -= vec3f(round(particle.position.xy / SKY) * SKY, 0);
}

fn appear() {
    let near = nearness();
    particle.size *= flake_size * near * step(random_fixed(4), amount);
    particle.color.a *= min(0.3 + 1.6 * near, 1.45 - near);
}
