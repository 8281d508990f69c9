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

fn digit_of(key: u32, shift: u32, bits: u32) -> u32 {
    return (key >> shift) & ((1u << bits) - 1u);
}

var<workgroup> digit_tallies: array<atomic<u32>, THREADS>;

@compute @workgroup_size(THREADS)
fn tally(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = run_of(group.x, job.groups, pair_count(), TILE);
    if run.first >= run.end {
        return;
    }
    atomicStore(&digit_tallies[thread], 0u);
    workgroupBarrier();
    if job.copies != 0u {
        for (var index = run.first + thread; index < run.end; index += THREADS) {
            keys[index] = to_keys[index];
            values[index] = to_values[index];
        }
        storageBarrier();
    }
    for (var tile = run.first + thread; tile < run.end; tile += TILE) {
        // All the reads come first, so that they wait for memory together.
        var read: array<u32, EACH>;
        for (var i = 0u; i < EACH; i++) {
            read[i] = keys[min(tile + i * THREADS, run.end - 1u)];
        }
        for (var i = 0u; i < EACH; i++) {
            if tile + i * THREADS < run.end {
                atomicAdd(&digit_tallies[digit_of(read[i], job.shift, job.bits)], 1u);
            }
        }
    }
    workgroupBarrier();
    let found = atomicLoad(&digit_tallies[thread]);
    run_tallies[group.x * THREADS + thread] = found;
    atomicAdd(&band_tallies[job.bands * BAND_WORDS + group.x / BAND * THREADS + thread], found);
}

// Where a run's first pair with that digit goes.
fn first_place(group: u32, digit: u32) -> u32 {
    var total = 0u;
    var before = 0u;
    for (var band = 0u; band * BAND < job.groups; band++) {
        let found = band_totals[job.bands * BAND_WORDS + band * THREADS + digit];
        total += found;
        before += select(0u, found, band < group / BAND);
    }
    for (var earlier = group / BAND * BAND; earlier < group; earlier++) {
        before += run_tallies[earlier * THREADS + digit];
    }
    return before + sum_threads(digit, total).before;
}

var<private> own_keys: array<u32, EACH>;
var<private> own_values: array<u32, EACH>;

// Past the end, these repeat the last pair.
fn read_keys(thread: u32, first: u32, size: u32) {
    for (var i = 0u; i < EACH; i++) {
        own_keys[i] = keys[first + min(i * THREADS + thread, size - 1u)];
    }
}

fn read_values(thread: u32, first: u32, size: u32) {
    for (var i = 0u; i < EACH; i++) {
        own_values[i] = values[first + min(i * THREADS + thread, size - 1u)];
    }
}

// Tickets past the end have the last digit, so they stay there.
fn sort_tile(thread: u32, size: u32, shift: u32, bits: u32) {
    for (var i = 0u; i < EACH; i++) {
        let index = i * THREADS + thread;
        let digit = select(LAST_DIGIT, digit_of(own_keys[i], shift, bits), index < size);
        board[index] = (digit << INDEX_BITS) | index;
    }
    sort_board(thread, bits);
}

// Swaps each thread's words for those that its tickets stand for.
fn redeem(thread: u32, words: ptr<private, array<u32, EACH>>) {
    workgroupBarrier();
    for (var i = 0u; i < EACH; i++) {
        board[i * THREADS + thread] = (*words)[i];
    }
    workgroupBarrier();
    for (var i = 0u; i < EACH; i++) {
        (*words)[i] = board[tickets[i] & INDEX_MASK];
    }
}

// For each digit, where it starts in the sorted tile, and how far its pairs move from there.
var<workgroup> digit_starts: array<u32, THREADS + 1u>;
var<workgroup> digit_moves: array<u32, THREADS>;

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
        read_keys(thread, tile, size);
        sort_tile(thread, size, job.shift, job.bits);
        read_values(thread, tile, size);
        let start = tickets_below(thread);
        digit_starts[thread] = start;
        digit_moves[thread] = place - start;
        redeem(thread, &own_keys);
        place += select(digit_starts[thread + 1u], TILE, thread == LAST_DIGIT) - start;
        redeem(thread, &own_values);
        for (var i = 0u; i < EACH; i++) {
            let index = i * THREADS + thread;
            if index < size {
                let to = index + digit_moves[tickets[i] >> INDEX_BITS];
                to_keys[to] = own_keys[i];
                to_values[to] = own_values[i];
            }
        }
        workgroupBarrier();
    }
}

// The whole sort, for one tile.
@compute @workgroup_size(THREADS)
fn sort_few(@builtin(local_invocation_index) thread: u32) {
    let size = pair_count();
    if size < 2u {
        return;
    }
    read_keys(thread, 0u, size);
    read_values(thread, 0u, size);
    storageBarrier();
    for (var shift = 0u; shift < job.bits; shift += 8u) {
        sort_tile(thread, size, shift, min(job.bits - shift, 8u));
        redeem(thread, &own_keys);
        redeem(thread, &own_values);
        workgroupBarrier();
    }
    for (var i = 0u; i < EACH; i++) {
        let index = i * THREADS + thread;
        if index < size {
            keys[index] = own_keys[i];
            values[index] = own_values[i];
        }
    }
}
