struct NeighbourAttributes { fear: f32 }

fn update(dt: f32) {
    var calm = -particle.position;
    var near = neighbours_in(fish, 1.5);
    while next_neighbour(&near) {
        calm += near.offset * saturate(1 - 2 * near.attributes.fear) * near.weight;
    }
    particle.velocity = normalize(particle.velocity + normalize(calm) * 3 * dt) * 2;
}
