// Hue, saturation and lightness to RGB, all in 0 to 1 (Joblove and Greenberg).
fn hsl_to_rgb(hsl: vec3f) -> vec3f {
    let hue = clamp(abs(6.0 * fract(hsl.x - vec3f(0.0, 1.0, 2.0) / 3.0) - 3.0) - 1.0, vec3f(0.0),
                    vec3f(1.0));
    let chroma = hsl.y * (1.0 - abs(2.0 * hsl.z - 1.0));
    return hsl.z + chroma * (hue - 0.5);
}
