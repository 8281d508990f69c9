// Perlin's gradient noise in 2D: within about -1 to 1, and 0 at whole coordinates.
fn gradient2(p: vec2f) -> f32 {
    let cell = floor(p);
    let f = p - cell;
    let low = bitcast<vec2u>(vec2i(cell)) * vec2u(0x8da6b343u, 0xd8163841u);
    let high = low + vec2u(0x8da6b343u, 0xd8163841u);

    // The four corners, one a lane. Each takes its gradient from two fields of its hash.
    var h = vec4u(low.x, high.x, low.x, high.x) + vec4u(low.y, low.y, high.y, high.y) + 0x9e3779b9u;
    h = (h ^ (h >> vec4u(15u))) * 0x2c1b3c6du;
    let gx = vec4f(bitcast<vec4i>(h));
    let gy = vec4f(bitcast<vec4i>(h << vec4u(10u)));
    let corners = gx * (f.x - vec4f(0.0, 1.0, 0.0, 1.0)) + gy * (f.y - vec4f(0.0, 0.0, 1.0, 1.0));

    let w = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    let rows = mix(corners.xz, corners.yw, w.x);
    return mix(rows.x, rows.y, w.y) * (1.25 / 2147483648.0);
}
