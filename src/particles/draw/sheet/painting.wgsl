// needs: particles/gpu/table_shared particles/draw/shading particles/draw/sheet/mark
// Reads a mark, and shades a pixel of it as a rasteriser would its two triangles.

@group(0) @binding(10) var<storage, read> marks: array<vec4u>;
@group(0) @binding(11) var<storage, read> keys: array<u32>;
@group(0) @binding(12) var<storage, read> values: array<u32>;
@group(0) @binding(13) var<storage, read> ledger: array<u32>;

struct Mark {
    a: vec4f, // the near and the far corner of each end
    b: vec4f,
    color: vec4f,
    // At each end:
    along: vec2f,
    fade: vec2f,
    z: vec2f,
    softness: vec2f,
    nearness: f32, // of the second end, over that of the first
    cell: vec4f,
    style: vec4u,
}

fn mark_at(index: u32) -> Mark {
    let line = shape_line(index);
    let halves = marks[line + 2u];
    let rest = marks[line + 3u];
    let ribbon = (rest.z & RIBBON) != 0u;
    var mark = Mark(
        bitcast<vec4f>(marks[line]), bitcast<vec4f>(marks[line + 1u]),
        vec4f(unpack2x16float(halves.x), unpack2x16float(halves.y)),
        select(vec2f(-1.0, 1.0), vec2f(), ribbon), unpack2x16unorm(halves.z), bitcast<vec2f>(rest.xy), unpack2x16float(halves.w),
        1.0, vec4f(), vec4u(rest.zw, 0u, 0u),
    );
    if ribbon {
        let w = shot().projection[2].w * mark.z + shot().projection[3].w;
        mark.nearness = w.x / w.y;
    }
    if HAS_IMAGES && mark.softness.x <= 0.0 {
        let more = marks[image_line(index) + 1u];
        mark.cell = bitcast<vec4f>(marks[image_line(index)]);
        mark.along = bitcast<vec2f>(more.xy);
        mark.style = vec4u(rest.zw, more.zw);
    }
    return mark;
}

// A triangle, as its corner that is the quad's own and then those of the diagonal, from a pixel.
fn triangle_of(mark: Mark, pixel: vec2f, second: bool) -> mat3x2f {
    let a = mark.a - pixel.xyxy;
    let b = mark.b - pixel.xyxy;
    return mat3x2f(select(a.xy, b.zw, second), select(b.xy, a.zw, second), select(a.zw, b.xy, second));
}

fn weights_of(corners: mat3x2f) -> vec3f {
    return vec3f(cross_of(corners[1], corners[2]), cross_of(corners[2], corners[0]), cross_of(corners[0], corners[1]));
}

// How the weights change for a pixel to the right, and for one down.
fn weight_slopes(corners: mat3x2f) -> mat2x3f {
    let axes = transpose(corners);
    return mat2x3f(axes[1].yzx - axes[1].zxy, axes[0].zxy - axes[0].yzx);
}

// A sample that lies on an edge belongs to what is right of it, or else below.
fn is_inside(corners: mat3x2f, given: vec3f) -> f32 {
    var weights = given;
    if weights.x * weights.y * weights.z == 0.0 {
        let slopes = weight_slopes(corners);
        weights = select(weights, select(slopes[0], slopes[1], slopes[0] == vec3f()), weights == vec3f());
    }
    return f32(min(weights.x, min(weights.y, weights.z)) > 0.0 || max(weights.x, max(weights.y, weights.z)) < 0.0);
}

// The part of a pixel's samples that a triangle covers.
fn coverage(mark: Mark, pixel: vec2f, second: bool) -> f32 {
    let corners = triangle_of(mark, pixel, second);
    let weights = weights_of(corners);
    if !plans(MULTISAMPLED) {
        return is_inside(corners, weights);
    }
    let steps = weight_slopes(corners) * transpose(mat2x4f(SAMPLES_X, SAMPLES_Y));
    return 0.25 * (is_inside(corners, weights + steps[0]) + is_inside(corners, weights + steps[1])
        + is_inside(corners, weights + steps[2]) + is_inside(corners, weights + steps[3]));
}

