// The unit square to a direction, all equally likely (Archimedes).
fn sphere_uniform(rnd: vec2f) -> vec3f {
    let z = 1.0 - 2.0 * rnd.x;
    let angle = 6.28318531 * rnd.y;
    return vec3f(sqrt(max(1.0 - z * z, 0.0)) * vec2f(cos(angle), sin(angle)), z);
}
