struct Attributes { fear: f32 }

fn update(dt: f32) {
    let here = particle.position;
    let lane = 0.6 + 2.6 * random_fixed(0);
    var wish = vec3f(-here.y, here.x, 0) * 0.3 + normalize(here) * (lane - length(here));
    attributes.fear *= exp(-1.5 * dt);
    var near = neighbours_in(sharks, 0.9);
    while next_neighbour(&near) {
        wish -= normalize(near.offset) * (0.9 - near.distance) * 14;
        attributes.fear = max(attributes.fear, 1.4 - near.distance);
    }
    particle.velocity += (wish - particle.velocity) * 3 * dt;
}

fn appear() {
    particle.color = mix(particle.color, vec4f(0.45, 0.4, 0.3, 1), saturate(attributes.fear));
}
