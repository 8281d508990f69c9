// needs: compute/neighbours/cells
// What mote/neighbours.h gives a user's shader.

struct NeighbourGrid {
    table: NeighbourTable,
    radius_squared: f32,
    most: u32,
}

struct NeighbourPoint {
    position: vec3f,
    item: u32,
}

@group(2) @binding(0) var<uniform> neighbour_grid: NeighbourGrid;
@group(2) @binding(1) var<storage, read> neighbour_starts: array<u32>;
@group(2) @binding(2) var<storage, read> neighbour_points: array<NeighbourPoint>;

fn neighbour_start(cell: u32) -> u32 {
    return neighbour_starts[cell];
}

struct Neighbour {
    index: u32,
    item: u32,
    offset: vec3f,
    distance_squared: f32,
    weight: f32,
    // How far it has come:
    center: vec3f,
    search: NeighbourSearch,
    row: u32,
    run: vec2u,
}

fn neighbours_of(position: vec3f) -> Neighbour {
    let table = neighbour_grid.table;
    var near: Neighbour;
    near.center = vec3f(position.xy, select(position.z, 0.0, table.rows == 3u));
    near.search = neighbour_search(table, near.center, neighbour_grid.most);
    near.weight = f32(near.search.step);
    near.row = select(table.rows, 0u, neighbour_grid.radius_squared > 0.0 && neighbour_is_finite(near.center));
    return near;
}

fn next_neighbour(near: ptr<function, Neighbour>) -> bool {
    var found = false;
    while !found {
        if (*near).search.skip < (*near).run.y {
            (*near).index = neighbour_in_run((*near).search, (*near).run, (*near).search.skip);
            (*near).search.skip += (*near).search.step;
            let point = neighbour_points[(*near).index];
            (*near).item = point.item;
            (*near).offset = point.position - (*near).center;
            (*near).distance_squared = dot((*near).offset, (*near).offset);
            found = (*near).distance_squared < neighbour_grid.radius_squared;
        } else if (*near).row < neighbour_grid.table.rows {
            (*near).search.skip -= (*near).run.y;
            (*near).run = neighbour_run(neighbour_grid.table, (*near).search, (*near).row);
            (*near).row++;
        } else {
            break;
        }
    }
    return found;
}
