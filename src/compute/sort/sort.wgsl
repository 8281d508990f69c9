// needs: compute/sort/tile
// A radix sort, from the lowest digit up. For each digit, `tally` counts each workgroup's run, and
// `scatter` sums the tallies before its own and moves the run, a sorted tile at a time.
// There are as many digits as threads, and each thread looks after one.

// Runs are also tallied in bands, so that summing takes at most 64 reads and no dispatch.
const BAND = 32u;
const BAND_WORDS = 32u * THREADS;

struct Job {
    most: u32,
    has_count: u32,
    count_at: u32,
    groups: u32,
    shift: u32, // to the digit
    bits: u32, // in the digit; for `sort_few`, in the key
    copies: u32, // whether `tally` fills `keys` and `values` from the other two
    // Bands are added to, so they must start at zero: each digit has its own, and clears the next's.
    bands: u32,
    next_bands: u32,
    indexed: u32, // the values are places in `keys`, and only they move
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read> counts: array<u32>;
@group(0) @binding(2) var<storage, read_write> keys: array<u32>;
@group(0) @binding(3) var<storage, read_write> values: array<u32>;
@group(0) @binding(4) var<storage, read_write> to_keys: array<u32>;
@group(0) @binding(5) var<storage, read_write> to_values: array<u32>;
@group(0) @binding(6) var<storage, read_write> run_tallies: array<u32>;
@group(0) @binding(7) var<storage, read_write> band_tallies: array<atomic<u32>>;
// The same buffer, for `scatter`, since atomic reads are slow.
@group(0) @binding(8) var<storage, read_write> band_totals: array<u32>;

fn pair_count() -> u32 {
    return select(job.most, min(counts[job.count_at], job.most), job.has_count != 0u);
}

fn keys_at(at: vec4u) -> vec4u {
    return vec4u(keys[at.x], keys[at.y], keys[at.z], keys[at.w]);
}

fn values_at(at: vec4u) -> vec4u {
    return vec4u(values[at.x], values[at.y], values[at.z], values[at.w]);
}

// Where a thread's pairs of a tile are. Past the end, the last pair is repeated.
fn own_pairs(thread: u32, tile: u32, end: u32) -> Dozen {
    let at = spread(tile + thread);
    let last = vec4u(end - 1u);
    return Dozen(min(at.a, last), min(at.b, last), min(at.c, last));
}

fn read_keys(at: Dozen) -> Dozen {
    return Dozen(keys_at(at.a), keys_at(at.b), keys_at(at.c));
}

fn read_values(at: Dozen) -> Dozen {
    return Dozen(values_at(at.a), values_at(at.b), values_at(at.c));
}

fn key_places(pairs: Dozen) -> Dozen {
    if job.indexed != 0u {
        return read_values(pairs);
    }
    return pairs;
}

var<workgroup> digit_tallies: array<atomic<u32>, THREADS>;

fn tally_four(digits: vec4u, at: vec4u, end: u32) {
    let ones = vec4u(at < vec4u(end));
    atomicAdd(&digit_tallies[digits.x], ones.x);
    atomicAdd(&digit_tallies[digits.y], ones.y);
    atomicAdd(&digit_tallies[digits.z], ones.z);
    atomicAdd(&digit_tallies[digits.w], ones.w);
}

@compute @workgroup_size(THREADS)
fn tally(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = run_of(group.x, job.groups, pair_count(), TILE);
    if run.first >= run.end {
        return;
    }
    if job.copies != 0u {
        for (var index = run.first + thread; index < run.end; index += THREADS) {
            values[index] = to_values[index];
            if job.indexed == 0u {
                keys[index] = to_keys[index];
            }
        }
        storageBarrier();
    }
    atomicStore(&digit_tallies[thread], 0u);
    workgroupBarrier();
    for (var tile = run.first; tile < run.end; tile += TILE) {
        let digits = bits_of(read_keys(key_places(own_pairs(thread, tile, run.end))), job.shift, job.bits);
        let at = spread(tile + thread);
        tally_four(digits.a, at.a, run.end);
        tally_four(digits.b, at.b, run.end);
        tally_four(digits.c, at.c, run.end);
    }
    workgroupBarrier();
    let found = atomicLoad(&digit_tallies[thread]);
    run_tallies[group.x * THREADS + thread] = found;
    atomicAdd(&band_tallies[job.bands * BAND_WORDS + group.x / BAND * THREADS + thread], found);
}

// Where a run's first pair with that digit goes: after all with lower digits, those of the earlier
// bands, and those of its own band's earlier runs.
fn first_place(group: u32, digit: u32) -> u32 {
    var total = vec4u();
    var before = vec4u();
    for (var i = 0u; i * BAND < job.groups || i < group % BAND; i += 4u) {
        let runs = group / BAND * BAND + i + FOUR;
        let r = min(runs, vec4u(group)) * THREADS + digit;
        let b = job.bands * BAND_WORDS + (i + FOUR) * THREADS + digit;
        let in_runs = vec4u(run_tallies[r.x], run_tallies[r.y], run_tallies[r.z], run_tallies[r.w]);
        let in_bands = vec4u(band_totals[b.x], band_totals[b.y], band_totals[b.z], band_totals[b.w]);
        total += in_bands;
        before += select(vec4u(), in_bands, i + FOUR < vec4u(group / BAND));
        before += select(vec4u(), in_runs, runs < vec4u(group));
    }
    return sum_of(before) + sum_threads(digit, sum_of(total)).before;
}

// For each digit, where it starts in the sorted tile, and how far its pairs move from there.
var<workgroup> digit_starts: array<u32, THREADS + 1u>;
var<workgroup> digit_moves: array<u32, THREADS>;

fn send(index: u32, size: u32, ticket: u32, key: u32, value: u32) {
    let to = index + digit_moves[ticket >> INDEX_BITS];
    if index < size {
        to_values[to] = value;
        if job.indexed == 0u {
            to_keys[to] = key;
        }
    }
}

fn send_four(at: vec4u, size: u32, tickets: vec4u, four_keys: vec4u, four_values: vec4u) {
    send(at.x, size, tickets.x, four_keys.x, four_values.x);
    send(at.y, size, tickets.y, four_keys.y, four_values.y);
    send(at.z, size, tickets.z, four_keys.z, four_values.z);
    send(at.w, size, tickets.w, four_keys.w, four_values.w);
}

@compute @workgroup_size(THREADS)
fn scatter(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    for (var band = group.x; band < BAND_WORDS / THREADS; band += job.groups) {
        band_totals[job.next_bands * BAND_WORDS + band * THREADS + thread] = 0u;
    }
    let run = run_of(group.x, job.groups, pair_count(), TILE);
    if run.first >= run.end {
        return;
    }
    var place = first_place(group.x, thread);
    for (var tile = run.first; tile < run.end; tile += TILE) {
        let size = min(run.end - tile, TILE);
        let own = own_pairs(thread, tile, run.end);
        let own_keys = read_keys(key_places(own));
        let own_values = read_values(own);
        let tickets = sort_tile(thread, own_keys, size, job.shift, job.bits);
        let start = tickets_below(thread);
        digit_starts[thread] = start;
        digit_moves[thread] = place - start;
        let sorted_keys = redeem(thread, tickets, own_keys);
        let sorted_values = redeem(thread, tickets, own_values);
        place += select(digit_starts[thread + 1u], TILE, thread == LAST_DIGIT) - start;
        let at = spread(thread);
        send_four(at.a, size, tickets.a, sorted_keys.a, sorted_values.a);
        send_four(at.b, size, tickets.b, sorted_keys.b, sorted_values.b);
        send_four(at.c, size, tickets.c, sorted_keys.c, sorted_values.c);
    }
}

// The whole sort, for one tile.
@compute @workgroup_size(THREADS)
fn sort_few(@builtin(local_invocation_index) thread: u32) {
    let size = pair_count();
    if size < 2u {
        return;
    }
    let own = own_pairs(thread, 0u, size);
    var own_keys = read_keys(key_places(own));
    var own_values = read_values(own);
    storageBarrier();
    for (var shift = 0u; shift < job.bits; shift += 8u) {
        let tickets = sort_tile(thread, own_keys, size, shift, min(job.bits - shift, 8u));
        own_keys = redeem(thread, tickets, own_keys);
        own_values = redeem(thread, tickets, own_values);
    }
    fill_board(spread(thread), own_keys);
    for (var index = thread; index < size && job.indexed == 0u; index += THREADS) {
        keys[index] = board[index];
    }
    fill_board(spread(thread), own_values);
    for (var index = thread; index < size; index += THREADS) {
        values[index] = board[index];
    }
}
