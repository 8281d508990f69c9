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

fn shape_in(level: vec4u, texel: vec2i) -> vec2u {
    let at = level.z + index_in(clamp(texel, vec2i(), vec2i(level.xy) - 1), level);
    return select(sums[at / 2u].xy, sums[at / 2u].zw, at % 2u == 1u);
}

// The depth and the field.
fn shape_at(center: vec2f) -> vec2f {
    var depths = vec2f(NOTHING); // of skirts, and of cores
    var field = 0.0;
    for (var left = sums[0].x; left != 0u; left &= left - 1u) {
        let number = firstTrailingBit(left);
        let level = surface.levels[number];
        let middle = center / f32(1u << number) - 0.5;
        let part = fract(middle);
        let shares = mix(vec2f(1.0, 0.0).xyxy, vec2f(0.0, 1.0).xyxy, part.x) * mix(vec2f(1.0, 0.0).xxyy, vec2f(0.0, 1.0).xxyy, part.y);
        let first = vec2i(floor(middle));
        let four = array(shape_in(level, first), shape_in(level, first + vec2i(1, 0)), shape_in(level, first + vec2i(0, 1)), shape_in(level, first + 1));
        let keys = vec4u(four[0].x, four[1].x, four[2].x, four[3].x);
        field += dot(min(vec4f(vec4u(four[0].y, four[1].y, four[2].y, four[3].y)) / FIELD_UNIT, vec4f(FULL_FIELD)), shares);
        // Across an edge, the side with the larger share is taken alone.
        let used = select(vec4f(), shares, keys != vec4u());
        let cores = select(vec4f(), used, keys >= vec4u(CORE));
        let is_core = dot(cores, vec4f(1.0)) > 0.5;
        let weights = select(used, cores, is_core);
        if any(weights > vec4f()) {
            let bits = keys << vec4u(1u);
            let z = select(vec4f(NOTHING), bitcast<vec4f>(select(~bits, bits ^ vec4u(CORE), bits >= vec4u(CORE))), weights > vec4f());
            let nearest = max(max(z.x, z.y), max(z.z, z.w));
            let near = weights * step(vec4f(nearest - f32(8u << number) / texels_per_unit(nearest).y), z);
            let taken = select(weights - near, near, dot(2.0 * near - weights, vec4f(1.0)) > 0.0);
            depths = select(depths, max(depths, vec2f(dot(taken, z) / dot(taken, vec4f(1.0)))), vec2(true, is_core));
        }
    }
    return vec2f(select(depths.x, depths.y, depths.y > NOTHING), min(field, FULL_FIELD));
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
            value = smoothstep(0.2, 1.0, shape.y) * (0.7 + 0.3 * min(layers, 1.5));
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
        let whole = surface.way * spacing * select(1.0, 2.0, is_planar()) * texels_per_unit(z);
        let room = vec2f(min(texel, vec2i(surface.levels[0].xy) - 1 - texel)) / max(abs(whole), vec2f(1e-6));
        let way = whole * min(min(room.x, room.y), 1.0);
        let reach = max(max(abs(way.x), abs(way.y)), 1e-6);
        let stride = max(reach / MOST_TAPS, 1.0) / reach;
        for (var tap = 1.0; tap <= MOST_TAPS && tap * stride < 1.01; tap += 1.0) {
            let part = tap * stride;
            let offset = vec2i(round(way * part));
            let rise = 0.5 * (plane_at(surface.source, texel + offset) + plane_at(surface.source, texel - offset)) - own;
            sum += vec2f(max(rise, -0.3 * range), 1.0) * ((1.05 - smoothstep(0.0, 1.1, part)) * saturate(2.0 - 2.0 * rise / range));
        }
    }
    planes[plane_index(1u - surface.source, texel)] = own + sum.x / sum.y;
}

// Of 49 taps over a disc: the offset in texels, and the weight.
fn tap_of(i: i32, reach: vec2f) -> vec3f {
    let offset = round(vec2f(vec2i(i % 7, i / 7) - 3) * max(reach / 3.5, vec2f(1.0)));
    let near = max(1.0 - dot(offset / reach, offset / reach), 0.0);
    return vec3f(offset, near * near);
}

