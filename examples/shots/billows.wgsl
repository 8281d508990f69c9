// Billows of smoke, lit from above. Fire shows in their folds, and lasts longest at the core.
struct Attributes { core: f32 }

@group(1) @binding(0) var<uniform> heat: f32; // 1 is ablaze, and 0 only smoke. @default 1 @range 0 2

fn spawn() {
    attributes.core = saturate(1.15 - length(particle.velocity) / 9) * 0.6 + 0.4 * random();
}

fn thickness(p: vec2f) -> f32 {
    let at = p * (1 - 0.15 * particle.age) + 40 * random_fixed(0) + vec2f(0, 0.25 * particle.age);
    let lumps = worley2(1.9 * at + 0.7 * fbm2(2.5 * at + particle.age, 3)).x;
    return 0.95 - 1.15 * dot(p, p) - 0.55 * lumps * lumps + 0.5 * (fbm2(4 * at, 3) - 0.5);
}

fn shade(uv: vec2f) -> vec4f {
    let p = uv * 2 - 1;
    let here = thickness(p);
    let lit = saturate(0.5 + 1.3 * (here - thickness(p - vec2f(0.04, 0.12))));
    let worn = smoothstep(0.35, 1.0, particle.age / particle.life);
    let cover = smoothstep(0.6 * worn, 0.4 + 1.4 * worn, here) * (1 - worn);

    let crust = (1.5 - saturate(heat)) * (0.9 * lit + 0.25 * (1 - here));
    let glow = max(heat * (0.6 + 0.9 * attributes.core + 0.3 * here) + 0.6 * min(heat, 0.5) - crust, 0);
    let fire = vec3f(1.15 * smoothstep(0.0, 0.8, glow), 0.6 * pow(glow, 1.4), 0.17 * pow(glow, 2.5));
    let smoke = mix(vec3f(0.07, 0.06, 0.06), vec3f(0.4, 0.37, 0.36), lit) * (0.6 + 1.1 * worn);
    return vec4f(smoke + min(fire, vec3f(1.3)), cover * (1 - smoothstep(0.8, 1.0, length(p))));
}
