// needs: particles/draw/corners particles/draw/sheet/slice particles/draw/sheet/mark
// Turns a slice of a batch's list into marks, from the very corners that its quads would have.

@group(0) @binding(10) var<storage, read_write> marks: array<vec4u>;

const WIDEST_BLENDED = 32.0;
const LARGEST_ADDED = 256.0; // pixels

// One end of a quad.
struct End {
    near: vec4f, // its two corners, in clip space
    far: vec4f,
    values: vec4f, // its place along the quad, its fade, its view z and its softness
}

fn end_of(near: Corner, far: Corner) -> End {
    return End(near.clip, far.clip, vec4f(near.place.x, near.color.a, near.place.zw));
}

fn end_between(a: End, b: End, part: f32) -> End {
    if part == 0.0 {
        return a;
    }
    return End(mix(a.near, b.near, part), mix(a.far, b.far, part), mix(a.values, b.values, part));
}

// How far inside the near and the far plane it is.
fn clearance(end: End) -> vec2f {
    let middle = end.near + end.far;
    return vec2f(middle.z, middle.w - middle.z);
}

// The part of the way from one end to the other that those planes cut off.
fn part_cut(own: vec2f, other: vec2f) -> f32 {
    let parts = select(vec2f(), own / (own - other), own < vec2f());
    return max(parts.x, parts.y);
}

// Rasterisers keep 8 bits of a corner's place in its pixel.
fn corners_of(end: End) -> vec4f {
    return round(vec4f(pixel_of(end.near), pixel_of(end.far)) * 256.0) / 256.0;
}

fn kind_of(a: vec4f, b: vec4f, box: vec4u, color: vec4f) -> u32 {
    if plans(BLENDED) {
        let low = min(a, b);
        let high = max(a, b);
        let small = all(max(high.xy, high.zw) - min(low.xy, low.zw) <= vec2f(WIDEST_BLENDED));
        return select(LARGE, SMALL, small || (plans(HALVED) && !look.half_resolution));
    }
    let tiles = (box.zw >> vec2u(plan.tile_bits)) - (box.xy >> vec2u(plan.tile_bits)) + 1u;
    let area = 0.5 * (abs(cross_of(b.xy - a.xy, a.zw - a.xy)) + abs(cross_of(a.zw - b.zw, b.xy - b.zw)));
    return select(LARGE, SMALL, tiles.x * tiles.y <= PAIRS_FOR_MARK && area <= LARGEST_ADDED && all(color.rgb <= vec3f(BRIGHTEST)));
}

// Gives its head. `first` is one of its corners.
fn write_mark(index: u32, whole_a: End, whole_b: End, first: Corner, color: vec4f) -> vec4u {
    let inside_a = clearance(whole_a);
    let inside_b = clearance(whole_b);
    if any(max(inside_a, inside_b) < vec2f()) || !(max(whole_a.values.y, whole_b.values.y) * color.a > 0.0) {
        return vec4u();
    }
    let end_a = end_between(whole_a, whole_b, part_cut(inside_a, inside_b));
    let end_b = end_between(whole_b, whole_a, part_cut(inside_b, inside_a));
    let a = corners_of(end_a);
    let b = corners_of(end_b);
    let low = max(ceil(min(min(a.xy, a.zw), min(b.xy, b.zw)) - 0.5 - fringe()), vec2f());
    let high = min(ceil(max(max(a.xy, a.zw), max(b.xy, b.zw)) - 1.5 + fringe()), vec2f(plan.size - 1u));
    // By its bits, since a compiler may assume that no number is NaN.
    let finite = (bitcast<u32>(dot(a + b, vec4f(1.0))) & 0x7fffffffu) < bitcast<u32>(1e30f);
    if !finite || any(low > high) {
        return vec4u();
    }

    // Halves keep the colour's digits best where the fade is already in it.
    let fade = max(end_a.values.y, end_b.values.y);
    let light = min(color * fade, vec4f(6e4));
    let line = shape_line(index);
    marks[line] = bitcast<vec4u>(a);
    marks[line + 1u] = bitcast<vec4u>(b);
    marks[line + 2u] = vec4u(
        pack2x16float(light.rg),
        pack2x16float(light.ba),
        pack2x16unorm(vec2f(end_a.values.y, end_b.values.y) / fade),
        pack2x16float(vec2f(end_a.values.w, end_b.values.w)),
    );
    marks[line + 3u] = vec4u(bitcast<vec2u>(vec2f(end_a.values.z, end_b.values.z)), first.style.x, bitcast<u32>(look.soft_depth));
    if has_image(first) {
        marks[image_line(index)] = bitcast<vec4u>(first.cell);
        marks[image_line(index) + 1u] = vec4u(bitcast<vec2u>(vec2f(end_a.values.x, end_b.values.x)), first.style.zw);
    }
    let box = vec4u(vec4f(low, high));
    return vec4u(box.xz | (box.yw << vec2u(16u)), kind_of(a, b, box, light), 0u);
}

@compute @workgroup_size(256)
fn mark(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    if index >= mark_count() {
        return;
    }
    let item = listed(order[first_item() + position_of_mark(index)]);
    if !item.bound {
        return;
    }
    load_entry_of(item.slot);
    let body = emitter_bodies[item.slot];
    var seen = particle_of(item.slot, body);
    report_loop();
    let color = seen.color;
    seen.color = vec4f(1.0);

    var first: Corner;
    var a: End;
    var b: End;
    if item.segment == 0u {
        first = billboard_corner(body, seen, vec2(false, false));
        a = end_of(first, billboard_corner(body, seen, vec2(false, true)));
        b = end_of(billboard_corner(body, seen, vec2(true, false)), billboard_corner(body, seen, vec2(true, true)));
    } else {
        first = ribbon_corner(item.slot, body, seen, item.segment - 1u, false);
        a = end_of(first, ribbon_corner(item.slot, body, seen, item.segment - 1u, true));
        b = end_of(ribbon_corner(item.slot, body, seen, item.segment, false), ribbon_corner(item.slot, body, seen, item.segment, true));
    }
    marks[index] = write_mark(index, a, b, first, color);
}
