// The signed distance to an octahedron whose corners are s along each axis.
fn octahedron(p: vec3f, s: f32) -> f32 {
    // The nearest point of the face x + y + z = s is q lowered by one amount, and cut off at 0.
    let q = abs(p);
    let total = q.x + q.y + q.z;
    let largest = max(q.x, max(q.y, q.z));
    let smallest = min(q.x, min(q.y, q.z));
    let lowering = max(largest - s, max((total - smallest - s) / 2.0, (total - s) / 3.0));
    return sign(total - s) * distance(q, max(q - lowering, vec3f(0.0)));
}
