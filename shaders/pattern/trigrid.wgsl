// 1 on the lines of triangles 1 / scale high; `thickness` and `fw` are fractions of that height.
// needs: math/step_aa
fn trigrid(uv: vec2f, scale: f32, thickness: f32, fw: f32) -> f32 {
    let at = uv * scale;
    let across = vec3f(at.y, 0.866025404 * at.x + 0.5 * at.y, 0.866025404 * at.x - 0.5 * at.y);
    let d = abs(across - round(across));
    return 1.0 - step_aa(0.5 * thickness, min(d.x, min(d.y, d.z)), fw);
}
