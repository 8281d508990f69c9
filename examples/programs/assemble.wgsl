struct Attributes { home: vec3f }

@group(1) @binding(0) var<uniform> pull: f32; // How hard they are drawn home. @default 16 @range 0 100

fn spawn() {
    attributes.home = particle.position;
    particle.position += random_direction() * 0.3;
}

fn update(dt: f32) {
    let eager = smoothstep(0.0, 1.0, time - 0.25 * attributes.home.x - 1.5);
    let spring = (attributes.home - particle.position) * pull;
    let swirl = curl3(particle.position * 0.5) * 4;
    particle.velocity += (mix(swirl, spring, eager) - 8 * particle.velocity) * dt;
}
