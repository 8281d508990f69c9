// needs: particles/draw/surface/plan
// Turns a surface's sums into the maps that it is shaded from.

@group(0) @binding(10) var<storage, read_write> sums: array<vec4u>;
@group(0) @binding(11) var<storage, read_write> planes: array<f32>;
@group(0) @binding(12) var maps: texture_storage_2d_array<rgba16float, write>;

const MOST_TAPS = 6.0; // on each side
const RANGE = 2.0;     // spacings: what is farther off in depth is another sheet of liquid
const FLAT_THICKNESS = 5.0; // spacings

@compute @workgroup_size(256)
fn clear(@builtin(global_invocation_id) id: vec3u) {
    if item_index(id) < arrayLength(&sums) {
        sums[item_index(id)] = vec4u();
    }
}

fn depth_of(key: u32) -> f32 {
    let bits = key << 1u;
    return bitcast<f32>(select(~bits, bits ^ CORE, bits >= CORE));
}

// The depth and the field.
fn shape_at(center: vec2f) -> vec2f {
    var depths = vec2f(NOTHING); // of cores, and of whole particles
    var field = 0.0;
    for (var left = sums[0].x; left != 0u; left &= left - 1u) {
        let number = firstTrailingBit(left);
        let level = surface.levels[number];
        let middle = center / f32(1u << number) - 0.5;
        var sum = vec4f(); // those two depths, and their weights
        for (var i = 0; i < select(4, 1, number == 0u); i++) {
            let corner = floor(middle) + vec2f(vec2i(i & 1, i >> 1u));
            let share = 1.0 - abs(corner - middle);
            let at = level.z + index_in(clamp(vec2i(corner), vec2i(), vec2i(level.xy) - 1), level);
            let own = select(sums[at / 2u].xy, sums[at / 2u].zw, at % 2u == 1u);
            if own.x != 0u {
                let weights = vec2f(f32(own.x >= CORE), 1.0) * (share.x * share.y);
                sum += vec4f(weights * depth_of(own.x), weights);
                field += min(f32(own.y) / FIELD_UNIT, FULL_FIELD) * weights.y;
            }
        }
        depths = select(depths, max(depths, sum.xy / sum.zw), sum.zw > vec2f(0.5, 0.0));
    }
    return vec2f(select(depths.y, depths.x, depths.x > NOTHING), min(field, FULL_FIELD));
}

// Through a quadratic B-spline.
fn matter_at(center: vec2f) -> mat2x4f {
    var sum = mat2x4f();
    for (var left = sums[0].y; left != 0u; left &= left - 1u) {
        let number = firstTrailingBit(left);
        let level = surface.levels[number];
        let middle = center / f32(1u << number);
        for (var i = 0; i < 9; i++) {
            let cell = vec2i(middle) + vec2i(i % 3, i / 3) - 1;
            let gap = abs(vec2f(cell) + 0.5 - middle);
            let share = select(0.5 * (1.5 - gap) * (1.5 - gap), 0.75 - gap * gap, gap < vec2f(0.5));
            let at = level.w + 2u * index_in(clamp(cell, vec2i(), vec2i(level.xy) - 1), level);
            sum += mat2x4f(vec4f(bitcast<vec4i>(sums[at])), vec4f(bitcast<vec4i>(sums[at + 1u]))) * (share.x * share.y);
        }
    }
    return sum;
}

@compute @workgroup_size(16, 8)
fn gather(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    if !is_within(texel, surface.levels[0]) {
        return;
    }
    let shape = shape_at(vec2f(texel) + 0.5);
    var color = vec4f();
    var bulk = vec4f();
    var value = select(shape.x, 0.0, is_planar());
    if shape.x > NOTHING {
        let matter = matter_at(vec2f(texel) + 0.5);
        let own = matter * (1.0 / max(matter[0].x, 1e-3));
        let spacing = exp2(own[1].y);
        let layers = matter[0].x / LAYER_UNIT;
        // A drop's matter is spread wider than the drop.
        var thickness = vec2f(1.0, surface.spacing) * (spacing * max(layers, min(shape.y, 1.0)));
        if is_planar() {
            thickness = vec2f(FLAT_THICKNESS * spacing, 1.0) * mix(0.5, 1.0, smoothstep(0.1, 0.8, layers));
            value = smoothstep(0.2, 1.0, shape.y) * (0.5 + 0.5 * min(layers, 1.5));
        }
        color = vec4f(own[0].yzw, 1.0 + own[1].x);
        bulk = vec4f(min(thickness / vec2f(1.0, surface.clarity * exp2(own[1].z)), vec2f(6e4)), surface.refraction + own[1].w, 1.0);
        planes[plane_index(SPACINGS, texel)] = spacing * surface.spacing;
    }
    planes[plane_index(0u, texel)] = value;
    planes[plane_index(FIELDS, texel)] = pow(max(shape.y, 1e-9), 1.0 / 3.0);
    planes[plane_index(FLAT_DEPTHS, texel)] = shape.x;
    textureStore(maps, texel, COLOR_MAP, color);
    textureStore(maps, texel, BULK_MAP, bulk);
}

