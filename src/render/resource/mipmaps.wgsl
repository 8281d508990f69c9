// Makes one layer of a mip level from the level above. Each texel is the mean of the box that it
// covers, so that odd sizes lose no row.
@group(0) @binding(0) var layers: texture_2d_array<f32>;
@group(0) @binding(1) var solid: texture_3d<f32>;
@group(0) @binding(2) var<uniform> layer: u32;

struct Box {
    first: vec3u,
    weights: array<vec3f, 3>,
}

fn box_of(texel: vec3u, size: vec3u) -> Box {
    let scale = vec3f(size) / vec3f(max(size / 2u, vec3u(1u)));
    var covered: Box;
    covered.first = texel * 2u;
    let start = vec3f(texel) * scale - vec3f(covered.first);
    for (var i = 0; i < 3; i++) {
        let edge = vec3f(f32(i));
        covered.weights[i] = max(min(start + scale, edge + 1.0) - max(start, edge), vec3f()) / scale;
    }
    return covered;
}

@fragment
fn from_layers(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let size = textureDimensions(layers);
    var covered = box_of(vec3u(vec2u(position.xy), 0u), vec3u(size, 1u));
    var sum = vec4f();
    for (var i = 0u; i < 9u; i++) {
        let tap = vec2u(i % 3u, i / 3u);
        let weight = covered.weights[tap.x].x * covered.weights[tap.y].y;
        if weight > 0.0 {
            sum += weight * textureLoad(layers, min(covered.first.xy + tap, size - 1u), layer, 0);
        }
    }
    return sum;
}

@fragment
fn from_solid(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let size = textureDimensions(solid);
    var covered = box_of(vec3u(vec2u(position.xy), layer), size);
    var sum = vec4f();
    for (var i = 0u; i < 27u; i++) {
        let tap = vec3u(i % 3u, i / 3u % 3u, i / 9u);
        let weight = covered.weights[tap.x].x * covered.weights[tap.y].y * covered.weights[tap.z].z;
        if weight > 0.0 {
            sum += weight * textureLoad(solid, min(covered.first + tap, size - 1u), 0);
        }
    }
    return sum;
}
