// needs: particles/draw/quads particles/draw/sheet/slice
// The quads of a batch that has a sheet: those that its tiles or its splats left, or all of them.

@group(0) @binding(10) var<storage, read> ledger: array<u32>;
@group(0) @binding(11) var<storage, read> claims: array<u32>;

// A Corner, and the claim above which a tile has composited it.
struct Leftover {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    @location(1) place: vec4f,
    @location(2) @interpolate(flat) cell: vec4f,
    @location(3) @interpolate(flat) style: vec4u,
    @location(4) @interpolate(flat) position: u32,
}

// In the batch's list, of the nth item whose bit is set.
fn position_left(nth: u32) -> u32 {
    let sums = plan.bits + plan.words;
    var word = 0u;
    for (var count = plan.words; count > 1u; count -= count / 2u) {
        word += select(0u, count / 2u, ledger[sums + word + count / 2u] <= nth);
    }
    return word * 32u + nth_bit(ledger[plan.bits + word], nth - ledger[sums + word]);
}

@vertex
fn leftover(@builtin(vertex_index) vertex: u32) -> Leftover {
    let sifted = plans(SIFTED) && ledger[GAVE_UP] == 0u;
    var position = vertex / 6u;
    if sifted {
        position = position_left(position);
    }
    var item = Listed(emitter_seat_at(ENTRY_ALONE).first_page * EMITTER_PAGE + position, 0u, true);
    if !plans(UNLISTED) {
        item = listed(order[first_item() + position]);
    }
    var corner = hidden();
    if item.bound {
        corner = quad_vertex(item.slot, item.segment, vertex);
    }
    if plans(AT_HALF) {
        // Half of an odd size is rounded up, so the picture does not quite fill it.
        let top_left = vec2f(-corner.clip.w, corner.clip.w);
        let filled = vec2f(plan.size) / vec2f(plan.size + plan.size % 2u);
        corner.clip = vec4f((corner.clip.xy - top_left) * filled + top_left, corner.clip.zw);
    }
    return Leftover(corner.clip, corner.color, corner.place, corner.cell, corner.style, select(0xffffffffu, position, sifted && plans(BLENDED)));
}

@fragment
fn paint_leftover(left: Leftover) -> @location(0) vec4f {
    let pixel = select(left.clip.xy, plan.origin + 2.0 * left.clip.xy, plans(AT_HALF));
    let corner = Corner(vec4f(pixel, left.clip.zw), left.color, left.place, left.cell, left.style);
    let style = style_at(corner);
    var color = shade(corner, style);
    color = select(color, saturate(color), plans(CLAMPS));
    if claims[tile_at(min(vec2u(pixel - plan.origin), plan.size - 1u))] > left.position {
        return vec4f();
    }
    return select(as_light(color.rgb), among_blended(color, style.x), plans(BLENDED));
}
