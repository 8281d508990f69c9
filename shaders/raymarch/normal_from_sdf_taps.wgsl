// The normal from distances sampled on the plus and minus side along x, y and z.
fn normal_from_sdf_taps(d_px: f32, d_nx: f32, d_py: f32, d_ny: f32, d_pz: f32, d_nz: f32) -> vec3f {
    return normalize(vec3f(d_px - d_nx, d_py - d_ny, d_pz - d_nz));
}
