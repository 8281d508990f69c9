// Draws lake.jpg, the picture that dissolve.json takes apart. scripts/pictures has the command.

const SHORE = -0.16;
const SUN = vec2f(0.27, 0.06);

fn sky(p: vec2f) -> vec3f {
    let up = max(p.y - SHORE, 0.0);
    let from_sun = length((p - SUN) * vec2f(0.7, 1.3));
    var light = mix(vec3f(1.0, 0.42, 0.14), vec3f(0.5, 0.13, 0.24), smoothstep(0.12, 0.42, up));
    light = mix(light, vec3f(0.03, 0.06, 0.22), smoothstep(0.28, 0.72, up));
    light += vec3f(1.3, 0.6, 0.16) * exp(-7.0 * from_sun);
    let far = vec2f(p.x, 1.0) / (up + 0.12);
    let warp = fbm2(far * 1.3, 3);
    let cloud = fbm2(far * vec2f(1.1, 2.6) + warp * 0.7 + 7.0, 6);
    let cover = smoothstep(0.55, 0.72, cloud) * smoothstep(0.2, 0.36, up);
    let lit = mix(vec3f(1.5, 0.5, 0.22) * (0.25 + 1.6 * exp(-2.6 * from_sun)), vec3f(0.13, 0.06, 0.17), smoothstep(0.54, 0.78, cloud));
    return mix(light, lit, 0.9 * cover) + vec3f(5.0, 3.6, 1.8) * (1.0 - smoothstep(0.026, 0.031, length(p - SUN)));
}

fn crest(x: f32, range: f32) -> f32 {
    let valley = 0.3 + 0.7 * smoothstep(0.0, 0.6, abs(x - SUN.x));
    let along = vec2f(x * (1.0 + 0.3 * range) + 3.7 * range + 0.9, 5.3 * range + 2.0);
    let rough = 0.35 * ridged2(along, 7) + 0.75 * fbm2(along * 3.5, 8);
    return SHORE + 0.11 - 0.043 * range + (0.4 - 0.06 * range) * rough * valley;
}

// Firs on the two headlands.
fn is_forest(p: vec2f) -> bool {
    let ground = SHORE + 0.05 * smoothstep(0.3, 1.0, abs(p.x - 0.1));
    var inside = p.y < ground - 0.002;
    for (var i = -4.0; i <= 4.0; i += 1.0) {
        let tree = floor(p.x * 90.0) + i;
        let x = (tree + hash11(tree * 1.7)) / 90.0;
        let height = (0.04 + 0.15 * pow(hash11(tree + 91.3), 2.0)) * smoothstep(0.25, 0.9, abs(x - 0.1));
        let below = ground + height - p.y;
        let boughs = 0.55 + 0.7 * value2(vec2f(p.x * 260.0, p.y * 420.0 + tree));
        inside = inside || (height > 0.004 && abs(p.x - x) < 0.17 * below * boughs);
    }
    return inside;
}

fn land(p: vec2f) -> vec3f {
    var light = sky(p);
    let glow = exp(-3.2 * length(p - SUN));
    for (var range = 0.0; range < 4.0; range += 1.0) {
        let below = crest(p.x, range) - p.y;
        let haze = mix(vec3f(0.27, 0.15, 0.33), vec3f(1.25, 0.45, 0.18), glow);
        let rock = vec2f(p.x * 9.0 + range * 4.0, p.y * 6.0) + fbm2(p * 11.0, 4) * 0.9;
        let facing = saturate((ridged2(rock, 5) - ridged2(rock + vec2f(0.06 * sign(SUN.x - p.x), 0.02), 5)) * 7.0);
        let stone = vec3f(0.008, 0.014, 0.05) + vec3f(0.3, 0.1, 0.09) * facing * exp(-9.0 * below) / (1.0 + range * range);
        let mist = 0.5 * pow(0.5, range) + (1.0 - exp(-5.0 * below)) * (0.2 + 0.4 * fbm2(p * vec2f(4.0, 18.0) + range, 4));
        light = select(light, mix(stone, haze, saturate(mist)), below > 0.0);
    }
    return select(light, vec3f(0.004, 0.007, 0.016) + vec3f(0.1, 0.03, 0.01) * glow, is_forest(p));
}

@fragment
fn lake(@location(0) uv: vec2f) -> @location(0) vec4f {
    let p = (uv - 0.5) * vec2f(1.6, -1.0);
    let depth = max(SHORE - p.y, 0.0);
    let ripple = fbm2(vec2f(p.x * 2.5, 9.0) / (depth + 0.12), 4) - 0.5;
    let seen = select(p, vec2f(p.x + ripple * depth * 0.12, SHORE + depth * (1.25 + ripple * 0.5)), depth > 0.0);
    let water = select(vec3f(1.0), mix(vec3f(0.75, 0.75, 0.85), vec3f(0.22, 0.34, 0.55), depth * 2.9), depth > 0.0);
    return vec4f(linear_to_srgb(pow(1.0 - exp(-1.7 * land(seen) * water), vec3f(1.3))), 1.0);
}
