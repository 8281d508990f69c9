// A direction on a unit normal's side, all equally likely.
// needs: geom/tbn_from_normal sample/sphere_uniform
fn hemisphere_uniform(rnd: vec2f, n: vec3f) -> vec3f {
    return tbn_from_normal(n) * sphere_uniform(vec2f(0.5 * rnd.x, rnd.y));
}
