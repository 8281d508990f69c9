// needs: particles/draw/shot
// How much of a particle shows in front of the host's depth. shaders.c declares the texture.

const HAS_DEPTH = true;

// In view space, of what is solid at a pixel of the target.
fn solid_z(pixel: vec2f, sample: u32) -> f32 {
    let size = vec2f(textureDimensions(depth));
    let d = textureLoad(depth, vec2u(clamp(pixel / shot().pixels * size, vec2f(), size - 1.0)), sample);
    let p = shot().projection;
    // With no far plane, the depth of the sky divides by zero.
    let divisor = d * p[2].w - p[2].z;
    return select((p[3].z - d * p[3].w) / divisor, -1e30, divisor == 0.0);
}

// With MSAA, by the first sample: the depth test itself still sees each of them.
fn visibility(pixel: vec2f, view_z: f32, soft_depth: f32) -> f32 {
    return saturate((view_z - solid_z(pixel, 0u)) / max(soft_depth, 1e-6));
}

// The part of a pixel's samples that would pass that test, for what is drawn with none.
fn samples_passed(pixel: vec2f, view_z: f32) -> f32 {
    if DEPTH_SAMPLES == 1u {
        return 1.0;
    }
    let solid = vec4f(solid_z(pixel, 0u), solid_z(pixel, 1u), solid_z(pixel, 2u), solid_z(pixel, 3u));
    return dot(step(solid, vec4f(view_z)), vec4f(0.25));
}
