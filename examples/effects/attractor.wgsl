// Steers each particle along Aizawa's strange attractor, stood on its axis.
fn aizawa(position: vec3f, velocity: vec3f, time: f32) -> vec3f {
    let p = position.xzy;
    let lift = 0.6 + 0.95 * p.z - p.z * p.z * p.z / 3.0
        - dot(p.xy, p.xy) * (1.0 + 0.25 * p.z) + 0.1 * p.z * p.x * p.x * p.x;
    let flow = vec3f((p.z - 0.7) * p.xy + 3.5 * vec2f(-p.y, p.x), lift);
    return flow.xzy * 0.5 - velocity;
}
