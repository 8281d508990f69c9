// A ragged edge sweeps over the picture. Behind it, each particle glows, lets go and drifts off.
struct Attributes { wait: f32 }

@group(1) @binding(0) var<uniform> hold: f32;   // How long the picture stays whole. @default 1.5 @range 0 5 @unit s
@group(1) @binding(1) var<uniform> sweep: f32;  // How long the edge takes to cross. @default 6 @range 0 8 @unit s
@group(1) @binding(2) var<uniform> wind: vec3f; // The air that carries them off. @default 1.1 0.3 0.2

fn spawn() {
    let across = 0.5 - dot(particle.position.xy, vec2f(0.125, 0.05));
    let ragged = 0.4 * (fbm2(particle.position.xy * 1.1 + 4, 5) - 0.5) + 0.025 * random();
    attributes.wait = hold + sweep * max(across + ragged, 0);
    particle.life = attributes.wait + 1.6 + 2.6 * random();
}

fn update(dt: f32) {
    let free = particle.age - attributes.wait;
    if free > 0 {
        let eddy = curl3(particle.position * 0.45 - vec3f(0.15 * time, 0, 0));
        let air = wind * (0.9 + 0.2 * random_fixed(0)) + 0.5 * eddy;
        particle.velocity = mix(particle.velocity, air, 1 - exp(-5 * free * dt));
    }
}

fn appear() {
    let free = particle.age - attributes.wait;
    let loose = smoothstep(0, 0.7, free);
    let ember = smoothstep(-0.1, 0.05, free) * exp(-5 * max(free, 0));
    let spark = loose * step(0.985, random_fixed(1));
    let light = particle.color.rgb * (1 + 0.35 * loose) + vec3f(1, 0.55, 0.2) * (0.9 * ember + 1.4 * spark);
    let fading = smoothstep(0, 1.5, particle.life - particle.age);
    particle.color = vec4f(light, fading * smoothstep(-0.2, 0.6, particle.age));
    particle.size *= 1 - 0.6 * loose;
}
