// The built-in fields. The formulas are those of kernel_fields.h.

struct EmitterForce {
    vector: vec3f,
    strength: f32,
    center: vec3f,
    reach: f32, // min_distance, or the frequency
    volume_center: vec3f,
    volume_radius: f32,
    volume_half: vec3f,
    falloff: f32,
    kind: u32,
    key: u32,
    octaves: u32,
    bounded: u32,
}

@group(0) @binding(5) var<uniform> emitter_forces: array<EmitterForce, 16>;

// The strength of field `i` at a point, within its volume.
fn emitter_strength(i: u32, position: vec3f) -> f32 {
    let force = emitter_forces[i];
    if force.bounded == 0u {
        return force.strength;
    }
    let past = max(abs(position - force.volume_center) - force.volume_half, vec3f());
    let t = 1.0 - min(max(length(past) - force.volume_radius, 0.0) / force.falloff, 1.0);
    return force.strength * t * t * (3.0 - 2.0 * t);
}

fn emitter_uniform(i: u32, position: vec3f, velocity: vec3f) -> vec3f {
    return emitter_forces[i].vector;
}

fn emitter_drag(i: u32, position: vec3f, velocity: vec3f) -> vec3f {
    return -velocity;
}

fn emitter_wind(i: u32, position: vec3f, velocity: vec3f) -> vec3f {
    return emitter_forces[i].vector - velocity;
}

fn emitter_radial(i: u32, position: vec3f, velocity: vec3f) -> vec3f {
    let r = position - emitter_forces[i].center;
    let squared = dot(r, r);
    let limited = max(squared, emitter_forces[i].reach * emitter_forces[i].reach);
    return select(vec3f(), r / (sqrt(squared) * limited), squared > 1e-20);
}

fn emitter_vortex(i: u32, position: vec3f, velocity: vec3f) -> vec3f {
    let q = cross(emitter_forces[i].vector, position - emitter_forces[i].center);
    let d = length(q);
    return select(vec3f(), q / (d * max(d, emitter_forces[i].reach)), d > 1e-10);
}

fn emitter_corner_curl(d: vec3f, cell: vec3u, key: u32) -> vec3f {
    var hash = dot(cell, vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu)) + key;
    hash = (hash ^ (hash >> 16u)) * 0x7feb352du;
    hash = (hash ^ (hash >> 15u)) * 0x846ca68bu;
    let g = vec3f(bitcast<vec3i>(vec3u(hash) << vec3u(0u, 5u, 10u))) / 2147483648.0;
    let e = vec3f(bitcast<vec3i>(vec3u(hash) << vec3u(15u, 20u, 25u))) / 2147483648.0;
    let w = max(0.5 - dot(d, d), 0.0);
    return cross(g * w - d * (8.0 * dot(g, d)), e) * (w * w * w);
}

fn emitter_curl_noise(p: vec3f, key: u32) -> vec3f {
    let corner = floor(clamp(p + (p.x + p.y + p.z) / 3.0, vec3f(-1e9), vec3f(1e9)));
    let d = p - corner + (corner.x + corner.y + corner.z) / 6.0;
    let cell = bitcast<vec3u>(vec3i(corner));
    let ahead = vec3u(u32(d.x >= d.y), u32(d.y >= d.z), u32(d.z > d.x));
    let first = ahead & (1u - ahead.zxy);
    let second = ahead | (1u - ahead.zxy);
    return emitter_corner_curl(d, cell, key)
        + emitter_corner_curl(d - vec3f(first) + 1.0 / 6.0, cell + first, key)
        + emitter_corner_curl(d - vec3f(second) + 1.0 / 3.0, cell + second, key)
        + emitter_corner_curl(d - 0.5, cell + 1u, key);
}

fn emitter_turbulence(i: u32, position: vec3f, velocity: vec3f) -> vec3f {
    var p = (position - emitter_forces[i].center) * emitter_forces[i].reach;
    var gain = 44.0;
    var sum = vec3f();
    for (var octave = 0u; octave < emitter_forces[i].octaves; octave++) {
        sum += emitter_curl_noise(p, emitter_forces[i].key + octave) * gain;
        p *= 2.0;
        gain *= 0.5;
    }
    return sum;
}
