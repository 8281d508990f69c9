// Hue, saturation and value to RGB, all in 0 to 1 (Smith).
fn hsv_to_rgb(hsv: vec3f) -> vec3f {
    let hue = clamp(abs(6.0 * fract(hsv.x - vec3f(0.0, 1.0, 2.0) / 3.0) - 3.0) - 1.0, vec3f(0.0),
                    vec3f(1.0));
    return hsv.z * mix(vec3f(1.0), hue, hsv.y);
}
