// needs: compute/workgroup
// Reduce, then scan: each workgroup sums its run, and then starts from the sums before its own.

const TILE = THREADS * 8u;

struct Job {
    count: u32,
    groups: u32,
    count_bits: u32,
    largest_term: u32, // 1 counts the words that are not 0
    source_first: u32,
    result_first: u32,
    // One buffer cannot be bound twice if it is written, so then `result` is the source too.
    one_buffer: u32,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read> source: array<u32>;
@group(0) @binding(2) var<storage, read_write> result: array<u32>;
@group(0) @binding(3) var<storage, read_write> run_sums: array<u32, 1024>;

// What the words at those indices add to the sum. Past the end, it is nothing.
fn terms_at(indices: vec4u) -> vec4u {
    let at = job.source_first + min(indices, vec4u(job.count - 1u));
    var words: vec4u;
    if job.one_buffer != 0u {
        words = vec4u(result[at.x], result[at.y], result[at.z], result[at.w]);
    } else {
        words = vec4u(source[at.x], source[at.y], source[at.z], source[at.w]);
    }
    let largest = select(vec4u(), vec4u(job.largest_term), indices < vec4u(job.count));
    return min(select(words, countOneBits(words), job.count_bits != 0u), largest);
}

@compute @workgroup_size(THREADS)
fn reduce(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = run_of(group.x, job.groups, job.count, TILE);
    var sums = vec4u();
    for (var tile = run.first; tile < run.end; tile += TILE) {
        let at = tile + thread + FOUR * THREADS;
        sums += terms_at(at) + terms_at(at + TILE / 2u);
    }
    let total = sum_threads(thread, sum_of(sums)).total;
    if thread == 0u {
        run_sums[group.x] = total;
    }
}

fn sum_before_run(group: u32, thread: u32) -> u32 {
    if group == 0u {
        return 0u;
    }
    let at = thread + FOUR * THREADS;
    let sums = vec4u(run_sums[at.x], run_sums[at.y], run_sums[at.z], run_sums[at.w]);
    return sum_threads(thread, sum_of(select(vec4u(), sums, at < vec4u(group)))).total;
}

fn write_sum(index: u32, sum: u32) {
    if index < job.count {
        result[job.result_first + index] = sum;
    }
}

fn write_four(first: u32, sums: vec4u) {
    write_sum(first, sums.x);
    write_sum(first + 1u, sums.y);
    write_sum(first + 2u, sums.z);
    write_sum(first + 3u, sums.w);
}

@compute @workgroup_size(THREADS)
fn scan(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = run_of(group.x, job.groups, job.count, TILE);
    var carried = sum_before_run(group.x, thread);
    for (var tile = run.first; tile < run.end; tile += TILE) {
        let first = tile + thread * 8u;
        let low = terms_at(first + FOUR);
        let high = terms_at(first + 4u + FOUR);
        let sums = sum_threads(thread, sum_of(low + high));
        write_four(first, carried + sums.before + sums_before(low));
        write_four(first + 4u, carried + sums.before + sum_of(low) + sums_before(high));
        carried += sums.total;
    }
    if group.x == job.groups - 1u && thread == 0u {
        result[job.result_first + job.count] = carried;
    }
}