// From 0 to 1 along and across the quad, in perspective.
fn parts_at(mark: Mark, pixel: vec2f, second: bool) -> vec2f {
    let near = mark.nearness;
    let weights = weights_of(triangle_of(mark, pixel, second)) * select(vec3f(1.0, near, 1.0), vec3f(near, 1.0, near), second);
    let parts = weights.yz / (weights.x + weights.y + weights.z);
    return select(parts, 1.0 - parts, second);
}

fn place_at(mark: Mark, parts: vec2f) -> vec2f {
    return vec2f(mix(mark.along.x, mark.along.y, parts.x), 2.0 * parts.y - 1.0);
}

// The part of the pixel's samples at which the last mark that was shaded passed the depth test.
var<private> passed: f32;

fn triangle_light(mark: Mark, pixel: vec2f, second: bool) -> vec4f {
    let parts = parts_at(mark, pixel, second);
    let own = mix(vec3f(mark.fade.x, mark.z.x, mark.softness.x), vec3f(mark.fade.y, mark.z.y, mark.softness.y), parts.x);
    let place = place_at(mark, parts);
    let corner = Corner(vec4f(pixel + plan.origin, 0.0, 1.0), mark.color * own.x, vec4f(place, own.yz), mark.cell, mark.style);
    var slopes: mat2x2f;
    if has_image(corner) {
        slopes = mat2x2f(
            within_frame(place_at(mark, parts_at(mark, pixel + vec2f(1.0, 0.0), second))) - within_frame(place),
            within_frame(place_at(mark, parts_at(mark, pixel + vec2f(0.0, 1.0), second))) - within_frame(place),
        );
    }
    let light = among_blended(shade_plainly(corner, mark.style.xy, slopes), mark.style.x);
    passed = samples_passed(corner.clip.xy, own.y);
    return select(light, saturate(light), plans(CLAMPS));
}

// Premultiplied. The triangles may share a pixel's samples, or lie over each other where a ribbon folds.
fn mark_light(mark: Mark, pixel: vec2f) -> vec4f {
    let first = coverage(mark, pixel, false);
    let second = coverage(mark, pixel, true);
    var light = vec4f();
    if first + second > 0.0 {
        light = triangle_light(mark, pixel, first == 0.0) * select(first, second, first == 0.0);
    }
    if first * second > 0.0 {
        let over = triangle_light(mark, pixel, true) * second;
        light = over + light * select(1.0, 1.0 - over.a, first + second > 1.0);
    }
    return light;
}

fn corner_of_tile(tile: u32) -> vec2u {
    return vec2u(tile % plan.across, tile / plan.across) << vec2u(plan.tile_bits);
}

// A crowded tile is shared among workgroups, each with a run of this many of its pairs. What is left
// after the whole runs goes to the tile's own workgroup. As in tiles.c.
const RUN = 512u;

struct Pairs {
    first: u32,
    end: u32,
    tile: u32,
}

var<workgroup> found: array<u32, 3>;

fn tile_of_pair(pair: u32) -> u32 {
    return keys[pair] & 0xffffu;
}

fn pairs_before(tile: u32) -> u32 {
    var low = 0u;
    var high = ledger[PAIRS];
    while low < high {
        let middle = (low + high) / 2u;
        let before = tile_of_pair(middle) < tile;
        low = select(low, middle + 1u, before);
        high = select(middle, high, before);
    }
    return low;
}

// The whole workgroup calls these two.

fn pairs_of_tile(tile: u32, lane: u32) -> Pairs {
    if lane < 2u {
        found[lane] = pairs_before(tile + lane);
    } else if lane == 2u {
        found[2] = tile;
    }
    let all = workgroupUniformLoad(&found);
    return Pairs(all[0], all[1], all[2]);
}

// Each whole run holds just one multiple of its length, and is known by that. It may have no pairs.
fn pairs_of_run(number: u32, lane: u32) -> Pairs {
    let own = number * RUN;
    if own >= ledger[PAIRS] {
        return Pairs();
    }
    let all = pairs_of_tile(tile_of_pair(own), lane);
    let first = own - (own - all.first) % RUN;
    return Pairs(first, select(first, first + RUN, first + RUN <= all.end), all.tile);
}

fn after_whole_runs(all: Pairs) -> Pairs {
    return Pairs(all.end - (all.end - all.first) % RUN, all.end, all.tile);
}
