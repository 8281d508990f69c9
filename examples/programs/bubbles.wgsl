fn appear() {
    particle.position.x += 0.15 * sin(2 * time + 6.28 * random());
    particle.size *= smoothstep(0.0, 0.4, particle.age);
}

fn shade(uv: vec2f) -> vec4f {
    let r = length(uv - 0.5) * 2;
    let film = hsv_to_rgb(vec3f(r + uv.y * 0.4 + random_fixed(0), 0.55, 1));
    let rim = pow(r, 4.0) * (1 - smoothstep(1 - 2 * fwidth(r), 1, r));
    let glint = exp(-300 * dot(uv - 0.3, uv - 0.3));
    return vec4f(film + glint, (0.7 * rim + glint) * particle.color.a);
}
