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
    let site = site_at(own);
    for (var row = cell_of(site.position - radius).y; row <= cell_of(site.position + radius).y; row++) {
        let run = sites_between(row, site.position.x - radius, site.position.x + radius);
        for (var nth = 0u; nth < run.y && budget > 0; nth++) {
            budget--;
            let i = within_sites(run.x + nth);
            let other = site_at(i);
            let offset = other.position - site.position;
            // One of another row is met there.
            let squared = select(1e30, dot(offset, offset), cell_of(other.position).y == row);
            if joins {
                // The margin keeps out the neighbour that set the reach, however it is rounded.
                let reach = min(reaches[own], reaches[i]);
                if other.id > site.id && squared < 0.999999 * reach {
                    links[min(atomicAdd(&draws[13], 1u), arrayLength(&links) - 1u)] = BackdropLink(site.id, other.id, sqrt(reach));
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
    if own < site_count() {
        var radius = 0.4 * sqrt(backdrop.size.x * backdrop.size.y * f32(most_neighbours + 1u) / f32(site_count()));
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
    if own < site_count() {
        visit(own, sqrt(reaches[own]), true);
    }
}
