// needs: compute/item_index compute/workgroup particles/draw/sheet/slice particles/draw/sheet/mark
// Pairs a slice's marks with their tiles, and notes what is left to quads.

@group(0) @binding(0) var<storage, read> notes: array<u32>;
@group(0) @binding(1) var<storage, read_write> marks: array<vec4u>;
@group(0) @binding(2) var<storage, read_write> ledger: array<atomic<u32>>;
// For each tile, one more than the position of its nearest small mark; or 0. Then for each row of
// tiles, where those that are claimed start and end.
@group(0) @binding(3) var<storage, read_write> claims: array<u32>;
@group(0) @binding(4) var<storage, read_write> claiming: array<atomic<u32>>; // the same buffer
@group(0) @binding(5) var<storage, read_write> counts: array<u32>; // of each workgroup's pairs
// A pair's tile; and above it, for blending, the mark's box in that tile.
@group(0) @binding(6) var<storage, read_write> keys: array<u32>;
@group(0) @binding(7) var<storage, read_write> values: array<u32>;

@compute @workgroup_size(THREADS)
fn reset(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    if index < plan.bits + plan.words {
        atomicStore(&ledger[index], 0u);
    }
    if index < arrayLength(&claims) {
        claims[index] = 0u;
    }
}

// A walk over the tiles of a box, in one loop.
struct Walk {
    at: vec2u,
    box: vec4u,
}

fn walk_of(head: vec4u) -> Walk {
    let box = box_of(head) >> vec4u(plan.tile_bits);
    return Walk(box.xy, box);
}

fn walked(walk: Walk) -> Walk {
    return Walk(select(vec2u(walk.at.x + 1u, walk.at.y), vec2u(walk.box.x, walk.at.y + 1u), walk.at.x == walk.box.z), walk.box);
}

fn tile_of(walk: Walk) -> u32 {
    return walk.at.y * plan.across + walk.at.x;
}

fn head_of(index: u32) -> vec4u {
    return select(vec4u(), marks[min(index, plan.room - 1u)], index < mark_count());
}

@compute @workgroup_size(THREADS)
fn claim(@builtin(global_invocation_id) id: vec3u) {
    let head = head_of(item_index(id));
    let own = position_of_mark(item_index(id)) + 1u;
    for (var walk = walk_of(head); head.z == SMALL && walk.at.y <= walk.box.w; walk = walked(walk)) {
        if atomicLoad(&claiming[tile_of(walk)]) < own {
            atomicMax(&claiming[tile_of(walk)], own);
        }
    }
}

// A large mark joins a tile only behind a small one. Before all of those, it stays a quad.
fn is_paired(index: u32, head: vec4u, walk: Walk) -> bool {
    return head.z == SMALL || claims[tile_of(walk)] > position_of_mark(index);
}

@compute @workgroup_size(THREADS)
fn count(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = item_index(id);
    let head = head_of(index);
    var walk = walk_of(head);
    let tiles = (walk.box.z - walk.box.x + 1u) * (walk.box.w - walk.box.y + 1u);
    var pairs = select(0u, tiles, head.z == SMALL);
    for (; head.z == LARGE && plans(BLENDED) && walk.at.y <= walk.box.w; walk = walked(walk)) {
        pairs += u32(is_paired(index, head, walk));
    }
    if head.z == LARGE && pairs < tiles {
        let position = position_of_mark(index);
        atomicOr(&ledger[plan.bits + position / 32u], 1u << (position % 32u));
    }
    let sums = sum_threads(thread, pairs);
    if head.z != NO_MARK {
        marks[index] = vec4u(head.xy, select(NO_MARK, head.z, pairs > 0u), sums.before);
    }
    if thread == 0u {
        counts[index / THREADS] = sums.total;
        // One of these sees the sum pass its limit before it can wrap.
        if sums.total > 0u && atomicAdd(&ledger[PAIRS_ASKED], sums.total) + sums.total > PAIRS_FOR_MARK * mark_count() + plan.spare {
            atomicStore(&ledger[GAVE_UP], 1u);
        }
    }
}

fn key_of(head: vec4u, walk: Walk) -> u32 {
    let corner = walk.at.xyxy << vec4u(plan.tile_bits);
    let box = (clamp(box_of(head), corner, corner + 15u) - corner) << vec4u(16u, 20u, 24u, 28u);
    return tile_of(walk) | select(0u, box.x | box.y | box.z | box.w, plans(BLENDED));
}

@compute @workgroup_size(THREADS)
fn pair(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    let going = atomicLoad(&ledger[GAVE_UP]) == 0u;
    if index == 0u {
        atomicStore(&ledger[PAIRS], select(0u, atomicExchange(&ledger[PAIRS_ASKED], 0u), going));
        atomicStore(&ledger[ITEMS_LEFT], item_count() - plan.skipped);
    }
    let head = head_of(index);
    var at = counts[index / THREADS] + head.w;
    for (var walk = walk_of(head); going && head.z != NO_MARK && walk.at.y <= walk.box.w; walk = walked(walk)) {
        if is_paired(index, head, walk) {
            keys[at] = key_of(head, walk);
            values[at] = index;
            at++;
        }
    }
}

// As drawIndirect reads it.
fn note_draw(number: u32, slab: u32, quads: u32) {
    let each = (quads + plan.slabs - 1u) / plan.slabs;
    let first = min(slab * each, quads);
    let at = FIRST_DRAW + 4u * (number * plan.slabs + slab);
    atomicStore(&ledger[at], 6u * min(each, quads - first));
    atomicStore(&ledger[at + 1u], 1u);
    atomicStore(&ledger[at + 2u], 6u * first);
}

fn note_row(row: u32) {
    var span = vec2u(plan.across, 0u);
    for (var x = 0u; x < plan.across; x++) {
        span = select(span, vec2u(min(span.x, x), x + 1u), claims[row * plan.across + x] != 0u);
    }
    claims[plan.tiles + 2u * row] = min(span.x, span.y);
    claims[plan.tiles + 2u * row + 1u] = span.y;
}

// An invocation for each slab and each row. The draws are those of cover.c, in its order.
@compute @workgroup_size(64)
fn note_draws(@builtin(global_invocation_id) id: vec3u) {
    if plans(BLENDED) && plans(SIFTED) && id.x * plan.across < plan.tiles {
        note_row(id.x);
    }
    let slab = id.x;
    if slab >= plan.slabs {
        return;
    }
    let going = atomicLoad(&ledger[GAVE_UP]) == 0u;
    let left = select(item_count(), atomicLoad(&ledger[plan.bits + 2u * plan.words]), going && plans(SIFTED));
    let halved = going && plans(HALVED);
    note_draw(0u, slab, select(left, 0u, halved));
    note_draw(1u, slab, select(0u, left, halved));
    note_draw(2u, slab, item_count());
}
