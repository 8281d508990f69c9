// needs: compute/neighbours/cells
// Goes through a search in batches of up to 32 particles, on a GPU. It finds which of a batch are near
// in straight lines of code, so that invocations then do what is costly together. Whoever joins it
// declares
//   fn neighbour_position(index: u32) -> vec3f     of any index, even one past the end

struct NeighbourWalk {
    table: NeighbourTable,
    center: vec3f,
    radius_squared: f32,
    search: NeighbourSearch,
    row: u32,
    run: vec2u,
}

// The particles `first`, `first + step` and so on, with a bit for each that is near and not yet taken.
struct NeighbourBatch {
    first: u32,
    near: u32,
}

fn neighbour_walk(table: NeighbourTable, center: vec3f, radius_squared: f32, most: u32) -> NeighbourWalk {
    let row = select(table.rows, 0u, radius_squared > 0.0 && neighbour_is_finite(center));
    return NeighbourWalk(table, center, radius_squared, neighbour_search(table, center, most), row, vec2u());
}

fn neighbour_goes_on(walk: NeighbourWalk) -> bool {
    return (walk.row < walk.table.rows) | (walk.search.skip < walk.run.y);
}

fn neighbour_bit(walk: NeighbourWalk, first: u32, nth: u32) -> u32 {
    let offset = neighbour_position(first + nth * walk.search.step) - walk.center;
    return select(0u, 1u << nth, dot(offset, offset) < walk.radius_squared);
}

fn neighbour_batch(walk: ptr<function, NeighbourWalk>) -> NeighbourBatch {
    if (*walk).search.skip >= (*walk).run.y {
        (*walk).search.skip -= (*walk).run.y;
        (*walk).run = neighbour_run((*walk).table, (*walk).search, (*walk).row);
        (*walk).row++;
    }
    let at = *walk;
    let first = neighbour_in_run(at.search, at.run, at.search.skip);
    var count = min(max(at.run.y, at.search.skip) - at.search.skip, at.search.end - first);
    if at.search.step > 1u {
        count = (count + at.search.step - 1u) / at.search.step;
    }
    count = min(count, 32u);
    var near = 0u;
    for (var nth = 0u; nth < count; nth += 4u) {
        let four = first + nth * at.search.step;
        near |= (neighbour_bit(at, four, 0u) | neighbour_bit(at, four, 1u) | neighbour_bit(at, four, 2u) | neighbour_bit(at, four, 3u)) << nth;
    }
    (*walk).search.skip += count * at.search.step;
    return NeighbourBatch(first, extractBits(near, 0u, count));
}

// Gives its place in sorted order.
fn neighbour_take(batch: ptr<function, NeighbourBatch>, step: u32) -> u32 {
    let index = (*batch).first + firstTrailingBit((*batch).near) * step;
    (*batch).near &= (*batch).near - 1u;
    return index;
}
