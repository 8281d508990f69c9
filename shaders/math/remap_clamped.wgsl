// Takes x from one range to another, and keeps it within that.
fn remap_clamped(x: f32, in_min: f32, in_max: f32, out_min: f32, out_max: f32) -> f32 {
    return mix(out_min, out_max, clamp((x - in_min) / (in_max - in_min), 0.0, 1.0));
}
