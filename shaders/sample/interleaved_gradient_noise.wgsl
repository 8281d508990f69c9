// The same function as dither/interleaved_gradient_noise (Jimenez).
// needs: dither/interleaved_gradient_noise
// provides: fn interleaved_gradient_noise(p: vec2f) -> f32
