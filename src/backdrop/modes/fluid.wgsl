@group(1) @binding(0) var dye: texture_2d<f32>;
@group(1) @binding(1) var dye_sampler: sampler;
@group(1) @binding(2) var<uniform> odd_step: f32;

fn dye_at(uv: vec2f) -> vec4f {
    return textureSampleLevel(dye, dye_sampler, uv, 0.0);
}

@fragment
fn dye_fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
    let since_step = (odd_step + backdrop.step_fraction) / 60.0;
    let place = uv - dye_at(uv).zw * since_step / backdrop.size;
    // Four samples round the point smooth the texels away, and give the slope.
    let reach = 0.75 / vec2f(textureDimensions(dye));
    let a = dye_at(place - reach).xy;
    let b = dye_at(place + reach * vec2f(1.0, -1.0)).xy;
    let c = dye_at(place + reach * vec2f(-1.0, 1.0)).xy;
    let d = dye_at(place + reach).xy;
    let here = 0.25 * (a + b + c + d);
    let slope = vec2f(b.x + d.x - a.x - c.x, c.x + d.x - a.x - b.x) / (reach * backdrop.size) *
                sqrt(backdrop.size.x * backdrop.size.y) * 0.02;

    // Lit from the top left, as folds of silk.
    let sheen = dot(slope, vec2f(0.6, 0.8)) * inverseSqrt(1.0 + dot(slope, slope));
    let amount = smoothstep(0.25, 1.0, here.x);
    // Veils lie one over another, each brightest at its hem, and merge where they crowd.
    let veil = 6.0 * here.x;
    let crowding = fwidth(veil);
    let hem = exp(-4.0 * fract(veil)) * saturate(fract(veil) / (2.0 * crowding + 0.03));
    let veils = mix(hem, 0.25, saturate(3.0 * crowding)) * smoothstep(0.1, 0.5, here.x);
    let opacity = amount * (0.46 + 0.2 * sheen) + 0.26 * veils + 0.1 * sheen * sheen * saturate(2.0 * here.x);
    let color = backdrop_palette(here.y + 0.4 * (here.x - 0.6));
    return vec4f(color.rgb, 1.0) * color.a * saturate(opacity);
}
