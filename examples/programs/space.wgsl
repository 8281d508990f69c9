fn update(dt: f32) {
    var push = -0.5 * particle.position - 3 * particle.velocity;
    var near = neighbours(0.3);
    while next_neighbour(&near) {
        push -= near.offset / (near.distance + 0.001) * (0.3 - near.distance) * 60 * near.weight;
    }
    particle.velocity += push * dt;
}
