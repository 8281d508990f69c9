// Oklab's lightness, chroma and hue in radians to linear RGB (Ottosson).
// needs: color/oklab_to_linear_srgb
fn oklch_to_linear_srgb(lch: vec3f) -> vec3f {
    return oklab_to_linear_srgb(vec3f(lch.x, lch.y * cos(lch.z), lch.y * sin(lch.z)));
}
