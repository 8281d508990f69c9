// needs: backdrop/gpu/shared compute/neighbours/grid
// The particles in a neighbour grid. Searches here have no fixed radius, so they read its rows.
struct Site {
    position: vec2f,
    id: u32,
}

fn site_count() -> u32 {
    return neighbour_start(1u << neighbour_grid.table.bits);
}

// A run that passes the last site goes on from the first.
fn within_sites(index: u32) -> u32 {
    return min(index, index - site_count());
}

fn site_at(index: u32) -> Site {
    let point = neighbour_at(index);
    return Site(point.position.xy, point.item);
}

fn cell_of(point: vec2f) -> vec2u {
    return neighbour_cell(neighbour_grid.table, vec3f(clamp(point, vec2f(), backdrop.size), 0.0)).xy;
}

// The first and the count of the sites in a row between two places, and perhaps some of other rows.
fn sites_between(row: u32, left: f32, right: f32) -> vec2u {
    let table = neighbour_grid.table;
    let first = cell_of(vec2f(left)).x;
    return neighbour_span(table, site_count(), vec3u(first, row, 0u), min(cell_of(vec2f(right)).x + 1u - first, 1u << table.bits));
}
