// The weights of corners a, b and c at a point; one is negative outside the triangle.
fn barycentric(p: vec3f, a: vec3f, b: vec3f, c: vec3f) -> vec3f {
    let n = cross(b - a, c - a);
    let areas = vec2f(dot(n, cross(b - p, c - p)), dot(n, cross(c - p, a - p))) / dot(n, n);
    return vec3f(areas, 1.0 - areas.x - areas.y);
}