// That of the plane which best fits the depths nearby. Plain differences would show each step that
// the filter leaves beside an edge.
fn normal_at(texel: vec2i, z: f32, spacing: f32, reach: vec2f) -> vec3f {
    var sums = vec4f(0.0, 0.0, 0.0, 1e-6);
    var squares = vec3f();
    var products = vec2f();
    for (var i = 0; i < 49; i++) {
        let tap = tap_of(i, reach);
        if tap.z > 0.0 {
            let rise = clamp((plane_at(0u, texel + vec2i(tap.xy)) - z) / spacing, -9.0, 9.0);
            let weight = tap.z * saturate(2.0 - abs(rise) / RANGE) * f32(is_within(texel + vec2i(tap.xy), surface.levels[0]));
            sums += vec4f(tap.xy, rise, 1.0) * weight;
            squares += tap.xyx * tap.xyy * weight;
            products += tap.xy * (rise * weight);
        }
    }
    let mean = sums.xyz / sums.w;
    let spread = squares / sums.w - mean.xyx * mean.xyy + vec3f(1e-3, 1e-3, 0.0);
    let slope = mat2x2f(spread.y, -spread.z, -spread.z, spread.x) * (products / sums.w - mean.xy * mean.z)
        * (spacing / (spread.x * spread.y - spread.z * spread.z));
    let center = vec2f(texel) + 0.5;
    let point = point_at(center, z);
    let across = normalize(point_at(center + vec2f(1.0, 0.0), z + slope.x) - point);
    let down = normalize(point_at(center + vec2f(0.0, 1.0), z + slope.y) - point);
    return normalize(cross(down, across)) * sign(determinant(mat2x2f(shot().projection[0].xy, shot().projection[1].xy)));
}

// From a texel to the mean of the liquid near it, as a part of how far that is at the outline. This
// is Zhu and Bridson's surface (2005), in two dimensions: it has no bumps, and yet keeps drops.
fn inward(texel: vec2i, reach: vec2f) -> vec2f {
    var sum = vec3f(0.0, 0.0, 1e-6);
    for (var i = 0; i < 49; i++) {
        let tap = tap_of(i, reach);
        if tap.z > 0.0 {
            sum += vec3f(tap.xy, 1.0) * (tap.z * smoothstep(0.4, 1.1, plane_at(FIELDS, texel + vec2i(tap.xy))));
        }
    }
    return sum.xy / (sum.z * reach * 0.3);
}

fn slope_of(plane: u32, texel: vec2i) -> vec2f {
    return 0.5 * vec2f(
        plane_at(plane, texel + vec2i(1, 0)) - plane_at(plane, texel - vec2i(1, 0)),
        plane_at(plane, texel + vec2i(0, 1)) - plane_at(plane, texel - vec2i(0, 1)),
    );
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
        // Both of these reach 1 at the outline, where the surface curls over.
        let outs = vec2f(length(within), sqrt(max(1.0 - plane_at(FIELDS, texel), 0.0) / select(0.4, 0.3, is_planar())));
        let out = pow(dot(pow(outs + 1e-6, vec2f(6.0)), vec2f(1.0)), 1.0 / 6.0);
        let toward = within + slope_of(FIELDS, texel) * size * saturate(outs.y);
        let sine = min(select(out * out * out, out * sqrt(out), is_planar()), 1.0) * 0.97;
        var slope = toward / (length(toward) + 0.02) * sine * inverseSqrt(1.0 - sine * sine) * select(0.4, 1.0, is_planar());
        var normal = vec3f(0.0, 0.0, 1.0);
        if is_planar() {
            slope += 6.0 * size * slope_of(0u, texel);
        } else {
            normal = normal_at(texel, z, spacing, max(0.7 * size, vec2f(2.2)));
        }
        normal -= (point_at(slope * size, z) - point_at(vec2f(), z)) / spacing;
        shape = vec4f(normal / max(length(normal), 1e-20), OUTLINE + 1.0 - out);
    }
    textureStore(maps, texel, SHAPE_MAP, shape);
}
