// A direction about a unit normal, as likely as its cosine with it (Malley).
// needs: geom/tbn_from_normal sample/disk_uniform
fn hemisphere_cosine(rnd: vec2f, n: vec3f) -> vec3f {
    return tbn_from_normal(n) * vec3f(disk_uniform(rnd), sqrt(max(1.0 - rnd.x, 0.0)));
}
