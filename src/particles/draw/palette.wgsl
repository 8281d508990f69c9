// As mt_recolored. What it is joined with declares palette_line, which reads an mt_recoloring.
fn recolored(color: vec3f, chance: f32) -> vec3f {
    let own = palette_line(0u); // the first hue, their span, the saturation and the brightness
    let ways = palette_line(1u); // the count, the least share, and whether colours are distinct
    let most = max(color.r, max(color.g, color.b));
    let chroma = max(most - min(color.r, min(color.g, color.b)), 1e-9);
    let sixths = (color.gbr - color.brg) / chroma + vec3f(0.0, 2.0, 4.0);
    let turned = fract(select(select(sixths.z, sixths.y, most == color.g), sixths.x, most == color.r) / 6.0 - own.x);
    let saturation = chroma / max(most, 1e-6);

    let by_hue = min(turned / max(own.y, 1e-6), (1.0 - turned) / (1.0 - own.y));
    let place = saturate(mix(chance, by_hue, select(0.0, saturate(saturation / 0.15), own.y > 0.0)));
    let last = ways.x - 1.0;
    let along = select(place * last, min(floor(place * ways.x), last), ways.z > 0.0);
    let picked = mix(palette_line(2u + u32(along)), palette_line(2u + u32(min(along + 1.0, last))), fract(along));
    return mix(vec3f(1.0), picked.rgb, mix(ways.y, 1.0, saturate(saturation / own.z))) * (most / own.w);
}
