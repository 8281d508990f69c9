// needs: particles/gpu/table_shared
// Ends a round for the fields, as cpu_field.c does. A job's row is a packed_pass of gpu_field.c.

@group(0) @binding(0) var<storage, read_write> sums: array<vec4u>; // two for each cell
@group(0) @binding(1) var<storage, read_write> halves: array<vec4f>;
@group(0) @binding(2) var fields: texture_2d<u32>;
@group(0) @binding(3) var settled: texture_storage_2d<rgba32uint, write>; // the same texture

const FROM_SECOND_HALF = 1u;
const IS_LAST = 2u;
const WRAPS = 4u;

fn texel_of(cell: u32) -> vec2u {
    return vec2u(cell % 2048u, cell / 2048u);
}

// Of a number of 64 bits, with 32 of them after the point.
fn amount_of(sum: vec2u) -> f32 {
    let negative = sum.y >= 0x80000000u;
    let size = select(sum, vec2u(0u - sum.x, ~sum.y + u32(sum.x == 0u)), negative);
    return (f32(size.y) + f32(size.x) / 4294967296.0) * select(1.0, -1.0, negative);
}

@compute @workgroup_size(256)
fn gather(@builtin(global_invocation_id) id: vec3u) {
    let work = emitter_work();
    let item = item_index(id);
    if item >= work.items {
        return;
    }
    let job = emitter_job(work, item);
    let cell = emitter_table[job.row].w + item - job.start;
    let factors = emitter_floats(job.row + 2u);
    let a = sums[2u * cell];
    let b = sums[2u * cell + 1u];
    var amounts = bitcast<vec4f>(textureLoad(fields, texel_of(cell), 0)) * factors.x;
    if any((a | b) != vec4u()) {
        amounts += vec4f(amount_of(a.xy), amount_of(a.zw), amount_of(b.xy), amount_of(b.zw)) * factors.y;
        sums[2u * cell] = vec4u();
        sums[2u * cell + 1u] = vec4u();
    }
    halves[cell] = select(vec4f(), amounts, abs(amounts) > vec4f(1e-20));
}

@compute @workgroup_size(256)
fn blur(@builtin(global_invocation_id) id: vec3u) {
    let work = emitter_work();
    let item = item_index(id);
    if item >= work.items {
        return;
    }
    let job = emitter_job(work, item);
    let cells = emitter_table[job.row];
    let how = emitter_table[job.row + 1u];
    let count = cells[how.x];
    let pitch = vec3u(1u, cells.x, cells.x * cells.y)[how.x];
    let period = select(2u * count, count, (how.w & WRAPS) != 0u);
    let place = (item - job.start) / pitch % count;
    let cell = cells.w + item - job.start;
    let half = select(0u, work.details.x, (how.w & FROM_SECOND_HALF) != 0u);
    let start = half + cell - place * pitch;
    let own = halves[half + cell];
    var amounts = own;
    for (var tap = 0u; tap < how.z; tap++) {
        let ahead = (tap + 1u) * how.y % period;
        let both = (place + vec2u(ahead, period - ahead)) % period;
        // Past an end that does not wrap, the cells are mirrored.
        let at = start + min(both, 2u * count - 1u - both) * pitch;
        amounts += (halves[at.x] + halves[at.y] - own * 2.0) * emitter_floats(job.row + 2u + tap / 4u)[tap % 4u];
    }
    if (how.w & IS_LAST) != 0u {
        textureStore(settled, texel_of(cell), bitcast<vec4u>(amounts));
    } else {
        halves[work.details.x - half + cell] = amounts;
    }
}
