fn update(dt: f32) {
    particle.position.y = 0.4 * sin(3 * length(particle.position.xz) - 2 * time);
}
