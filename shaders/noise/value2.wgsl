// Random values at whole coordinates, blended smoothly, in 0 to 1.
// needs: noise/lattice
fn value2(p: vec2f) -> f32 {
    let cell = floor(p);
    let f = p - cell;
    let w = f * f * f * (f * (6.0 * f - 15.0) + 10.0);
    let low = mix(noise_lattice2(cell).x, noise_lattice2(cell + vec2f(1.0, 0.0)).x, w.x);
    let high = mix(noise_lattice2(cell + vec2f(0.0, 1.0)).x, noise_lattice2(cell + 1.0).x, w.x);
    return mix(low, high, w.y);
}