fn plane_at(plane: u32, texel: vec2i) -> f32 {
    return planes[plane_index(plane, texel)];
}

// A narrow-range filter (Truong and Yuksel, 2018): it passes over what is much nearer, and clamps
// what is much farther, which rounds edges. Here the range is on the mean of two opposite taps, so
// that it is the same on any slope.
@compute @workgroup_size(16, 8)
fn blur(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    if !is_within(texel, surface.levels[0]) {
        return;
    }
    let own = plane_at(surface.source, texel);
    let z = plane_at(FLAT_DEPTHS, texel);
    var sum = vec2f(0.0, 0.5);
    if z > NOTHING {
        let spacing = plane_at(SPACINGS, texel);
        let range = select(RANGE * spacing, 9.0, is_planar());
        let way = surface.way * select(spacing, 0.5 * spacing, is_planar()) * texels_per_unit(z);
        let reach = max(max(abs(way.x), abs(way.y)), 1e-6);
        let stride = max(reach / MOST_TAPS, 1.0) / reach;
        for (var tap = 1.0; tap <= MOST_TAPS && tap * stride < 1.2; tap += 1.0) {
            let part = tap * stride;
            let offset = vec2i(round(way * part));
            if is_within(texel + offset, surface.levels[0]) && is_within(texel - offset, surface.levels[0]) {
                let rise = 0.5 * (plane_at(surface.source, texel + offset) + plane_at(surface.source, texel - offset)) - own;
                sum += vec2f(max(rise, -0.5 * range), 1.0) * (exp(-2.5 * part * part) * saturate(2.0 - 2.0 * rise / range));
            }
        }
    }
    planes[plane_index(1u - surface.source, texel)] = own + sum.x / sum.y;
}

// Along the surface, for one texel. At an edge, it is taken from the side that goes on.
fn tangent(texel: vec2i, way: vec2i, z: f32, spacing: f32) -> vec3f {
    let rises = vec2f(plane_at(0u, texel + way) - z, z - plane_at(0u, texel - way));
    let gentler = select(rises.x, rises.y, abs(rises.y) < abs(rises.x));
    let rise = select(gentler, 0.5 * (rises.x + rises.y), abs(rises.x - rises.y) < 0.5 * spacing);
    let center = vec2f(texel) + 0.5;
    return point_at(center + vec2f(way), z + select(0.0, rise, abs(rise) < 1e20)) - point_at(center, z);
}

// From a texel to the mean of the liquid near it, as a part of how far that is at the outline. This
// is Zhu and Bridson's surface (2005), in two dimensions: it has no bumps, and yet keeps drops.
fn inward(texel: vec2i, reach: vec2f) -> vec2f {
    var sum = vec3f(0.0, 0.0, 1e-6);
    for (var i = 0; i < 49; i++) {
        let offset = round(vec2f(vec2i(i % 7, i / 7) - 3) * max(reach / 3.5, vec2f(1.0)));
        let near = 1.0 - dot(offset / reach, offset / reach);
        if near > 0.0 {
            sum += vec3f(offset, 1.0) * (near * near * smoothstep(0.4, 1.1, plane_at(FIELDS, texel + vec2i(offset))));
        }
    }
    return sum.xy / (sum.z * reach * 0.28);
}

fn slope_of(texel: vec2i, way: vec2i) -> f32 {
    return 0.5 * (plane_at(0u, texel + way) - plane_at(0u, texel - way));
}

@compute @workgroup_size(16, 8)
fn finish(@builtin(global_invocation_id) id: vec3u) {
    let texel = vec2i(id.xy);
    if !is_within(texel, surface.levels[0]) {
        return;
    }
    let z = plane_at(select(0u, FLAT_DEPTHS, is_planar()), texel);
    var shape = vec4f();
    if z > NOTHING {
        let spacing = plane_at(SPACINGS, texel);
        let size = spacing * texels_per_unit(z);
        let within = inward(texel, max(size * select(2.0, 2.8, is_planar()), vec2f(2.5)));
        let out = length(within);
        // The surface curls over at its outline.
        var slope = within * (out * out * inverseSqrt(max(1.0 - out * out, 0.0) + 0.06)) * select(0.5, 0.7, is_planar());
        var normal = vec3f(0.0, 0.0, 1.0);
        if is_planar() {
            slope += 2.0 * size * vec2f(slope_of(texel, vec2i(1, 0)), slope_of(texel, vec2i(0, 1)));
        } else {
            normal = cross(tangent(texel, vec2i(0, 1), z, spacing) / spacing, tangent(texel, vec2i(1, 0), z, spacing) / spacing);
            normal *= sign(determinant(mat2x2f(shot().projection[0].xy, shot().projection[1].xy))) / max(length(normal), 1e-20);
        }
        normal -= (point_at(slope * size, z) - point_at(vec2f(), z)) / spacing;
        shape = vec4f(normal / max(length(normal), 1e-20), OUTLINE + min(0.6 * (1.0 - out), plane_at(FIELDS, texel) - 0.5));
    }
    textureStore(maps, texel, SHAPE_MAP, shape);
}
