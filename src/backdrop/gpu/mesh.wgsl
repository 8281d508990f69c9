// needs: backdrop/gpu/cells
// Each site finds its own Delaunay neighbours by gift wrapping: first the nearest site, and then,
// edge after edge, the site on one side that sees the edge at the widest angle.
@group(0) @binding(5) var<storage, read_write> edges: array<BackdropEdge>;
@group(0) @binding(6) var<storage, read_write> triangles: array<u32>;
@group(0) @binding(7) var<storage, read_write> draws: array<atomic<u32>, 12>;

const MOST_NEIGHBOURS = 64;
const MOST_WIDENINGS = 12;

var<private> own: Site;
var<private> budget: i32; // rows and sites that this site may still look at

// With an edge of zero, the nearest site. Otherwise the third corner of the triangle on that side
// of the edge. Positions are from the site's own.
fn search(edge: vec2f, side: f32, first_reach: f32) -> Site {
    let is_nearest = all(edge == vec2f());
    let normal = side * vec2f(-edge.y, edge.x);
    let middle = 0.5 * edge;
    let row_height = 1.0 / neighbour_grid.table.per_cell;
    var best = Site(vec2f(), BACKDROP_NONE);
    var least = 1e30; // a squared distance, or the cotangent of the angle
    var reach = first_reach;
    // A better site would be inside this circle.
    var centre = vec2f();
    var radius = 1e9;

    for (var widening = 0; widening < MOST_WIDENINGS; widening++) {
        let top = cell_of(own.position + max(middle - reach, centre - radius)).y;
        let bottom = cell_of(own.position + min(middle + reach, centre + radius)).y;
        for (var row = top; row <= bottom && budget > 0; row++) {
            // Cut the row to the reach, the circle and the edge's side, with room for rounding.
            let ys = (f32(row) + vec2f(-0.01, 1.01)) * row_height - own.position.y;
            let gap = abs(clamp(centre.y, ys.x, ys.y) - centre.y);
            let chord = sqrt(max((radius - gap) * (radius + gap), 0.0));
            var left = max(middle.x - reach, centre.x - chord);
            var right = min(middle.x + reach, centre.x + chord);
            let depth = max(normal.y * ys.x, normal.y * ys.y);
            if normal.x > 0.0 {
                left = max(left, -depth / normal.x);
            } else if normal.x < 0.0 {
                right = min(right, -depth / normal.x);
            }
            budget--;
            if gap > radius || left > right || (normal.x == 0.0 && depth < 0.0) {
                continue;
            }
            let run = sites_between(row, own.position.x + left, own.position.x + right);
            let count = min(run.y, u32(budget));
            budget -= i32(count);
            for (var i = run.x; i < run.x + count; i++) {
                var other = site_at(within_sites(i));
                other.position -= own.position;
                let at = other.position;
                if all(at == vec2f()) && other.id < own.id {
                    budget = 0; // of equal points, only the first is in the mesh
                }
                let height = select(dot(at, normal), 1.0, is_nearest);
                let measure = dot(at, at - edge) / height;
                if height > 0.0 && any(at != edge) && any(at != vec2f()) &&
                   (measure < least || (measure == least && other.id < best.id)) {
                    best = other;
                    least = measure;
                }
            }
        }

        var needed = 1e30;
        if best.id != BACKDROP_NONE {
            centre = middle + 0.5 * least * normal;
            radius = 1.00001 * select(length(centre), sqrt(least), is_nearest);
            needed = select(select(length(middle), radius + distance(centre, middle), least > 0.0), radius, is_nearest);
        }
        if needed <= reach || reach > max(backdrop.size.x, backdrop.size.y) {
            break;
        }
        reach = min(needed, 4.0 * reach);
    }
    return best;
}

fn is_short(offset: vec2f) -> bool {
    return dot(offset, offset) <= backdrop.max_distance * backdrop.max_distance;
}

// Takes room for one more item in an indirect draw.
fn claim(draw: i32, capacity: u32) -> u32 {
    let index = atomicAdd(&draws[4 * draw + 1], 1u);
    if index >= capacity {
        atomicSub(&draws[4 * draw + 1], 1u);
    }
    return min(index, capacity - 1u);
}

// The edge to a neighbour, and the triangle on its left, if this is their first corner.
fn emit(end: Site, left: Site, right: Site) {
    if end.id < own.id || !is_short(end.position) {
        return;
    }
    edges[claim(1, arrayLength(&edges))] = BackdropEdge(own.id, end.id, left.id, right.id);
    if left.id != BACKDROP_NONE && left.id > own.id && is_short(left.position) &&
       is_short(left.position - end.position) {
        let first = 3u * claim(2, arrayLength(&triangles) / 3u);
        triangles[first] = own.id;
        triangles[first + 1u] = end.id;
        triangles[first + 2u] = left.id;
    }
}

@compute @workgroup_size(64)
fn triangulate(@builtin(global_invocation_id) invocation: vec3u) {
    let index = item_index(invocation);
    if index >= backdrop.count {
        return;
    }
    own = site_at(index);
    // The usual distance between sites here, from how crowded three cells are.
    let side_of_cell = 1.0 / neighbour_grid.table.per_cell;
    let crowd = sites_between(cell_of(own.position).y, own.position.x - side_of_cell, own.position.x + side_of_cell).y;
    let spacing = side_of_cell * sqrt(3.0 / f32(max(crowd, 1u)));
    // The few sites on the hull that spend all of it set the time. One in a tight cluster needs more.
    budget = 28000 + 50 * i32(min(crowd, 440u));

    let nearest = search(vec2f(), 1.0, spacing);
    if nearest.id == BACKDROP_NONE || !is_short(nearest.position) || budget <= 0 {
        return;
    }
    // Turn to the left until the fan closes. At the hull it does not; then turn right from the start.
    var second = Site(vec2f(), BACKDROP_NONE);
    var behind = second;
    var end = nearest;
    var side = 1.0;
    for (var turn = 0; turn < MOST_NEIGHBOURS; turn++) {
        let ahead = search(end.position, side, max(0.75 * length(end.position), 1.5 * spacing));
        if budget <= 0 {
            return;
        }
        if turn == 0 {
            second = ahead;
        } else if side > 0.0 {
            emit(end, ahead, behind);
        } else {
            emit(end, behind, ahead);
        }
        if ahead.id == nearest.id && side > 0.0 {
            emit(nearest, second, end);
            return;
        }
        behind = end;
        end = ahead;
        if ahead.id == BACKDROP_NONE {
            if side < 0.0 {
                return;
            }
            side = -1.0;
            behind = second;
            end = nearest;
        }
    }
}
