// needs: compute/item_index backdrop/frame backdrop/particle
@group(0) @binding(1) var<storage, read_write> particles: array<BackdropParticle>;
