// needs: compute/workgroup
// Reduce, then scan: each workgroup sums its run, and then starts from the sums before its own.

const EACH = 8u; // words to a thread
const TILE = THREADS * EACH;

// What a word adds to the sum, if not itself.
const ITS_BITS = 1u;
const ONE_IF_SET = 2u;

struct Job {
    count: u32,
    groups: u32,
    adds: u32,
    source_first: u32,
    result_first: u32,
    // One buffer cannot be bound twice if it is written, so then `result` is the source too.
    one_buffer: u32,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read> source: array<u32>;
@group(0) @binding(2) var<storage, read_write> result: array<u32>;
@group(0) @binding(3) var<storage, read_write> run_sums: array<u32, 1024>;

fn term(index: u32) -> u32 {
    var word = 0u;
    if index < job.count {
        if job.one_buffer != 0u {
            word = result[job.source_first + index];
        } else {
            word = source[job.source_first + index];
        }
    }
    return select(select(word, countOneBits(word), job.adds == ITS_BITS), min(word, 1u), job.adds == ONE_IF_SET);
}

@compute @workgroup_size(THREADS)
fn reduce(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = run_of(group.x, job.groups, job.count, TILE);
    var sum = 0u;
    for (var tile = run.first; tile < run.end; tile += TILE) {
        for (var i = 0u; i < EACH; i++) {
            sum += term(tile + i * THREADS + thread);
        }
    }
    let total = sum_threads(thread, sum).total;
    if thread == 0u {
        run_sums[group.x] = total;
    }
}

fn sum_before_run(group: u32, thread: u32) -> u32 {
    if group == 0u {
        return 0u;
    }
    var sum = 0u;
    for (var earlier = thread; earlier < group; earlier += THREADS) {
        sum += run_sums[earlier];
    }
    return sum_threads(thread, sum).total;
}

var<private> terms: array<u32, EACH>;

// Reads a thread's terms, and sums them with the other threads'.
fn sum_tile(thread: u32, first: u32) -> Sums {
    var sum = 0u;
    for (var i = 0u; i < EACH; i++) {
        terms[i] = term(first + i);
        sum += terms[i];
    }
    return sum_threads(thread, sum);
}

@compute @workgroup_size(THREADS)
fn scan(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = run_of(group.x, job.groups, job.count, TILE);
    var carried = sum_before_run(group.x, thread);
    for (var tile = run.first; tile < run.end; tile += TILE) {
        let first = tile + thread * EACH;
        let sums = sum_tile(thread, first);
        var sum = carried + sums.before;
        for (var i = 0u; i < EACH; i++) {
            if first + i < run.end {
                result[job.result_first + first + i] = sum;
            }
            sum += terms[i];
        }
        carried += sums.total;
    }
    if group.x == job.groups - 1u && thread == 0u {
        result[job.result_first + job.count] = carried;
    }
}
