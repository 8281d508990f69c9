// The brightest stars. Each is two thin particles, crossed, that swell, fade and come back elsewhere.
fn appear() {
    let star = f32(particle.id / 2u);
    let own = hash21(star);
    let turns = time / (5 + 5 * own.x) + 7 * own.y;
    let place = hash22(vec2f(star, floor(turns) % 512)) - 0.5;
    let swell = sin(3.14159 * fract(turns));
    particle.position = vec3f(place * vec2f(5120, 2400), 0);
    particle.rotation = 1.5708 * f32(particle.id % 2u);
    particle.size *= (0.55 + 0.45 * own.y) * (0.4 + 0.6 * swell);
    particle.color.a *= swell * swell;
}
