// The picture behind snow.json: a cabin among spruces, by moonlight. `make pictures` draws it.
@group(0) @binding(0) var<uniform> resolution: vec2f;

const MOON = vec2f(0.56, 0.82);
const HAZE = vec3f(0.1, 0.19, 0.36);
const LAMP = vec3f(1, 0.5, 0.14);

fn inside(distance: f32) -> f32 {
    return saturate(0.5 - distance * resolution.y);
}

fn sky(p: vec2f) -> vec3f {
    let to_moon = distance(p, MOON);
    var color = mix(HAZE * 1.25, vec3f(0.004, 0.01, 0.05), pow(smoothstep(0.3, 1.05, p.y), 0.6));
    color += vec3f(0.3, 0.13, 0.12) * exp(-12 * max(p.y - 0.4, 0) - 1.5 * abs(p.x + 0.3));
    let luck = hash23(floor(p * 90));
    let star = 1 - smoothstep(0.0, 0.13, length(fract(p * 90) - 0.2 - 0.6 * luck.xy));
    color += 0.4 * pow(luck.z, 60.0) * star * smoothstep(0.55, 0.9, p.y);
    color += vec3f(0.3, 0.4, 0.6) * (0.9 * exp(-28 * to_moon) + 0.2 * exp(-6 * to_moon));
    let disc = vec3f(0.95, 0.96, 1) * (1.2 - 0.6 * fbm2(p * 45, 4));
    return mix(color, disc, inside(to_moon - 0.032));
}

fn mountains(behind: vec3f, p: vec2f, base: f32, seed: f32, haze: f32) -> vec3f {
    let top = base + 0.2 * ridged2(vec2f(p.x * 1.5 + seed, seed), 6) * (0.5 + 0.7 * abs(p.x - 0.1));
    let q = vec2f(p.x * 7 + seed + 1.5 * fbm2(p * 5, 3), p.y * 5);
    let facing = ridged2(q, 6) - ridged2(q + vec2f(0.05, 0.02), 6);
    let face = mix(vec3f(0.03, 0.06, 0.16), vec3f(0.25, 0.36, 0.58), smoothstep(-0.08, 0.14, facing));
    let mist = mix(haze, 1, smoothstep(0.0, 0.17, top - p.y));
    return mix(behind, mix(face, HAZE, mist), inside(p.y - top));
}

fn ground(x: f32, row: f32) -> f32 {
    return 0.335 - 0.05 * row + 0.012 * (row + 1) * sin(x * (3.2 - 0.4 * row) + 2.4 * row);
}

// A row of spruces, with snow on their boughs. The nearest rows leave a clearing.
fn spruces(behind: vec3f, p: vec2f, row: f32) -> vec3f {
    let tall = 0.04 * pow(1.85, row);
    let haze = 0.75 * pow(0.55, row * row * 0.5 + row * 0.5);
    var color = behind;
    for (var i = -2.0; i <= 2; i += 1) {
        let cell = floor(p.x / tall * 4.5) + i;
        let luck = hash23(vec2f(cell, row));
        let x = (cell + luck.x) * tall / 4.5;
        if abs(x + 0.1 - 0.1 * step(2.5, row)) < 0.36 * (row - 1) - 0.42 * step(3.5, row) + 0.25 * luck.z * min(row, 1) {
            continue;
        }
        let q = vec2f(p.x - x, p.y - ground(x, row)) / (tall * (0.6 + 0.6 * luck.y));
        let rough = fbm2(q * vec2f(26, 34) + cell, 3);
        let bough = fract(q.y * 11 + 4 * abs(q.x) + luck.z + 0.9 * rough);
        let width = (1 - q.y) * (0.1 + 0.17 * (1 - bough)) * (0.6 + 0.8 * rough);
        let snow = smoothstep(0.4, 0.75, bough) * smoothstep(-0.25, 0.2, q.x) * rough;
        let tree = mix(vec3f(0.002, 0.007, 0.018), vec3f(0.2, 0.3, 0.5), snow);
        color = mix(color, mix(tree, HAZE, haze), inside((abs(q.x) - width) * tall) * step(-0.1, q.y));
    }
    return color;
}

fn cabin(behind: vec3f, q: vec2f) -> vec3f {
    let roof = q.y + 0.72 * abs(q.x) - 0.082;
    let logs = vec3f(0.028, 0.016, 0.018) * (0.7 + 0.3 * sin(q.y * 900));
    var color = mix(behind, logs, inside(max(abs(q.x - 0.03) - 0.006, q.y - 0.09)));
    color = mix(color, logs, inside(max(abs(q.x) - 0.052, roof)));
    color = mix(color, vec3f(0.34, 0.45, 0.68), inside(max(abs(roof) - 0.007, abs(q.x) - 0.066)));
    let pane = abs(abs(vec2f(abs(q.x) - 0.023, q.y - 0.025)) - 0.0048) - 0.0039;
    return mix(color, LAMP * 1.5, inside(max(pane.x, pane.y)));
}

@fragment
fn winter(@location(0) uv: vec2f) -> @location(0) vec4f {
    let p = vec2f((uv.x - 0.5) * resolution.x / resolution.y, 1 - uv.y);
    let from_cabin = p - vec2f(-0.17, ground(-0.17, 2) - 0.002);
    var color = mountains(mountains(sky(p), p, 0.4, 3, 0.45), p, 0.33, 11.5, 0.15);
    for (var row = 0.0; row < 5; row += 1) {
        color = spruces(color, p, row);
        if row == 2 {
            color = cabin(color, from_cabin);
        }
        let depth = ground(p.x, row) - p.y;
        let drifts = 0.8 + 0.4 * fbm2(p * vec2f(5, 40) + row, 5);
        var snow = mix(vec3f(0.2, 0.31, 0.54), vec3f(0.05, 0.1, 0.24), smoothstep(0.0, 0.12, depth));
        snow = snow * drifts * (1 - 0.1 * row);
        snow += LAMP * 0.7 * f32(row == 2) * exp(-length(from_cabin * vec2f(17, 60)));
        color = mix(color, snow, inside(-depth));
    }
    color += LAMP * 0.25 * exp(-length((from_cabin - vec2f(0, 0.025)) * vec2f(26, 42)));
    return vec4f(linear_to_srgb(color), 1);
}
