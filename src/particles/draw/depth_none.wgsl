// With no depth texture, all of a particle shows.

const HAS_DEPTH = false;

fn solid_z(pixel: vec2f, sample: u32) -> f32 {
    return -1.0;
}

fn visibility(pixel: vec2f, view_z: f32, soft_depth: f32) -> f32 {
    return 1.0;
}

fn samples_passed(pixel: vec2f, view_z: f32) -> f32 {
    return 1.0;
}
