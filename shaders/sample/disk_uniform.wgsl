// The unit square to the unit disc, evenly: x gives the radius, and y the angle.
fn disk_uniform(rnd: vec2f) -> vec2f {
    return sqrt(rnd.x) * vec2f(cos(6.28318531 * rnd.y), sin(6.28318531 * rnd.y));
}
