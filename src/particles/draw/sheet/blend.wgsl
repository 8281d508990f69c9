// needs: particles/draw/sheet/painting particles/draw/sheet/slice particles/draw/sheet/layer
// Composites a slice's marks from near to far, behind those of the earlier slices. A workgroup has a
// tile and an invocation a pixel, as in Kerbl et al., "3D Gaussian Splatting" (2023). Marks here are
// much smaller than a tile, so a pixel visits only those whose boxes hold both its column and its row.

@group(0) @binding(7) var<storage, read> notes: array<u32>;
@group(0) @binding(14) var<storage, read> claims: array<u32>;
@group(0) @binding(15) var<storage, read_write> layers: array<vec4u>;

const SIDE = 16u;
const HANDFUL = SIDE * SIDE; // of pairs, taken at a time
const WORDS = HANDFUL / 32u;

// A pixel that is still open after this many marks would take longer than all their quads.
const MOST_VISITS = 65536u;

// For each column and then each row, a bit for each of the handful. A spare word spreads the banks.
var<workgroup> lines: array<atomic<u32>, 2u * SIDE * (WORDS + 1u)>;
var<workgroup> handful: array<u32, HANDFUL>;
var<workgroup> bounds: array<u32, 2>; // of the tile's pairs
var<workgroup> open: u32;             // whether any pixel lets light through

fn line_word(line: u32, word: u32) -> u32 {
    return line * (WORDS + 1u) + word;
}

fn pairs_before(tile: u32) -> u32 {
    var low = 0u;
    var high = ledger[PAIRS];
    while low < high {
        let middle = (low + high) / 2u;
        let before = (keys[middle] & 0xffffu) < tile;
        low = select(low, middle + 1u, before);
        high = select(middle, high, before);
    }
    return low;
}

fn take_pair(pair: u32, own: u32) {
    handful[own] = values[pair];
    let box = (vec4u(keys[pair]) >> vec4u(16u, 20u, 24u, 28u)) & vec4u(15u);
    for (var line = box.x; line <= box.w + SIDE; line = select(line + 1u, box.y + SIDE, line == box.z)) {
        atomicOr(&lines[line_word(line, own / 32u)], 1u << (own % 32u));
    }
}

// Light above 1 shows through more.
fn least_through() -> f32 {
    return select(1.0 / 65536.0, 1.0 / 4096.0, plans(CLAMPS));
}

var<private> layer: Layer;
var<private> visits: u32;

fn lay_behind(light: vec4f) {
    layer.ceiling = select(layer.ceiling, min(layer.ceiling, layer.color + layer.through), plans(CLAMPS));
    layer.color += layer.through * light.rgb;
    layer.through *= 1.0 - light.a;
    layer.through = select(layer.through, 0.0, layer.through < least_through());
}

// Gives whether it saw them all: a software driver cuts long loops short.
fn visit_handful(within: vec2u, pixel: vec2f) -> bool {
    var words = 0u;
    var bits = 0u;
    while layer.through > 0.0 {
        for (; bits == 0u && words < WORDS; words++) {
            bits = atomicLoad(&lines[line_word(within.x, words)]) & atomicLoad(&lines[line_word(SIDE + within.y, words)]);
        }
        if bits == 0u {
            break;
        }
        lay_behind(mark_light(mark_at(handful[32u * (words - 1u) + firstTrailingBit(bits)]), pixel));
        bits &= bits - 1u;
        visits++;
    }
    return layer.through == 0.0 || (bits == 0u && words == WORDS);
}

@compute @workgroup_size(HANDFUL)
fn blend(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let tile = group.y * plan.across + group.x;
    if lane < 2u {
        bounds[lane] = 0u;
        if claims[tile] != 0u {
            bounds[lane] = pairs_before(tile + lane);
        }
    }
    let pairs = workgroupUniformLoad(&bounds);
    if pairs[0] == pairs[1] {
        return;
    }
    // Lanes that run together have a block of pixels, and so much the same marks.
    let within = vec2u(lane % 8u + lane / 128u * 8u, lane / 8u % SIDE);
    let pixel = group.xy * SIDE + within;
    let inside = all(pixel < plan.size);
    layer = Layer(vec3f(), f32(inside), vec3f(6e4));
    if inside && claims[tile] > item_count() - plan.skipped {
        layer = unpack_layer(layers[layer_at(pixel)]);
    }

    var first = pairs[0];
    var whole = true;
    for (; first < pairs[1]; first += HANDFUL) {
        atomicStore(&lines[line_word(lane / WORDS, lane % WORDS)], 0u);
        if lane == 0u {
            open = 0u;
        }
        workgroupBarrier();
        if layer.through > 0.0 {
            open = 1u;
        }
        // Neighbouring lanes set bits of different words.
        let own = lane % WORDS * 32u + lane / WORDS;
        if first + own < pairs[1] {
            take_pair(first + own, own);
        }
        if workgroupUniformLoad(&open) == 0u {
            break;
        }
        if !visit_handful(within, vec2f(pixel) + 0.5) || visits > MOST_VISITS {
            whole = false;
            layer.through = 0.0;
        }
        workgroupBarrier();
    }
    if !whole || (first < pairs[1] && layer.through > 0.0) {
        ledger[GAVE_UP] = 1u;
    }
    if inside {
        layers[layer_at(pixel)] = pack_layer(layer);
    }
}
