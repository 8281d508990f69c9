// uv as on a bulging tube in xy; z is the distance to the screen's edge, negative outside it.
fn crt_curvature(uv: vec2f, amount: f32) -> vec3f {
    let centred = 2.0 * uv - 1.0;
    let bent = 0.5 * centred * (1.0 + amount * centred.yx * centred.yx);
    return vec3f(0.5 + bent, 0.5 - max(abs(bent.x), abs(bent.y)));
}
