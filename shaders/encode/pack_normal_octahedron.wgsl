// A unit vector as two numbers in -1 to 1, by way of an octahedron (Meyer and others).
fn pack_normal_octahedron(n: vec3f) -> vec2f {
    let e = n.xy / (abs(n.x) + abs(n.y) + abs(n.z));
    let side = select(vec2f(-1.0), vec2f(1.0), e >= vec2f(0.0));
    return select(e, (1.0 - abs(e.yx)) * side, n.z < 0.0);
}
