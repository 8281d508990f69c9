// Simplex noise in 2D, in -1 to 1 (Perlin; Gustavson).
// needs: noise/lattice
fn simplex2(v: vec2f) -> f32 {
    let skew = 0.366025404;   // (sqrt(3) - 1) / 2
    let unskew = 0.211324865; // (3 - sqrt(3)) / 6
    let cell = floor(v + (v.x + v.y) * skew);
    let first = v - cell + (cell.x + cell.y) * unskew;
    let middle = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), first.x > first.y);
    let corners = array(vec2f(0.0), middle, vec2f(1.0));
    var sum = 0.0;
    for (var i = 0; i < 3; i++) {
        let d = first - corners[i] + f32(i) * unskew;
        let angle = 6.28318531 * noise_lattice2(cell + corners[i]).x;
        let k = max(0.5 - dot(d, d), 0.0);
        sum += k * k * k * k * dot(d, vec2f(cos(angle), sin(angle)));
    }
    return 99.0 * sum;
}
