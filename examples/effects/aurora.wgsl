// Curtains of light over mountains and a lake.
struct Sky {
    time: f32,
    resolution: vec2f,
    low_color: vec3f,  // @color
    high_color: vec3f, // @color
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Sky;

// Sums thin sheets of the sky, each higher and fainter than the last.
fn curtains(p: vec2f, jitter: f32) -> vec3f {
    let time = u.time * u.speed;
    var light = vec3f();
    for (var i = 0.0; i < 24.0; i += 1.0) {
        let height = (i + jitter) / 24.0;
        let ground = vec2f(p.x, 1.0) * (1.0 + 1.1 * height) / (p.y + 0.32);
        let fold = simplex2(ground * vec2f(0.3, 0.22) + vec2f(time * 0.05, 3.0)) * 1.1
            + 0.16 * sin(ground.x * 2.3 + ground.y + time * 0.4);
        let across = abs(sin((ground.y + 0.3 * ground.x + fold - 1.9) * 1.7));
        let rays = 0.45 + value2(vec2f(ground.x * 11.0 + time * 0.6, ground.y));
        let color = mix(u.low_color, u.high_color, smoothstep(0.1, 0.8, height));
        light += color * rays * exp(-8.0 * across - 2.4 * height) * smoothstep(0.0, 0.06, height);
    }
    return light * 0.3 * smoothstep(-0.05, 0.25, p.y);
}

fn stars(p: vec2f) -> f32 {
    let luck = hash23(floor(p * 60.0));
    let away = length(fract(p * 60.0) - 0.2 - 0.6 * luck.xy);
    return pow(luck.z, 24.0) * (1.0 - smoothstep(0.0, 0.16, away));
}

@fragment
fn night(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    var p = vec2f(pixel.x - 0.5 * u.resolution.x, 0.76 * u.resolution.y - pixel.y) / u.resolution.y;
    let lake = p.y < 0.0;
    if lake {
        let ripple = value2(vec2f(p.x * 5.0, 3.0 / (0.03 - p.y) + u.time)) - 0.5;
        p = vec2f(p.x + ripple * p.y * 0.12, -p.y * 1.4);
    }
    let dusk = mix(vec3f(0.012, 0.04, 0.06), vec3f(0.002, 0.003, 0.014), smoothstep(0.0, 0.5, p.y));
    var color = dusk + stars(p) + curtains(p, hash12(pixel.xy));
    let ridge = 0.24 * fbm2(vec2f(p.x * 3.0, 7.0), 6) * (0.45 + abs(p.x + 0.1)) - 0.015;
    color = mix(color, vec3f(0.001, 0.003, 0.006), saturate((ridge - p.y) * u.resolution.y));
    return vec4f(color * select(1.0, 0.5, lake), 1.0);
}
