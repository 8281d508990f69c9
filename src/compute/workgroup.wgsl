// What the scanner's and the sorter's workgroups have in common.

const THREADS = 256u;

// Sixteen rows of sixteen, with a spare word after each to keep rows in different memory banks.
var<workgroup> thread_sums: array<u32, 272>;
var<workgroup> row_sums: array<u32, 17>;

struct Sums {
    before: u32,
    total: u32,
}

// Sums a number from each thread. All must call it, and it is a barrier.
fn sum_threads(thread: u32, own: u32) -> Sums {
    let row = thread / 16u;
    thread_sums[thread + row] = own;
    workgroupBarrier();
    if thread < 16u {
        var sum = 0u;
        for (var i = 0u; i < 16u; i++) {
            let next = thread_sums[thread * 17u + i];
            thread_sums[thread * 17u + i] = sum;
            sum += next;
        }
        row_sums[thread] = sum;
    }
    workgroupBarrier();
    if thread == 0u {
        var sum = 0u;
        for (var i = 0u; i < 16u; i++) {
            let next = row_sums[i];
            row_sums[i] = sum;
            sum += next;
        }
        row_sums[16] = sum;
    }
    workgroupBarrier();
    return Sums(row_sums[row] + thread_sums[thread + row], row_sums[16]);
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
