// A flow with no sources or sinks, along the contours of value2 (Bridson, Hourihan and Nordenstam).
// needs: noise/lattice
fn curl2(p: vec2f) -> vec2f {
    let cell = floor(p);
    let f = p - cell;
    let a = noise_lattice2(cell).x;
    let b = noise_lattice2(cell + vec2f(1.0, 0.0)).x;
    let c = noise_lattice2(cell + vec2f(0.0, 1.0)).x;
    let d = noise_lattice2(cell + 1.0).x;
    let w = f * f * f * (f * (6.0 * f - 15.0) + 10.0);
    let w_slope = 30.0 * f * f * (1.0 - f) * (1.0 - f);
    let slope = w_slope * (vec2f(b - a, c - a) + (a - b - c + d) * w.yx);
    return vec2f(slope.y, -slope.x);
}
