// Limits x to 0 to 1. This is WGSL's own function, so it goes on taking vectors too.
// provides: fn saturate(x: f32) -> f32
