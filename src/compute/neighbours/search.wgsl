// needs: compute/neighbours/grid compute/neighbours/walk
// What mote/neighbours.h gives a user's shader.

fn neighbour_position(index: u32) -> vec3f {
    return neighbour_at(index).position;
}

// Most searches find all their batches at once, and so together. One at a time takes 3.5 times as long.
const NEIGHBOUR_BATCHES = 16u;

struct Neighbour {
    index: u32,
    item: u32,
    offset: vec3f,
    distance_squared: f32,
    weight: f32,
    // How far it has come:
    walk: NeighbourWalk,
    batch: NeighbourBatch,
    taken: u32,
    count: u32,
    batches: array<NeighbourBatch, NEIGHBOUR_BATCHES>,
}

fn neighbours_of(position: vec3f) -> Neighbour {
    let table = neighbour_grid.table;
    var near: Neighbour;
    let center = vec3f(position.xy, select(position.z, 0.0, table.rows == 3u));
    near.walk = neighbour_walk(table, center, neighbour_grid.radius_squared, neighbour_grid.most);
    near.weight = f32(near.walk.search.step);
    return near;
}

fn next_neighbour(near: ptr<function, Neighbour>) -> bool {
    var batch = (*near).batch;
    if batch.near == 0u {
        if (*near).taken == (*near).count {
            var walk = (*near).walk;
            var count = 0u;
            while (count < NEIGHBOUR_BATCHES) & neighbour_goes_on(walk) {
                let found = neighbour_batch(&walk);
                (*near).batches[count] = found;
                count += u32(found.near != 0u);
            }
            (*near).walk = walk;
            (*near).taken = 0u;
            (*near).count = count;
            if count == 0u {
                return false;
            }
        }
        batch = (*near).batches[(*near).taken];
        (*near).taken++;
    }
    (*near).index = neighbour_take(&batch, (*near).walk.search.step);
    (*near).batch = batch;
    let point = neighbour_at((*near).index);
    (*near).item = point.item;
    (*near).offset = point.position - (*near).walk.center;
    (*near).distance_squared = dot((*near).offset, (*near).offset);
    return true;
}
