// Reads sources, which source.h lays out, on either processor. Whoever joins it declares
// emitter_source_line(at: u32) -> vec4u. A `source` is the number of its first line.

struct EmitterSourcePoint {
    position: vec3f,
    aim: vec3f, // a mesh's normal, a path's tangent, or zeros; of any length
    color: vec4f,
}

const EMITTER_SOURCE_SPOTS = 0u;
const EMITTER_SOURCE_TRIANGLES = 1u;
const EMITTER_SOURCE_VERTICES = 2u;
const EMITTER_SOURCE_NODES = 4u;

// Of the words from line `first` on.
fn emitter_source_word(first: u32, index: u32) -> u32 {
    let line = emitter_source_line(first + index / 4u);
    let pair = select(line.xy, line.zw, (index & 2u) != 0u);
    return select(pair.x, pair.y, (index & 1u) != 0u);
}

// Of `count` lines, `stride` apart, the last whose last word is at most `value`.
fn emitter_source_search(first: u32, stride: u32, count: u32, value: u32) -> u32 {
    var at = first;
    var left = count;
    while left > 1u {
        let half = left / 2u;
        at += select(0u, half * stride, emitter_source_line(at + half * stride).w <= value);
        left -= half;
    }
    return at;
}

// The whole part of count * part / 2^32.
fn emitter_source_pick(count: u32, part: u32) -> u32 {
    let middle = (part >> 16u) * (count & 0xffffu) + (((part & 0xffffu) * (count & 0xffffu)) >> 16u);
    let other = (part & 0xffffu) * (count >> 16u) + (middle & 0xffffu);
    return (part >> 16u) * (count >> 16u) + (middle >> 16u) + (other >> 16u);
}

fn emitter_image_texel(source: u32, size: vec2u, at: vec2u) -> vec4f {
    let within = min(at, size - vec2u(1u));
    return unpack4x8unorm(emitter_source_word(source + 2u, within.y * size.x + within.x));
}

// Between its texels. `uv` runs from 0 to 1, from the top left; the edges go on for ever.
fn emitter_image_at(source: u32, uv: vec2f) -> vec4f {
    let size = emitter_source_line(source + 1u).xy;
    let place = max(saturate(uv) * vec2f(size) - 0.5, vec2f(0.0));
    let at = vec2u(place);
    let part = place - vec2f(at);
    let top = mix(emitter_image_texel(source, size, at), emitter_image_texel(source, size, at + vec2u(1u, 0u)), part.x);
    let below = emitter_image_texel(source, size, at + vec2u(0u, 1u));
    return mix(top, mix(below, emitter_image_texel(source, size, at + vec2u(1u)), part.x), part.y);
}

fn emitter_path_length(source: u32) -> f32 {
    return bitcast<f32>(emitter_source_line(source + 1u).x);
}

fn emitter_path_closed(source: u32) -> bool {
    return emitter_source_line(source + 1u).y != 0u;
}

fn emitter_path_nodes(source: u32) -> u32 {
    return emitter_source_line(source).y;
}

// Its place, and its distance along the path. A closed path's last is where its first is.
fn emitter_path_node(source: u32, index: u32) -> vec4f {
    return bitcast<vec4f>(emitter_source_line(source + 2u + index));
}

// A closed path goes round again, and an open one stops at its ends. The aim has a length of 1.
fn emitter_path_at(source: u32, distance: f32) -> EmitterSourcePoint {
    let whole = emitter_path_length(source);
    let laps = select(0.0, floor(distance / whole), emitter_path_closed(source));
    let along = abs(clamp(distance - laps * whole, 0.0, whole));
    // Floats from 0 up are in the order of their bits.
    let line = emitter_source_search(source + 2u, 1u, emitter_path_nodes(source) - 1u, bitcast<u32>(along));
    let start = bitcast<vec4f>(emitter_source_line(line));
    let way = bitcast<vec4f>(emitter_source_line(line + 1u)) - start;
    let position = start.xyz + way.xyz * ((along - start.w) / way.w);
    return EmitterSourcePoint(position, way.xyz / max(length(way.xyz), 1e-30), vec4f(1.0));
}

