// What the looks share. Each declares `palette`, whose unused colours have no alpha.
fn palette_count() -> u32 {
    var count = 1u;
    for (var i = 1u; i < 8u; i++) {
        count = select(count, i + 1u, palette[i].a > 0);
    }
    return count;
}

// `place` runs from 0 to 1.
fn palette_at(place: f32) -> vec3f {
    let along = saturate(place) * f32(palette_count() - 1u);
    return mix(palette[u32(along)].rgb, palette[min(u32(along) + 1u, 7u)].rgb, fract(along));
}
