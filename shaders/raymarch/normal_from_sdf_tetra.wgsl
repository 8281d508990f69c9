// The normal from distances sampled towards (1,-1,-1), (-1,-1,1), (-1,1,-1) and (1,1,1) (Falcão).
fn normal_from_sdf_tetra(k1: f32, k2: f32, k3: f32, k4: f32) -> vec3f {
    return normalize(vec3f(k1 - k2 - k3 + k4, k3 + k4 - k1 - k2, k2 + k4 - k1 - k3));
}
