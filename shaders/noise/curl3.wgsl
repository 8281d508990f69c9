// A 3D flow with no sources or sinks, of speeds near 1 (Bridson, Hourihan and Nordenstam).
// needs: noise/simplex3
fn curl3(p: vec3f) -> vec3f {
    // The slopes of the three components of a vector potential.
    let x = simplex3_slope(p);
    let y = simplex3_slope(p + vec3f(31.4, -47.2, 12.9));
    let z = simplex3_slope(p + vec3f(-23.7, 19.1, 58.3));
    return 0.3 * vec3f(z.y - y.z, x.z - z.x, y.x - x.y);
}
