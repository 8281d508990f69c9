// The negative of a colour.
fn invert(c: vec3f) -> vec3f {
    return 1.0 - c;
}
