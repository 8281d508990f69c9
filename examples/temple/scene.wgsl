// Blocks of stone in linear light, with the moon's shadows, fires and haze.
struct Block { center: vec3f, size: vec3f }
struct Light { position: vec3f, color: vec3f }

@group(0) @binding(0) var<uniform> view: mat4x4f;
@group(0) @binding(1) var<uniform> projection: mat4x4f;
@group(0) @binding(2) var<uniform> lights: array<Light, 32>;
@group(0) @binding(3) var<storage> blocks: array<Block>;

const HAZE = vec3f(0.005, 0.011, 0.028);
const TO_MOON = vec3f(-0.55, 0.55, 0.63);

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) across: vec2f,
}

@vertex
fn corner(@builtin(vertex_index) index: u32, @builtin(instance_index) which: u32) -> Surface {
    let face = index / 6u;
    let normal = vec3f(vec3u(face % 3u) == vec3u(0, 1, 2)) * select(1.0, -1.0, face >= 3u);
    let u = abs(normal.zxy);
    let v = cross(normal, u);
    let side = vec2f((vec2u(0x32u, 0x2cu) >> vec2u(index % 6u)) & vec2u(1u)) * 2.0 - 1.0;
    let block = blocks[which];
    let position = block.center + (normal + side.y * u - side.x * v) * block.size / 2.0;
    let upright = vec2f(position.x + position.z, position.y);
    return Surface(projection * view * vec4f(position, 1.0), position, normal,
                   select(upright, position.xz, normal.y != 0.0));
}

fn stone(surface: Surface) -> vec3f {
    var at = surface.across * select(vec2f(0.0, 1.0), vec2f(0.5, 0.8), surface.normal.y != 0.0);
    at += vec2f(0.5 + 0.5 * floor(at.y + 0.3) * abs(surface.normal.y), 0.3);
    let edge = (0.5 - abs(fract(at) - 0.5)) / (fwidth(at) + 0.014);
    let joint = 0.4 + 0.6 * saturate(min(edge.x, edge.y));
    let wear = 0.35 + 0.35 * hash12(floor(at)) + 0.8 * fbm2(surface.across * 1.7, 4);
    return vec3f(0.4, 0.36, 0.32) * joint * wear;
}

fn moonlight(position: vec3f, normal: vec3f) -> f32 {
    for (var i = 1u; i < arrayLength(&blocks); i++) {
        if ray_box(position + 0.01 * normal, TO_MOON, blocks[i].center, blocks[i].size / 2.0).y > 0.0 {
            return 0.0;
        }
    }
    return saturate(dot(normal, TO_MOON));
}

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
    var light = vec3f(0.014, 0.026, 0.06) * (1.0 + 0.4 * surface.normal.y);
    light += vec3f(0.09, 0.19, 0.38) * moonlight(surface.position, surface.normal);
    for (var i = 0; i < 32; i++) {
        let to = lights[i].position + vec3f(0.0, 0.6, 0.0) - surface.position;
        let facing = saturate(0.1 + 0.9 * dot(surface.normal, normalize(to)));
        light += lights[i].color * facing / (1.0 + dot(to, to)) * exp(-0.16 * length(to));
    }
    let distance = length((view * vec4f(surface.position, 1.0)).xyz) / 75.0;
    return vec4f(mix(HAZE, stone(surface) * light, exp(-distance * distance)), 1.0);
}
