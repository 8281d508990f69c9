// needs: compute/neighbours/cells
// A grid as mote_neighbour_grid_bind gives it to a shader.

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
@group(2) @binding(2) var<storage, read> neighbour_points: array<vec4u>;

fn neighbour_start(cell: u32) -> u32 {
    return neighbour_starts[cell];
}

// A vector is one load, and a struct several.
fn neighbour_at(index: u32) -> NeighbourPoint {
    let words = neighbour_points[index];
    return NeighbourPoint(bitcast<vec3f>(words.xyz), words.w);
}
