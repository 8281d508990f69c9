// What the scanner's and the sorter's workgroups have in common.
//
// Their threads work on fours of words, in straight lines of code. wgpu adds a guard to each loop,
// which stops drivers from unrolling it, so a loop over a thread's array is several times as slow.

const THREADS = 256u;
const FOUR = vec4u(0u, 1u, 2u, 3u);

fn sum_of(four: vec4u) -> u32 {
    return four.x + four.y + four.z + four.w;
}

// For each, the sum of those before it.
fn sums_before(four: vec4u) -> vec4u {
    return vec4u(0u, four.x, four.x + four.y, four.x + four.y + four.z);
}

// Sixteen rows with a word for each thread, and one with a word for each of those. A spare word
// keeps rows in different memory banks.
const ROW = 17u;
var<workgroup> rows: array<u32, ROW * ROW>;

fn read_row(at: u32) -> vec4u {
    return vec4u(rows[at], rows[at + 1u], rows[at + 2u], rows[at + 3u]);
}

fn write_sums(at: u32, four: vec4u, before: u32) -> u32 {
    let sums = before + sums_before(four);
    rows[at] = sums.x;
    rows[at + 1u] = sums.y;
    rows[at + 2u] = sums.z;
    rows[at + 3u] = sums.w;
    return sums.w + four.w;
}

// Replaces a row's words with the sums before them, and gives the total.
fn scan_row(at: u32) -> u32 {
    let a = read_row(at);
    let b = read_row(at + 4u);
    let c = read_row(at + 8u);
    let d = read_row(at + 12u);
    return write_sums(at + 12u, d, write_sums(at + 8u, c, write_sums(at + 4u, b, write_sums(at, a, 0u))));
}

struct Sums {
    before: u32,
    total: u32,
}

// Sums a number from each thread. All must call it, and it is a barrier.
fn sum_threads(thread: u32, own: u32) -> Sums {
    let row = thread / 16u;
    let totals = 16u * ROW;
    rows[thread + row] = own;
    workgroupBarrier();
    if thread < 16u {
        let total = scan_row(thread * ROW);
        rows[totals + thread] = total;
    }
    workgroupBarrier();
    if thread == 0u {
        let total = scan_row(totals);
        rows[totals + 16u] = total;
    }
    workgroupBarrier();
    return Sums(rows[totals + row] + rows[thread + row], rows[totals + 16u]);
}

// The items that one workgroup takes: a whole number of tiles, but for the last. With few items,
// the later workgroups have none.
struct Run {
    first: u32,
    end: u32,
}

fn run_of(group: u32, groups: u32, count: u32, tile: u32) -> Run {
    let size = (count + groups * tile - 1u) / (groups * tile) * tile;
    return Run(group * size, min(group * size + size, count));
}
