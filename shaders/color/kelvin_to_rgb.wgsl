// The display-encoded tint of a black body, from 1000 to 40000 K (Helland's fit).
fn kelvin_to_rgb(k: f32) -> vec3f {
    let t = clamp(k, 1000.0, 40000.0) / 100.0;
    var c = vec3f(255.0);
    if t <= 66.0 {
        c.g = 99.4708026 * log(t) - 161.119568;
        c.b = 138.517731 * log(max(t - 10.0, 1.0)) - 305.044793;
    } else {
        c.r = 329.698727 * pow(t - 60.0, -0.133204759);
        c.g = 288.122170 * pow(t - 60.0, -0.0755148492);
    }
    return clamp(c / 255.0, vec3f(0.0), vec3f(1.0));
}
