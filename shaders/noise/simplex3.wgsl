// Simplex noise in 3D, in -1 to 1; or its slope in xyz with the value in w (Perlin; Gustavson).
// needs: noise/lattice
fn simplex3(v: vec3f) -> f32 {
    return simplex3_slope(v).w;
}

fn simplex3_slope(v: vec3f) -> vec4f {
    let cell = floor(v + (v.x + v.y + v.z) / 3.0);
    let first = v - cell + (cell.x + cell.y + cell.z) / 6.0;
    // The corners are reached by a step along each axis, the largest offset's first.
    let ahead = vec3f(vec3(first.x >= first.y, first.y >= first.z, first.z > first.x));
    let rank = ahead + 1.0 - ahead.zxy;
    var sum = vec4f(0.0);
    for (var i = 0; i < 4; i++) {
        let corner = step(vec3f(2.5 - f32(i)), rank);
        let d = first - corner + f32(i) / 6.0;
        let random = noise_lattice3(cell + corner);
        let z = 2.0 * random.y - 1.0;
        let angle = 6.28318531 * random.x;
        let heading = vec3f(sqrt(1.0 - z * z) * vec2f(cos(angle), sin(angle)), z);
        let k = max(0.5 - dot(d, d), 0.0);
        let ramp = dot(d, heading);
        sum += k * k * k * vec4f(k * heading - 8.0 * ramp * d, k * ramp);
    }
    return 107.0 * sum;
}
