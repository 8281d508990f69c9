// needs: particles/gpu/table_shared particles/draw/appearance
// Lists the slots in use, and gives them keys to sort by. See listing.c.
//
// Each kernel runs once for each of the listing's stores, and passes over what lies in the others.
// A work's `details` are its flags; and the bits of a batch's number, under its store's first page.
// Its `more` has the line of its batches' spans, their count, and the words of the notes where the
// jobs' starts and the pages' rows are.

@group(0) @binding(6) var<storage, read_write> order: array<u32>;
@group(0) @binding(7) var<storage, read_write> keys: array<u32>;
@group(0) @binding(8) var<storage, read_write> notes: array<u32>;

const SEGMENTS = 1u;
const BY_ID = 2u;
const BY_HASH = 4u;
const BY_LAP = 8u;
const PAGE_SHIFT = 4u;

const ID_BITS_SHIFT = 8u;
const PACKED = 0x10000u;
const APART = 0x20000u;
const KEYED_BY_SLOT = 0x40000u;

fn key_place(work: EmitterWork, index: u32, slot: u32) -> u32 {
    return select(index, slot, (work.details.x & KEYED_BY_SLOT) != 0u);
}

// The particles of an emitter on the CPU have no gaps, and its seat's `known` is their number.
fn in_use_before(work: EmitterWork, seat: EmitterSeat, page: u32) -> u32 {
    if (work.details.x & PACKED) != 0u {
        return min(page * EMITTER_PAGE, seat.known);
    }
    let sums = emitter_sums_at(work, EMITTER_IN_USE) + seat.first_page;
    return emitter_extras[sums + min(page, seat.known)] - emitter_extras[sums];
}

fn in_use_bits(work: EmitterWork, seat: EmitterSeat, page: u32) -> u32 {
    if (work.details.x & PACKED) != 0u {
        return 0xffffffffu >> (EMITTER_PAGE - min(seat.known - page * EMITTER_PAGE, EMITTER_PAGE));
    }
    return emitter_extras[work.ledger + seat.first_page + page];
}

fn items_each(seat: EmitterSeat, flags: u32) -> u32 {
    return select(1u, emitter_trail_points(seat) - 1u, (flags & SEGMENTS) != 0u);
}

fn items_of(work: EmitterWork, number: u32) -> u32 {
    let job = emitter_table[work.first_job + number];
    let seat = emitter_seat_at(job.y);
    return in_use_before(work, seat, seat.pages) * items_each(seat, job.z);
}

fn is_bound(work: EmitterWork, flags: u32) -> bool {
    return flags >> PAGE_SHIFT == first_listed_page(work);
}

@compute @workgroup_size(64)
fn count(@builtin(global_invocation_id) id: vec3u) {
    let work = emitter_work();
    if item_index(id) < work.job_count && is_bound(work, emitter_table[work.first_job + item_index(id)].z) {
        notes[work.more.z + item_index(id)] = items_of(work, item_index(id));
    }
}

// A lone job needs no sums.
fn items_before(work: EmitterWork, job: u32) -> u32 {
    if work.job_count > 1u {
        return notes[work.more.z + job];
    }
    return job * items_of(work, 0u);
}

// As drawIndirect reads them: quads, and then strips.
fn note_draws(work: EmitterWork, batch: u32) {
    let span = emitter_table[work.more.x + batch];
    let first = items_before(work, span.x);
    let items = items_before(work, span.y) - first;
    let at = 4u + 8u * batch;
    notes[at] = 6u * items;
    notes[at + 1u] = 1u;
    notes[at + 2u] = 6u * first;
    notes[at + 3u] = 0u;
    notes[at + 4u] = span.z;
    notes[at + 5u] = items;
    notes[at + 6u] = 0u;
    notes[at + 7u] = 0u;
    if batch == 0u {
        notes[0] = items_before(work, work.job_count);
    }
}

// As mt_lap_seniority.
fn lap_seniority(job: EmitterJob, id: u32, age: f32) -> u32 {
    let ids = emitter_table[job.details.y];
    let lap = bitcast<vec2f>(ids.zw);
    let laps = age * lap.y - lap.x + select(1.25, 0.75, id < ids.x);
    return select(id, id << 4u, (job.details.x & BY_HASH) != 0u) - (u32(clamp(laps, 0.0, 1e9)) + 1u) * ids.y;
}

// Ids count up to the emitter's next, and wrap.
fn first_key(job: EmitterJob, slot: u32, bits: u32) -> u32 {
    let id = emitter_tags[slot].x;
    var own = select(id, (id - job.details.y) << (32u - bits), (job.details.x & BY_ID) != 0u);
    if (job.details.x & BY_LAP) != 0u {
        own = lap_seniority(job, id, emitter_bodies[slot].age) << (32u - bits);
    }
    own >>= 32u - bits;
    return select(0u, job.number << bits, bits < 32u) | select(0u, own, (job.details.x & (BY_ID | BY_HASH)) != 0u);
}

// An invocation for each page.
@compute @workgroup_size(64)
fn list(@builtin(global_invocation_id) id: vec3u) {
    let work = emitter_work();
    let item = item_index(id);
    if item >= work.items {
        return;
    }
    if item < work.more.y {
        note_draws(work, item);
    }
    let job = emitter_job(work, item);
    if !is_bound(work, job.details.x) {
        return;
    }
    let seat = emitter_seat_at(job.row);
    let page = item - job.start;
    let each = items_each(seat, job.details.x);
    let id_bits = (work.details.x >> ID_BITS_SHIFT) & 255u;
    if (work.details.x & APART) == 0u {
        notes[row_note(work, (seat.first_page + page) * EMITTER_PAGE)] = job.row;
    }
    var index = items_before(work, job.number) + in_use_before(work, seat, page) * each;
    for (var bits = in_use_bits(work, seat, page); bits != 0u; bits &= bits - 1u) {
        let slot = (seat.first_page + page) * EMITTER_PAGE + firstTrailingBit(bits);
        for (var k = 0u; k < each; k++) {
            order[index] = (first_listed_page(work) * EMITTER_PAGE + slot) | (((job.details.x & SEGMENTS) * (k + 1u)) << slot_bits(work));
            if id_bits > 0u {
                keys[key_place(work, index, slot)] = first_key(job, slot, id_bits);
            }
            index++;
        }
    }
}

// Far comes before near, within each batch. With programs, it measures only their particles again.
@compute @workgroup_size(256)
fn measure(@builtin(global_invocation_id) id: vec3u) {
    let work = emitter_work();
    let index = item_index(id);
    if index >= notes[0] {
        return;
    }
    let item = listed(order[index]);
    if !item.bound {
        return;
    }
    let slot = item.slot;
    load_entry(notes[row_note(work, slot)]);
    let body = emitter_bodies[slot];
    var depth = (entry.to_view * vec4f(position_of(slot, body), 1.0)).z;
    if item.segment > 0u {
        depth = ribbon_point(slot, body, ribbon_of(body), f32(item.segment) - 0.5).z;
    }
    if HAS_PROGRAMS {
        if !runs_program() {
            return;
        }
        depth += particle_of(slot, body).shift.z;
    }
    let bits = select(bitcast<u32>(depth), 0u, depth == 0.0);
    let key = select(bits | 0x80000000u, ~bits, bits > 0x80000000u);
    let batch_bits = work.details.y & 31u;
    keys[key_place(work, index, slot)] = select(key, (entry.batch << (32u - batch_bits)) | (key >> batch_bits), batch_bits > 0u);
}
