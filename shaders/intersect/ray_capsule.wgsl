// The distance along a unit ray to where it first meets a capsule's surface; -1 if it misses.
fn ray_capsule(ro: vec3f, rd: vec3f, pa: vec3f, pb: vec3f, r: f32) -> f32 {
    // A capsule is convex, so the ray's stretches inside its two balls and its tube make one.
    var inside = vec2f(1e30, -1e30);
    for (var i = 0; i < 2; i++) {
        let to_end = select(pa, pb, i == 1) - ro;
        let middle = dot(to_end, rd);
        let miss = to_end - middle * rd;
        let reach = r * r - dot(miss, miss);
        if reach >= 0.0 {
            inside = vec2f(min(inside.x, middle - sqrt(reach)), max(inside.y, middle + sqrt(reach)));
        }
    }
    let span = distance(pa, pb);
    let axis = (pb - pa) / max(span, 1e-20);
    let origin = cross(ro - pa, axis);
    let heading = cross(rd, axis);
    let a = dot(heading, heading);
    let b = dot(origin, heading);
    let discriminant = b * b - a * (dot(origin, origin) - r * r);
    if a > 1e-12 && discriminant >= 0.0 {
        let t = (vec2f(-1.0, 1.0) * sqrt(discriminant) - b) / a;
        let along = dot(ro - pa, axis) + t * dot(rd, axis);
        inside = select(inside, t, (along >= vec2f(0.0)) & (along <= vec2f(span)));
    }
    return select(select(inside.x, inside.y, inside.x < 0.0), -1.0, inside.y < 0.0);
}
