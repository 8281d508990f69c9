// The signed distance to a prism along z, of inradius h.x and half length h.y (Quilez).
// needs: sdf2d/hexagon
fn hexagonal_prism(p: vec3f, h: vec2f) -> f32 {
    let beyond = vec2f(hexagon(p.xy, h.x), abs(p.z) - h.y);
    return length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0);
}
