// Perlin's gradient noise in 3D: within about -1 to 1, and 0 at whole coordinates.
fn gradient3(p: vec3f) -> f32 {
    let cell = floor(p);
    let f = p - cell;
    let low = bitcast<vec3u>(vec3i(cell)) * vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
    let high = low + vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
    let face = vec4u(low.x, high.x, low.x, high.x) + vec4u(low.y, low.y, high.y, high.y) + 0x9e3779b9u;
    let dx = f.x - vec4f(0.0, 1.0, 0.0, 1.0);
    let dy = f.y - vec4f(0.0, 0.0, 1.0, 1.0);

    // The four corners of each face, one a lane. Each takes its gradient from three fields of its hash.
    var a = face + low.z;
    var b = face + high.z;
    a = (a ^ (a >> vec4u(15u))) * 0x2c1b3c6du;
    b = (b ^ (b >> vec4u(15u))) * 0x2c1b3c6du;
    let near = vec4f(bitcast<vec4i>(a)) * dx + vec4f(bitcast<vec4i>(a << vec4u(10u))) * dy
        + vec4f(bitcast<vec4i>(a << vec4u(20u))) * f.z;
    let far = vec4f(bitcast<vec4i>(b)) * dx + vec4f(bitcast<vec4i>(b << vec4u(10u))) * dy
        + vec4f(bitcast<vec4i>(b << vec4u(20u))) * (f.z - 1.0);

    let w = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    let corners = mix(near, far, w.z);
    let rows = mix(corners.xz, corners.yw, w.x);
    return mix(rows.x, rows.y, w.y) * (1.125 / 2147483648.0);
}