// Its alpha is in how many particles a place gets, so they are opaque.
fn emitter_picture_point(source: u32, head: vec4u, pick: u32, even: vec3f, size: vec3f) -> EmitterSourcePoint {
    let sizes = emitter_source_line(source + 1u);
    let cells = vec2f(sizes.zw);
    var uv = even.xy;
    var middle = uv;
    if head.y > 0u {
        let spot = emitter_source_word(source + head.z, emitter_source_pick(head.y, pick));
        let cell = vec2f(vec2u(spot & 0xffffu, spot >> 16u));
        uv = (cell + even.xy) / cells;
        middle = (cell + 0.5) / cells;
    }
    let color = emitter_image_texel(source, sizes.xy, vec2u(middle * vec2f(sizes.xy)));
    return EmitterSourcePoint(vec3f(uv.x - 0.5, 0.5 - uv.y, even.z - 0.5) * size, vec3f(0.0), vec4f(color.rgb, 1.0));
}

fn emitter_source_normal(bits: u32) -> vec3f {
    return vec3f(vec3u(bits, bits >> 10u, bits >> 20u) & vec3u(1023u)) - 511.0;
}

fn emitter_mesh_point(source: u32, head: vec4u, id: u32, pick: u32, even: vec3f) -> EmitterSourcePoint {
    var last = source + head.z + 3u + 4u * (id % head.y);
    var shares = vec2f(0.0); // of the second corner and the third
    if head.x != EMITTER_SOURCE_VERTICES {
        last = emitter_source_search(source + head.z + 3u, 4u, head.y, pick);
        // Heitz's map from a square to a triangle, which keeps points apart.
        shares = even.xy - 0.5 * min(even.x, even.y);
    }
    let a = emitter_source_line(last - 3u);
    let b = emitter_source_line(last - 2u);
    let c = emitter_source_line(last - 1u);
    let start = bitcast<vec3f>(a.xyz);
    let to_b = bitcast<vec3f>(b.xyz) - start;
    let color = unpack4x8unorm(a.w);
    let to_b_color = unpack4x8unorm(b.w) - color;
    if head.x > EMITTER_SOURCE_VERTICES {
        return EmitterSourcePoint(start + to_b * even, vec3f(0.0), color + to_b_color * even.z);
    }
    let normals = emitter_source_line(last);
    let normal = emitter_source_normal(normals.x);
    return EmitterSourcePoint(
        start + to_b * shares.x + (bitcast<vec3f>(c.xyz) - start) * shares.y,
        normal + (emitter_source_normal(normals.y) - normal) * shares.x + (emitter_source_normal(normals.z) - normal) * shares.y,
        color + to_b_color * shares.x + (unpack4x8unorm(c.w) - color) * shares.y,
    );
}

// The point of a particle. Any run of ids covers the source evenly, and the emitter's `key` shifts
// them all. `size` is a picture's.
fn emitter_source_point(source: u32, id: u32, key: u32, size: vec3f) -> EmitterSourcePoint {
    // Steps of the golden ratio; of Roberts's R2 sequence; and of the root of 2.
    let steps = vec4u(0x9e3779b9u, 0xc13fa9a9u, 0x91e10da5u, 0x6a09e667u);
    let bits = steps * id + steps.yzwx * key;
    let even = vec3f(bits.yzw >> vec3u(8u)) / 16777216.0;
    let head = emitter_source_line(source);
    if head.x == EMITTER_SOURCE_SPOTS {
        return emitter_picture_point(source, head, bits.x, even, size);
    }
    if head.x != EMITTER_SOURCE_NODES {
        return emitter_mesh_point(source, head, id, bits.x, even);
    }
    var part = f32(bits.x >> 8u) / 16777216.0;
    if head.w > 0u {
        part = f32(id % head.w) / f32(max(head.w - select(1u, 0u, emitter_path_closed(source)), 1u));
    }
    return emitter_path_at(source, part * emitter_path_length(source));
}
