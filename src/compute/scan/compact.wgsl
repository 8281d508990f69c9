// needs: compute/scan/scan
// A scan of flags that puts each flagged item at its sum.

struct Keeping {
    has_items: u32,
    count_at: u32,
    workgroup_size: u32,
}

@group(0) @binding(4) var<uniform> keeping: Keeping;
@group(0) @binding(5) var<storage, read> items: array<u32>;
@group(0) @binding(6) var<storage, read_write> counts: array<u32>;

// Past one row of workgroups, items are laid out as compute/item_index reads them.
const ROW_ITEMS = 61440u;

fn write_count(count: u32) {
    let at = keeping.count_at;
    let size = keeping.workgroup_size;
    counts[at] = count;
    if size != 0u {
        let groups = (count + size - 1u) / size;
        let in_rows = groups > 65535u;
        counts[at + 1u] = select(groups, ROW_ITEMS / size, in_rows);
        counts[at + 2u] = select(1u, (count + ROW_ITEMS - 1u) / ROW_ITEMS, in_rows);
        counts[at + 3u] = 1u;
    }
}

@compute @workgroup_size(THREADS)
fn compact(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = run_of(group.x, job.groups, job.count, TILE);
    var carried = sum_before_run(group.x, thread);
    for (var tile = run.first; tile < run.end; tile += TILE) {
        let first = tile + thread * 8u;
        let low = terms_at(first + FOUR);
        let high = terms_at(first + 4u + FOUR);
        let sums = sum_threads(thread, sum_of(low + high));
        var place = carried + sums.before;
        for (var kept = sum_of((low | (high << vec4u(4u))) << FOUR); kept != 0u; kept &= kept - 1u) {
            var item = first + firstTrailingBit(kept);
            if keeping.has_items != 0u {
                item = items[item];
            }
            result[place] = item;
            place++;
        }
        carried += sums.total;
    }
    if group.x == job.groups - 1u && thread == 0u {
        write_count(carried);
    }
}
