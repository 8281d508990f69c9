// needs: backdrop/gpu/cells
// The same search as links.c.
@group(0) @binding(5) var<storage, read_write> links: array<BackdropLink>;
@group(0) @binding(6) var<storage, read_write> reaches: array<f32>; // squared, for each site
@group(0) @binding(7) var<storage, read_write> draws: array<atomic<u32>, 20>;
@group(0) @binding(10) var<uniform> most_neighbours: u32;

var<private> budget = 30000; // sites that this site may still look at
var<private> nearest: array<f32, 25>;

// Looks at the sites about one: to rank their distances, or to link to them.
fn visit(own: u32, radius: f32, joins: bool) {
    let site = sites[own];
    let low = cell_of(site.position - radius);
    let high = cell_of(site.position + radius);
    for (var row = low.y; row <= high.y; row++) {
        let end = starts[slot_of(vec2i(high.x + 1, row))];
        for (var i = starts[slot_of(vec2i(low.x, row))]; i < end && budget > 0; i++) {
            budget--;
            let offset = sites[i].position - site.position;
            let squared = dot(offset, offset);
            if joins {
                // The margin keeps out the neighbour that set the reach, however it is rounded.
                let reach = min(reaches[own], reaches[i]);
                if sites[i].id > site.id && squared < 0.999999 * reach {
                    links[min(atomicAdd(&draws[13], 1u), arrayLength(&links) - 1u)] = BackdropLink(site.id, sites[i].id, sqrt(reach));
                }
            } else if i != own && squared < nearest[most_neighbours] {
                var k = most_neighbours;
                for (; k > 0u && nearest[k - 1u] > squared; k--) {
                    nearest[k] = nearest[k - 1u];
                }
                nearest[k] = squared;
            }
        }
    }
}

@compute @workgroup_size(64)
fn measure(@builtin(global_invocation_id) invocation: vec3u) {
    let own = item_index(invocation);
    if own < site_count {
        var radius = 0.4 * sqrt(backdrop.size.x * backdrop.size.y * f32(most_neighbours + 1u) / f32(site_count));
        loop {
            radius = min(2.0 * radius, backdrop.max_distance);
            let most = radius * radius;
            for (var k = 0; k < 25; k++) {
                nearest[k] = most;
            }
            visit(own, radius, false);
            if nearest[most_neighbours] < most || radius == backdrop.max_distance || budget <= 0 {
                break;
            }
        }
        reaches[own] = select(0.0, nearest[most_neighbours], budget > 0);
    }
}

@compute @workgroup_size(64)
fn join(@builtin(global_invocation_id) invocation: vec3u) {
    let own = item_index(invocation);
    if own < site_count {
        visit(own, sqrt(reaches[own]), true);
    }
}
