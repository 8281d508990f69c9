// RGB to hue, saturation and value, all in 0 to 1, without branches (Smith).
fn rgb_to_hsv(c: vec3f) -> vec3f {
    let value = max(c.r, max(c.g, c.b));
    let chroma = value - min(c.r, min(c.g, c.b));
    // The hue in sixths, if red, green or blue is the largest.
    let sixths = vec3f(6.0, 2.0, 4.0) + (c.gbr - c.brg) / max(chroma, 1e-10);
    let hue = select(select(sixths.b, sixths.g, c.g == value), sixths.r, c.r == value);
    return vec3f(select(hue, hue - 6.0, hue >= 6.0) / 6.0, chroma / max(value, 1e-10), value);
}
