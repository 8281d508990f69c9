// needs: particles/gpu/table_shared compute/neighbours/cells compute/neighbours/starts
// Sorts the particles of many tribes by cell, as sort.h describes.

// A position and a velocity, each with a number. The position of a slot with no particle is infinite.
struct EmitterRecord {
    place: vec4f,
    motion: vec4f,
}

@group(1) @binding(0) var<storage, read_write> emitter_records: array<EmitterRecord>;
// Each seat's count of live particles, and then where each cell starts.
@group(1) @binding(1) var<storage, read_write> emitter_cells: array<u32>;
@group(1) @binding(2) var<storage, read_write> sorted_keys: array<u32>;
@group(1) @binding(3) var<storage, read_write> emitter_order: array<u32>;
@group(1) @binding(4) var<storage, read_write> emitter_places: array<vec4f>;
@group(1) @binding(5) var<storage, read_write> emitter_motions: array<vec4f>;

const EMITTER_NOWHERE = 0x7f800000u;

// A seat's mt_sorted_seat follows its mt_packed_seat.
const EMITTER_SORTING_LINE = 2u;

fn neighbour_start(cell: u32) -> u32 {
    return emitter_cells[cell];
}

// Its size follows the live particles, and not the slots, which grow when they happen to.
fn emitter_tribe_table(row: u32) -> NeighbourTable {
    let tribe = emitter_table[row + EMITTER_SORTING_LINE];
    let cells = emitter_table[row + EMITTER_SORTING_LINE + 1u];
    var count = 0u;
    for (var seat = tribe.x; seat < tribe.y; seat++) {
        count += emitter_cells[seat];
    }
    return NeighbourTable(cells.x, neighbour_bits(count), bitcast<f32>(cells.y), cells.z);
}

fn emitter_seat_number(row: u32) -> u32 {
    return emitter_table[row + EMITTER_SORTING_LINE].z;
}

fn emitter_most_neighbours(row: u32) -> u32 {
    return emitter_table[row + EMITTER_SORTING_LINE].w;
}

// The work's details are the first cell, and the key of those that are nobody's neighbour.

@compute @workgroup_size(256)
fn emitter_find_keys(@builtin(global_invocation_id) id: vec3u) {
    let work = emitter_work();
    let item = item_index(id);
    if item >= work.items {
        return;
    }
    let row = emitter_job(work, item).row;
    let position = emitter_records[item].place.xyz;
    let counts = emitter_seat_number(row) < emitter_table[row + EMITTER_SORTING_LINE].y && neighbour_is_finite(position);
    sorted_keys[item] = select(work.details.y, neighbour_key(emitter_tribe_table(row), position), counts);
    emitter_order[item] = item;
}

@compute @workgroup_size(256)
fn emitter_arrange(@builtin(global_invocation_id) id: vec3u) {
    let work = emitter_work();
    let index = item_index(id);
    if index < work.items {
        let record = emitter_records[emitter_order[index]];
        emitter_places[index] = record.place;
        emitter_motions[index] = record.motion;
    }
    if work.details.x + index <= work.details.y {
        emitter_cells[work.details.x + index] = keys_below(work.details.x + index, work.items);
    }
}
