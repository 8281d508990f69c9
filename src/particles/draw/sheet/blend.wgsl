// needs: particles/draw/sheet/painting particles/draw/sheet/layer
// Composites a slice's marks from near to far, behind those of the earlier slices. A workgroup has a
// tile and an invocation a pixel, as in Kerbl et al., "3D Gaussian Splatting" (2023). Marks here are
// much smaller than a tile, so a pixel visits only those whose boxes hold both its column and its row.

@group(0) @binding(14) var<storage, read> claims: array<u32>;
@group(0) @binding(15) var<storage, read_write> layers: array<vec4u>;
@group(0) @binding(16) var<storage, read_write> run_layers: array<vec4u>; // a tile's worth for each

const SIDE = 16u;
const AREA = SIDE * SIDE;
const WORDS = RUN / 32u;

// For each column and then each row, a bit for each pair of a run. A spare word spreads the banks.
var<workgroup> lines: array<atomic<u32>, 2u * SIDE * (WORDS + 1u)>;
var<workgroup> run_marks: array<u32, RUN>;
var<workgroup> open: u32; // whether any pixel lets light through

fn line_word(line: u32, word: u32) -> u32 {
    return line * (WORDS + 1u) + word;
}

fn take_pair(pairs: Pairs, turn: u32) {
    // Neighbouring lanes set bits of different words.
    let own = turn % WORDS * 32u + turn / WORDS;
    if pairs.first + own >= pairs.end {
        return;
    }
    run_marks[own] = values[pairs.first + own];
    let box = (vec4u(keys[pairs.first + own]) >> vec4u(16u, 20u, 24u, 28u)) & vec4u(15u);
    for (var line = box.x; line <= box.w + SIDE; line = select(line + 1u, box.y + SIDE, line == box.z)) {
        atomicOr(&lines[line_word(line, own / 32u)], 1u << (own % 32u));
    }
}

// A pixel that lets less through is opaque. Light above 1 shows through more.
fn least_through() -> f32 {
    return select(1.0 / 65536.0, 1.0 / 4096.0, plans(CLAMPS));
}

// `least` is what may show through both.
fn in_front_of(near: Layer, far: Layer, least: f32) -> Layer {
    let through = near.through * far.through;
    return Layer(
        near.color + near.through * far.color,
        select(through, 0.0, through < least),
        min(near.ceiling, near.color + near.bare + near.through * far.ceiling),
        near.bare + near.through * far.bare,
    );
}

// Lanes that run together have a block of pixels, and so much the same marks.
fn within_tile(lane: u32) -> vec2u {
    return vec2u(lane % 8u + lane / 128u * 8u, lane / 8u % SIDE);
}

// What the earlier slices left at a pixel.
fn layer_so_far(tile: u32, pixel: vec2u) -> Layer {
    let inside = all(pixel < plan.size);
    if inside && claims[tile] > ledger[ITEMS_LEFT] {
        return unpack_layer(layers[layer_at(pixel)]);
    }
    return Layer(vec3f(), f32(inside), vec3f(NO_CEILING), 0.0);
}

// Lays up to a run of pairs behind a pixel's layer. The whole workgroup calls it.
fn with_pairs(front: Layer, least: f32, pairs: Pairs, lane: u32) -> Layer {
    atomicStore(&lines[line_word(lane / WORDS, lane % WORDS)], 0u);
    atomicStore(&lines[line_word(lane / WORDS + SIDE, lane % WORDS)], 0u);
    if lane == 0u {
        open = 0u;
    }
    workgroupBarrier();
    if front.through > 0.0 {
        open = 1u;
    }
    if workgroupUniformLoad(&open) == 0u {
        return front;
    }
    take_pair(pairs, lane);
    take_pair(pairs, lane + AREA);
    workgroupBarrier();

    let within = within_tile(lane);
    let pixel = vec2f(corner_of_tile(pairs.tile) + within) + 0.5;
    let all_words = (pairs.end - pairs.first + 31u) / 32u;
    let ceiling = vec3f(select(NO_CEILING, 1.0, plans(CLAMPS)));
    var layer = front;
    var words = 0u;
    var bits = 0u;
    while layer.through > 0.0 {
        for (; bits == 0u && words < all_words; words++) {
            bits = atomicLoad(&lines[line_word(within.x, words)]) & atomicLoad(&lines[line_word(SIDE + within.y, words)]);
        }
        if bits == 0u {
            break;
        }
        let light = mark_light(mark_at(run_marks[32u * (words - 1u) + firstTrailingBit(bits)]), pixel);
        layer = in_front_of(layer, Layer(light.rgb * passed, 1.0 - light.a, ceiling, light.a * (1.0 - passed)), least);
        bits &= bits - 1u;
    }
    return layer;
}

// Each whole run makes a layer of its own, so that a crowded tile takes no longer than a sparse one.
@compute @workgroup_size(AREA)
fn blend_runs(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let pairs = pairs_of_run(group.x, lane);
    if pairs.first == pairs.end {
        return;
    }
    let shown = layer_so_far(pairs.tile, corner_of_tile(pairs.tile) + within_tile(lane)).through;
    let empty = Layer(vec3f(), f32(shown > 0.0), vec3f(NO_CEILING), 0.0);
    run_layers[group.x * AREA + lane] = pack_layer(with_pairs(empty, least_through() / max(shown, 1e-9), pairs, lane));
}

@compute @workgroup_size(AREA)
fn blend_tiles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let tile = group.y * plan.across + group.x;
    if claims[tile] == 0u {
        return;
    }
    let all = pairs_of_tile(tile, lane);
    if all.first == all.end {
        return;
    }
    let pixel = group.xy * SIDE + within_tile(lane);
    var layer = layer_so_far(tile, pixel);
    let first = (all.first + RUN - 1u) / RUN;
    for (var run = first; run < first + (all.end - all.first) / RUN && layer.through > 0.0; run++) {
        layer = in_front_of(layer, unpack_layer(run_layers[run * AREA + lane]), least_through());
    }
    layer = with_pairs(layer, least_through(), after_whole_runs(all), lane);
    if pixel.x < plan.size.x && pixel.y < plan.size.y {
        layers[layer_at(pixel)] = pack_layer(layer);
    }
}
