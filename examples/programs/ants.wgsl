fn update(dt: f32) {
    let ahead = particle.position + particle.velocity * 0.3;
    let left = vec3f(-particle.velocity.y, particle.velocity.x, 0);
    let side = sign(deposited(ahead + left * 0.15).x - deposited(ahead - left * 0.15).x);
    particle.velocity = normalize(particle.velocity + left * side * 5 * dt);
    deposit(particle.position, vec4f(dt, 0, 0, 0));
}

fn appear() {
    particle.color.g *= smoothstep(0.0, 2000.0, deposited(particle.position).x);
}
