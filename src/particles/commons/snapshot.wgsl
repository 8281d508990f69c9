// needs: particles/gpu/table_shared particles/gpu/own compute/neighbours/cells compute/neighbours/starts
// Makes the snapshots that search.wgsl reads. A job is one part of an emitter, and has an item for
// each slot of the whole.

@group(0) @binding(6) var<storage, read_write> sorted_keys: array<u32>;
@group(0) @binding(7) var<storage, read_write> sorted_slots: array<u32>;
@group(0) @binding(8) var<storage, read_write> part_counts: array<u32>;
@group(0) @binding(9) var snapshots: texture_storage_2d<rgba32uint, write>;

// For own.wgsl and cells.wgsl.
const EMITTER_OWN_WORDS = 6u;
const EMITTER_STORES_SIZE = false;
const EMITTER_STORES_COLOR = false;
const EMITTER_STORES_ROTATION = false;

fn neighbour_start(cell: u32) -> u32 {
    return 0u;
}

// See packed_part in gpu_search.c.
struct Part {
    first_item: u32,
    slots: u32,
    first_slot: u32,
    own_slots: u32,
    table: NeighbourTable,
    dead_key: u32,
    first_line: u32,
    lines: u32,
    reach: u32,
    space: mat4x3f,
}

const RANGES_LINE = 3u;
const WORDS_LINE = 10u;

// Its table's size follows its live particles, and not its room. So what a search finds, and in
// which order, does not depend on when a seat grows.
fn part_at(row: u32) -> Part {
    emitter_seat = emitter_seat_at(row);
    let slots = emitter_table[row + 2u];
    let table = emitter_table[row + 4u];
    let lines = emitter_table[row + 5u];
    let parts = emitter_table[row + 6u];
    var alive = 0u;
    for (var i = 0u; i < parts.y; i++) {
        alive += part_counts[parts.x + i];
    }
    return Part(
        slots.x, slots.y, slots.z, slots.w,
        NeighbourTable(table.x, neighbour_bits(alive), bitcast<f32>(table.z), table.w),
        table.x + (1u << table.y),
        lines.x, lines.y, lines.z,
        emitter_transform(row + 7u),
    );
}

@compute @workgroup_size(64)
fn count(@builtin(global_invocation_id) id: vec3u) {
    let work = emitter_work();
    if item_index(id) < work.job_count {
        let row = emitter_table[work.first_job + item_index(id)].y;
        var seat = emitter_seat_at(row);
        seat.known = emitter_table[row + 2u].w / EMITTER_PAGE;
        part_counts[emitter_table[row + 5u].w] = emitter_marked_before(work, seat, emitter_alive_kind(seat), seat.known);
    }
}

@compute @workgroup_size(256)
fn find_keys(@builtin(global_invocation_id) id: vec3u) {
    let work = emitter_work();
    let job = emitter_job(work, item_index(id));
    let part = part_at(job.row);
    let nth = item_index(id) - job.start;
    if nth - part.first_slot >= part.own_slots {
        return;
    }
    let slot = emitter_seat.first_page * EMITTER_PAGE + nth - part.first_slot;
    let marks = emitter_extras[work.ledger + emitter_alive_kind(emitter_seat) * work.pages + slot / EMITTER_PAGE];
    let position = part.space * vec4f(emitter_bodies[slot].position, 1.0);
    let alive = ((marks >> (slot % EMITTER_PAGE)) & 1u) != 0u && neighbour_is_finite(position);
    sorted_keys[part.first_item + nth] = select(part.dead_key, neighbour_key(part.table, position), alive);
    sorted_slots[part.first_item + nth] = nth;
}

fn put_line(line: u32, words: vec4u) {
    textureStore(snapshots, vec2u(line % 4096u, line / 4096u), words);
}

// One line of a particle, if it is kept.
fn put(part: Part, index: u32, line: u32, words: vec4u) {
    if ((part.lines >> line) & 1u) != 0u {
        put_line(part.first_line + countOneBits(part.lines & ((1u << line) - 1u)) * part.slots + index, words);
    }
}

fn attribute_word(slot: u32, word: u32) -> u32 {
    if word == 0u {
        return 0u;
    }
    return emitter_extras[emitter_own_at(emitter_seat, slot, word)];
}

fn put_particle(part: Part, row: u32, index: u32, slot: u32) {
    let body = emitter_bodies[slot];
    put(part, index, 0u, vec4u(bitcast<vec3u>(part.space * vec4f(body.position, 1.0)), emitter_tags[slot].x));
    put(part, index, 1u, bitcast<vec4u>(vec4f(part.space * vec4f(body.velocity, 0.0), body.age)));
    if (part.lines & 12u) != 0u {
        emitter_inputs_line = row + RANGES_LINE - 1u;
        emitter_load_particle(emitter_seat, slot, body);
        put(part, index, 2u, bitcast<vec4u>(vec4f(particle.size, particle.rotation, particle.life, 0.0)));
        put(part, index, 3u, bitcast<vec4u>(particle.color));
    }
    for (var i = 0u; i < countOneBits(part.lines >> 4u); i++) {
        let words = (vec4u(emitter_table[row + WORDS_LINE + i / 4u][i % 4u]) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
        put(part, index, 4u + i, vec4u(attribute_word(slot, words.x), attribute_word(slot, words.y), attribute_word(slot, words.z), attribute_word(slot, words.w)));
    }
}

@compute @workgroup_size(256)
fn arrange(@builtin(global_invocation_id) id: vec3u) {
    let work = emitter_work();
    let job = emitter_job(work, item_index(id));
    let part = part_at(job.row);
    let index = item_index(id) - job.start;
    if index < part.slots && sorted_keys[part.first_item + index] != part.dead_key {
        let own = sorted_slots[part.first_item + index] - part.first_slot;
        if own < part.own_slots {
            put_particle(part, job.row, index, emitter_seat.first_page * EMITTER_PAGE + own);
        }
    }
    if part.first_slot == 0u && index <= (1u << part.table.bits) / 4u {
        let head = part.first_line + countOneBits(part.lines) * part.slots;
        let key = part.table.first + 4u * index;
        let all = work.details.x;
        let starts = vec4u(keys_below(key, all), keys_below(key + 1u, all), keys_below(key + 2u, all), keys_below(key + 3u, all));
        put_line(head + 1u + index, starts - part.first_item);
        if index == 0u {
            put_line(head, vec4u(part.table.bits, bitcast<u32>(part.table.per_cell), part.table.rows, part.reach));
        }
    }
}
