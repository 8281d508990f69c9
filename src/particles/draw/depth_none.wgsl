// With no depth texture, all of a particle shows.
fn visibility(pixel: vec2f, view_z: f32, soft_depth: f32) -> f32 {
    return 1.0;
}
