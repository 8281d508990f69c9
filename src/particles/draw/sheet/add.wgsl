// needs: random/counter particles/draw/sheet/painting
// Adds marks' light. A workgroup takes a run of pairs, an invocation draws one mark at a time into
// the sums of its tile in workgroup memory, and those go to the splatter, whose part is joined with
// it. A crowded tile is shared among many workgroups.

const SIDE = 32u;
const AREA = SIDE * SIDE;

// As in tiles.c. Runs are short while that keeps more of the device busy.
const BUSY_GROUPS = 1024u;
const SHORTEST_RUN = 256u;
const LONGEST_RUN = 2048u;

var<workgroup> sums: array<atomic<u32>, 3u * AREA>;
var<workgroup> run: vec2u; // the pairs that are left

// Where a row of pixel centres crosses an edge, as the least and minus the greatest x.
fn crossing(p: vec2f, q: vec2f, y: f32) -> vec2f {
    let x = mix(p.x, q.x, (y - p.y) / (q.y - p.y));
    return select(vec2f(1e30), vec2f(x, -x), (p.y <= y) != (q.y <= y));
}

// The first and the last pixel of a row that a mark may cover.
fn span_of(mark: Mark, y: f32) -> vec2f {
    let ends = min(crossing(mark.a.xy, mark.a.zw, y), crossing(mark.b.xy, mark.b.zw, y));
    let sides = min(crossing(mark.a.xy, mark.b.xy, y), crossing(mark.a.zw, mark.b.zw, y));
    let both = min(min(ends, sides), crossing(mark.a.zw, mark.b.xy, y));
    return vec2f(ceil(both.x - 0.51), floor(-both.y - 0.49));
}

fn add_mark(index: u32, corner: vec2f) {
    let mark = mark_at(index);
    let rounding = f32(random_mix(index) >> 22u) / 1024.0;
    let low = min(mark.a.yw, mark.b.yw);
    let high = max(mark.a.yw, mark.b.yw);
    let last = min(corner + f32(SIDE), vec2f(plan.size)) - 1.0;
    let last_row = min(max(high.x, high.y) - 0.5, last.y);
    for (var y = max(ceil(min(low.x, low.y) - 0.5), corner.y); y <= last_row; y += 1.0) {
        let span = span_of(mark, y + 0.5);
        for (var x = max(span.x, corner.x); x <= min(span.y, last.x); x += 1.0) {
            let light = clamp(mark_light(mark, vec2f(x, y) + 0.5).rgb, vec3f(), vec3f(BRIGHTEST));
            let units = vec3u(light * splat_view.units + rounding);
            if any(units != vec3u()) {
                // Rows are turned, so that a column does not lie in one bank of memory.
                let at = u32(y - corner.y) * SIDE + u32(x + y) % SIDE;
                atomicAdd(&sums[at], units.r);
                atomicAdd(&sums[at + AREA], units.g);
                atomicAdd(&sums[at + 2u * AREA], units.b);
            }
        }
    }
}

fn take_sums(at: u32) -> vec3u {
    return vec3u(atomicExchange(&sums[at], 0u), atomicExchange(&sums[at + AREA], 0u), atomicExchange(&sums[at + 2u * AREA], 0u));
}

@compute @workgroup_size(256)
fn add(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    if lane == 0u {
        let each = clamp((ledger[PAIRS] + BUSY_GROUPS - 1u) / BUSY_GROUPS, SHORTEST_RUN, LONGEST_RUN);
        run = min(vec2u(group.x, group.x + 1u) * each, vec2u(ledger[PAIRS]));
    }
    var left = workgroupUniformLoad(&run);
    if left.x == left.y {
        return;
    }
    for (var at = lane; at < 3u * AREA; at += 256u) {
        atomicStore(&sums[at], 0u);
    }
    while left.x < left.y {
        workgroupBarrier();
        let tile = keys[left.x];
        let corner = corner_of_tile(tile);
        for (var pair = left.x + (lane - left.x) % 256u; pair < left.y && keys[pair] == tile; pair += 256u) {
            add_mark(values[pair], vec2f(corner));
            if pair + 1u == left.y || keys[pair + 1u] != tile {
                run = vec2u(pair + 1u, left.y);
            }
        }
        left = workgroupUniformLoad(&run);
        for (var at = lane; at < AREA; at += 256u) {
            let units = take_sums(at);
            if any(units != vec3u()) {
                let pixel = corner + vec2u((at - at / SIDE) % SIDE, at / SIDE);
                splat_add(pixel.y * splat_view.width + pixel.x, vec3f(units));
            }
        }
    }
}
