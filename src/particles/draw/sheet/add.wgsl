// needs: random/counter particles/draw/sheet/painting
// Adds marks' light. A workgroup takes some of a tile's pairs, an invocation draws one mark at a time
// into sums in workgroup memory, and those go to the splatter, whose part is joined with it.

const SIDE = 32u;
const AREA = SIDE * SIDE;

var<workgroup> sums: array<atomic<u32>, 3u * AREA>;

// Where a row of pixel centres crosses an edge, as the least and minus the greatest x.
fn crossing(p: vec2f, q: vec2f, y: f32) -> vec2f {
    let x = mix(p.x, q.x, (y - p.y) / (q.y - p.y));
    return select(vec2f(1e30), vec2f(x, -x), (p.y <= y) != (q.y <= y));
}

// The first and the last pixel of a row that a mark may cover.
fn span_of(mark: Mark, y: f32) -> vec2f {
    if plans(MULTISAMPLED) {
        let xs = vec4f(mark.a.xz, mark.b.xz);
        return vec2f(ceil(min(min(xs.x, xs.y), min(xs.z, xs.w)) - 0.5 - fringe()), floor(max(max(xs.x, xs.y), max(xs.z, xs.w)) - 0.5 + fringe()));
    }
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
    let last_row = min(max(high.x, high.y) - 0.5 + fringe(), last.y);
    for (var y = max(ceil(min(low.x, low.y) - 0.5 - fringe()), corner.y); y <= last_row; y += 1.0) {
        let span = span_of(mark, y + 0.5);
        for (var x = max(span.x, corner.x); x <= min(span.y, last.x); x += 1.0) {
            let light = clamp(mark_light(mark, vec2f(x, y) + 0.5).rgb, vec3f(), vec3f(BRIGHTEST));
            let units = vec3u(light * (passed * splat_view.units) + rounding);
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

// There is a workgroup for each tile, and then one for each whole run.
@compute @workgroup_size(256)
fn add(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    var pairs: Pairs;
    if group.x < plan.tiles {
        pairs = after_whole_runs(pairs_of_tile(group.x, lane));
    } else {
        pairs = pairs_of_run(group.x - plan.tiles, lane);
    }
    if pairs.first == pairs.end {
        return;
    }
    for (var at = lane; at < 3u * AREA; at += 256u) {
        atomicStore(&sums[at], 0u);
    }
    workgroupBarrier();
    let corner = corner_of_tile(pairs.tile);
    for (var pair = pairs.first + lane; pair < pairs.end; pair += 256u) {
        add_mark(values[pair], vec2f(corner));
    }
    workgroupBarrier();
    for (var at = lane; at < AREA; at += 256u) {
        let units = vec3u(atomicLoad(&sums[at]), atomicLoad(&sums[at + AREA]), atomicLoad(&sums[at + 2u * AREA]));
        if any(units != vec3u()) {
            let pixel = corner + vec2u((at - at / SIDE) % SIDE, at / SIDE);
            splat_add(pixel.y * splat_view.width + pixel.x, vec3f(units));
        }
    }
}
