// Two integers to two, mixed together (Jarzynski and Olano).
fn pcg2d(v: vec2u) -> vec2u {
    var h = v * 1664525u + 1013904223u;
    for (var i = 0; i < 2; i++) {
        h.x += h.y * 1664525u;
        h.y += h.x * 1664525u;
        h ^= h >> vec2u(16u);
    }
    return h;
}
