// needs: particles/draw/appearance
// Lists the slots in use for drawing, and for alpha blending sorts them by depth and then id.

struct Draws {
    billboards: vec4u, // as drawIndirect reads them
    ribbons: vec4u,
}

// One stage of the sort. Its partners are `mask` apart, by exclusive or.
struct Stage {
    half: u32,
    mask: u32,
}

@group(0) @binding(5) var<storage, read> ledger: array<vec4u>;
@group(0) @binding(6) var<storage, read_write> order: array<u32>;
@group(0) @binding(7) var<storage, read_write> keys: array<vec2u>;
@group(0) @binding(8) var<storage, read_write> draws: Draws;
@group(0) @binding(9) var<uniform> stage: Stage;

fn enlist(index: u32, slot: u32) {
    order[index] = slot;
    if look.additive == 0u {
        let bits = bitcast<u32>(center_of(slot, bodies[slot]).z);
        keys[index] = vec2u(select(bits | 0x80000000u, ~bits, bits > 0x80000000u), tags[slot].x);
    }
}

fn set_draws(count: u32) {
    draws = Draws(vec4u(6u * count, 1u, 0u, 0u), vec4u(2u * look.trail_points, count, 0u, 0u));
}

// For particles from the CPU, which have no gaps.
@compute @workgroup_size(256)
fn list_packed(@builtin(global_invocation_id) id: vec3u) {
    let slot = item_index(id);
    if slot < shot.count {
        enlist(slot, slot);
    }
    if slot == 0u {
        set_draws(shot.count);
    }
}

// An invocation for each word of the ledger.
@compute @workgroup_size(64)
fn list_alive(@builtin(global_invocation_id) id: vec3u) {
    let tiles = emitter_tiles(arrayLength(&ledger));
    let word = item_index(id);
    if word == 0u {
        set_draws(ledger[EMITTER_BEFORE + tiles].w);
    }
    if word >= tiles * 32u {
        return;
    }
    var bits = ledger[emitter_words_at(tiles) + word].w;
    var index = ledger[EMITTER_BEFORE + word / 32u].w;
    for (var earlier = word & ~31u; earlier < word && bits != 0u; earlier++) {
        index += countOneBits(ledger[emitter_words_at(tiles) + earlier].w);
    }
    for (; bits != 0u; bits &= bits - 1u) {
        enlist(index, word * 32u + firstTrailingBit(bits));
        index++;
    }
}

// Batcher's bitonic sort, in the form whose comparisons all point one way: what lies past the
// count then acts as infinity, and needs no memory.

fn lower_of_pair(pair: u32, half: u32) -> u32 {
    return 2u * pair - (pair & (half - 1u));
}

fn comes_after(a: vec2u, b: vec2u) -> bool {
    return a.x > b.x || (a.x == b.x && a.y > b.y);
}

@compute @workgroup_size(256)
fn sort_far(@builtin(global_invocation_id) id: vec3u) {
    let low = lower_of_pair(item_index(id), stage.half);
    let high = low ^ stage.mask;
    if high < draws.ribbons.y && comes_after(keys[low], keys[high]) {
        let moved = vec3u(keys[low], order[low]);
        keys[low] = keys[high];
        order[low] = order[high];
        keys[high] = moved.xy;
        order[high] = moved.z;
    }
}

var<workgroup> near: array<vec3u, 512>;

// All the stages whose partners are within 512 items, for runs of stage.half * 2 and longer.
@compute @workgroup_size(256)
fn sort_near(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    let first = (item_index(id) - lane) * 2u;
    let count = draws.ribbons.y;
    for (var i = lane; i < 512u; i += 256u) {
        near[i] = vec3u(0xffffffffu);
        if first + i < count {
            near[i] = vec3u(keys[first + i], order[first + i]);
        }
    }
    for (var run = stage.half; run <= max(stage.half, 256u); run *= 2u) {
        for (var half = min(run, 256u); half > 0u; half /= 2u) {
            workgroupBarrier();
            let low = lower_of_pair(lane, half);
            let high = low ^ select(half, 2u * half - 1u, half == run);
            let moved = near[low];
            if comes_after(moved.xy, near[high].xy) {
                near[low] = near[high];
                near[high] = moved;
            }
        }
    }
    workgroupBarrier();
    for (var i = lane; i < 512u && first + i < count; i += 256u) {
        keys[first + i] = near[i].xy;
        order[first + i] = near[i].z;
    }
}
