// About the signed distance to an ellipsoid of radii r, exact on its surface (Quilez).
fn ellipsoid(p: vec3f, r: vec3f) -> f32 {
    let level = length(p / r);
    let slope = length(p / (r * r));
    return select(level * (level - 1.0) / max(slope, 1e-20), -min(r.x, min(r.y, r.z)), slope < 1e-20);
}
