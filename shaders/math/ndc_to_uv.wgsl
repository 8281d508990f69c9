// Clip-space xy to a uv that runs from 0 at the top left to 1.
fn ndc_to_uv(ndc: vec2f) -> vec2f {
    return 0.5 + ndc * vec2f(0.5, -0.5);
}
