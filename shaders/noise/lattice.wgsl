// Random numbers in [0, 1) for a point with whole coordinates, the same on every GPU.
// needs: random/counter
fn noise_lattice2(cell: vec2f) -> vec2f {
    let i = bitcast<vec2u>(vec2i(cell));
    let bits = random_mix(i.x * 0x8da6b343u + i.y * 0xd8163841u + 0x9e3779b9u);
    return vec2f(vec2u(bits >> 16u, bits & 0xffffu)) / 65536.0;
}

fn noise_lattice3(cell: vec3f) -> vec2f {
    let i = bitcast<vec3u>(vec3i(cell));
    let bits = random_mix(i.x * 0x8da6b343u + i.y * 0xd8163841u + i.z * 0xcb1ab31fu + 0x9e3779b9u);
    return vec2f(vec2u(bits >> 16u, bits & 0xffffu)) / 65536.0;
}
