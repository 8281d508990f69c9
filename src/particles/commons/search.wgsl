// How program/neighbours.wgsl searches on the GPU. compute/neighbours/cells is joined with it.
//
// A snapshot has each line of all its particles in turn, then a line that describes its table, and
// then that table's starts. After its first vector, a cursor has a NeighbourSearch's cell and end;
// its run, its row and its total; and its table.

@group(0) @binding(26) var emitter_snapshots: texture_2d<u32>;

fn emitter_snapshot_line(line: u32) -> vec4u {
    return textureLoad(emitter_snapshots, vec2u(line % 4096u, line / 4096u), 0);
}

fn neighbour_start(cell: u32) -> u32 {
    return emitter_snapshot_line(cell / 4u)[cell % 4u];
}

fn emitter_host_note(search: u32, radius: f32) {}

fn emitter_host_line(search: vec4u, index: u32, line: u32) -> vec4u {
    return emitter_snapshot_line(search.x + line * search.y + index);
}

fn emitter_snapshot_head(search: vec4u) -> u32 {
    return search.x + search.y * countOneBits(search.z);
}

// `head` has its bits, its cells to a unit, its rows, and the square of its radius.
fn emitter_snapshot_table(search: vec4u, head: vec4u) -> NeighbourTable {
    return NeighbourTable(4u * emitter_snapshot_head(search) + 4u, head.x, bitcast<f32>(head.y), head.z);
}

fn emitter_host_begin(search: vec4u, list: u32) -> array<vec4u, 4> {
    if search.y == 0u || !neighbour_is_finite(emitter_outcome.before) {
        return array(vec4u(0u, 0u, 1u, 0u), vec4u(), vec4u(), vec4u());
    }
    let head = emitter_snapshot_line(emitter_snapshot_head(search));
    let it = neighbour_search(emitter_snapshot_table(search, head), emitter_outcome.before, 1024u);
    return array(vec4u(0u, 0u, it.step, it.skip), vec4u(it.cell, it.end), vec4u(0u, 0u, 0u, it.total), head);
}

fn emitter_host_next(search: vec4u, cursor: array<vec4u, 4>) -> array<vec4u, 4> {
    let table = emitter_snapshot_table(search, cursor[3]);
    var it = NeighbourSearch(cursor[1].xyz, cursor[1].w, cursor[2].w, cursor[0].z, cursor[0].w);
    var run = cursor[2].xy;
    var row = cursor[2].z;
    var index = 0u;
    var found = false;
    while !found {
        if it.skip < run.y {
            index = neighbour_in_run(it, run, it.skip);
            it.skip += it.step;
            let first = emitter_host_line(search, index, 0u);
            let offset = bitcast<vec3f>(first.xyz) - emitter_outcome.before;
            // Ids alone will not do, since those of children are hashes.
            let is_itself = (search.w != 0u) & (first.w == particle.id) & all(offset.xy == vec2f());
            found = !is_itself & (dot(offset, offset) < bitcast<f32>(cursor[3].w));
        } else if row < table.rows {
            it.skip -= run.y;
            run = neighbour_run(table, it, row);
            row++;
        } else {
            break;
        }
    }
    return array(vec4u(index, u32(found), it.step, it.skip), cursor[1], vec4u(run, row, it.total), cursor[3]);
}
