// The curve c / (1 + c), linear in and out (Reinhard).
fn tonemap_reinhard(c: vec3f) -> vec3f {
    return c / (1.0 + c);
}
