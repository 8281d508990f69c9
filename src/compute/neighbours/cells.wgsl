// Cells with no bounds, in a table of any size: a spatial hash (Teschner et al., 2003) that keeps
// each row of cells along x together, so that a search reads three or nine runs of sorted particles.
// finder.c has the same. Whoever joins it declares
//   fn neighbour_start(cell: u32) -> u32     how many particles have a lesser key

struct NeighbourTable {
    first: u32,    // its first key, since several tables can share one sort
    bits: u32,     // it has 2^bits cells
    per_cell: f32, // a little under 1 / radius
    rows: u32,     // 3 in 2D, and 9 in 3D
}

// With fewer, the rows of one search could overlap.
const NEIGHBOUR_LEAST_BITS = 7u;

// A cell for every one or two particles.
fn neighbour_bits(count: u32) -> u32 {
    return firstLeadingBit(max(count, 1u << NEIGHBOUR_LEAST_BITS));
}

// By its bits, since a compiler may assume that no number is NaN.
fn neighbour_is_finite(position: vec3f) -> bool {
    return all((bitcast<vec3u>(position) & vec3u(0x7f800000u)) != vec3u(0x7f800000u));
}

fn neighbour_cell(table: NeighbourTable, position: vec3f) -> vec3u {
    let cell = bitcast<vec3u>(vec3i(clamp(floor(position * table.per_cell), vec3f(-1e9), vec3f(1e9))));
    return vec3u(cell.xy, select(cell.z, 0u, table.rows == 3u));
}

// From 0, in its table. Rows start at the points of the R2 sequence, which keeps them apart.
fn neighbour_place(table: NeighbourTable, cell: vec3u) -> u32 {
    let row = (cell.y * 0xc13fa9a9u + cell.z * 0x91e10da5u) >> (32u - table.bits);
    return (row + cell.x) & ((1u << table.bits) - 1u);
}

fn neighbour_key(table: NeighbourTable, position: vec3f) -> u32 {
    return table.first + neighbour_place(table, neighbour_cell(table, position));
}

// Look at the particles `skip`, `skip + step` and so on of each row's run, and carry what is left of
// a step into the next.
struct NeighbourSearch {
    cell: vec3u,
    end: u32,   // of the table's particles
    total: u32, // of those
    step: u32,
    skip: u32,
}

// Of some cells along x from that one, and no more than the table has: their first particle, and how
// many they have. Other rows' particles may be among them.
fn neighbour_span(table: NeighbourTable, total: u32, cell: vec3u, cells: u32) -> vec2u {
    let low = neighbour_place(table, cell);
    let wraps = (low + cells) >> table.bits;
    let first = neighbour_start(table.first + low);
    return vec2u(first, neighbour_start(table.first + low + cells - (wraps << table.bits)) + wraps * total - first);
}

fn neighbour_run(table: NeighbourTable, search: NeighbourSearch, row: u32) -> vec2u {
    return neighbour_span(table, search.total, search.cell + vec3u(0u, row % 3u, row / 3u) - vec3u(1u, 1u, table.rows / 9u), 3u);
}

// A run that passes the end of the table goes on from its start.
fn neighbour_in_run(search: NeighbourSearch, run: vec2u, nth: u32) -> u32 {
    return run.x + nth - select(0u, search.total, run.x + nth >= search.end);
}

fn neighbour_search(table: NeighbourTable, position: vec3f, most: u32) -> NeighbourSearch {
    let end = neighbour_start(table.first + (1u << table.bits));
    var search = NeighbourSearch(neighbour_cell(table, position), end, end - neighbour_start(table.first), 1u, 0u);
    var count = 0u;
    for (var row = 0u; row < table.rows; row++) {
        count += neighbour_run(table, search, row).y;
    }
    if count > most {
        let bits = bitcast<vec2u>(position.xy);
        search.step = (count - 1u) / most + 1u;
        search.skip = (((bits.x ^ (bits.y >> 3u)) * 0x9e3779b9u) >> 8u) % search.step;
    }
    return search;
}
