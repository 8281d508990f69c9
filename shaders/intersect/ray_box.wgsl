// Where a ray enters and leaves a box of half sizes b; both -1 if it misses (Kay and Kajiya).
fn ray_box(ro: vec3f, rd: vec3f, center: vec3f, b: vec3f) -> vec2f {
    let rate = 1.0 / select(rd, vec3f(1e-20), abs(rd) < vec3f(1e-20));
    let low = (center - ro - b) * rate;
    let high = (center - ro + b) * rate;
    let enters = min(low, high);
    let leaves = max(low, high);
    let t = vec2f(max(enters.x, max(enters.y, enters.z)), min(leaves.x, min(leaves.y, leaves.z)));
    return select(t, vec2f(-1.0), t.x > t.y || t.y < 0.0);
}
