// needs: particles/draw/appearance
// How much of a particle shows in front of the host's depth. images.c declares the texture.

fn visibility(pixel: vec2f, view_z: f32, soft_depth: f32) -> f32 {
    let size = vec2f(textureDimensions(depth));
    // Level 0, or with MSAA the first sample: the depth test itself still sees each of them.
    let d = textureLoad(depth, vec2u(clamp(pixel / shot().pixels * size, vec2f(), size - 1.0)), 0);
    let p = shot().projection;
    // With no far plane, the depth of the sky divides by zero.
    let divisor = d * p[2].w - p[2].z;
    let solid_z = select((p[3].z - d * p[3].w) / divisor, -1e30, divisor == 0.0);
    return saturate((view_z - solid_z) / max(soft_depth, 1e-6));
}
