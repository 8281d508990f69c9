// The distances to the nearest and second nearest of points scattered one a cell (Worley).
// needs: noise/lattice
fn worley2(p: vec2f) -> vec2f {
    let cell = floor(p);
    var nearest = vec2f(8.0); // squared
    for (var y = -2.0; y <= 2.0; y += 1.0) {
        for (var x = -2.0; x <= 2.0; x += 1.0) {
            // The outer ring seldom holds a nearer point, but leaving it out makes seams.
            let corner = cell - p + vec2f(x, y);
            let gap = max(max(corner, -1.0 - corner), vec2f(0.0));
            if dot(gap, gap) < nearest.y {
                let d = corner + noise_lattice2(cell + vec2f(x, y));
                nearest = vec2f(min(nearest.x, dot(d, d)), clamp(dot(d, d), nearest.x, nearest.y));
            }
        }
    }
    return sqrt(nearest);
}
