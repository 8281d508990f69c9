// Random values at whole coordinates in 3D, blended smoothly, in 0 to 1.
// needs: noise/lattice
fn value3(p: vec3f) -> f32 {
    let cell = floor(p);
    let f = p - cell;
    let w = f * f * f * (f * (6.0 * f - 15.0) + 10.0);
    var sum = 0.0;
    for (var i = 0u; i < 8u; i++) {
        let corner = vec3f(vec3u(i & 1u, (i >> 1u) & 1u, i >> 2u));
        let share = mix(1.0 - w, w, corner);
        sum += share.x * share.y * share.z * noise_lattice3(cell + corner).x;
    }
    return sum;
}
