// RGB to hue, saturation and lightness, all in 0 to 1 (Joblove and Greenberg).
// needs: color/rgb_to_hsv
fn rgb_to_hsl(c: vec3f) -> vec3f {
    let hsv = rgb_to_hsv(c);
    let chroma = hsv.y * hsv.z;
    let lightness = hsv.z - 0.5 * chroma;
    return vec3f(hsv.x, chroma / max(1.0 - abs(2.0 * lightness - 1.0), 1e-10), lightness);
}
