// The smoke and fire of explosion.json: four billows, lit from above. To draw them again:
//   mote render noise/fbm2 noise/worley2 puff.wgsl --size 256x256 -o puff.png
fn height(p: vec2f, cell: vec2f) -> f32 {
    let at = p + 17.0 * cell + 3.0;
    let lumps = worley2(2.1 * at + 0.9 * fbm2(3.0 * at, 3)).x;
    return 0.95 - 1.2 * dot(p, p) - 0.55 * lumps * lumps + 0.6 * (fbm2(4.0 * at, 4) - 0.5);
}

@fragment
fn puff(@location(0) uv: vec2f) -> @location(0) vec4f {
    let cell = floor(uv * 2.0);
    let p = fract(uv * 2.0) * 2.0 - 1.0;
    let here = height(p, cell);
    let cover = smoothstep(0.0, 0.85, here) * (1.0 - smoothstep(0.75, 0.98, length(p)));
    let light = 0.76 + 0.75 * (here - height(p - vec2f(0.03, 0.1), cell));
    return vec4f(vec3f(saturate(light)), 1.0) * cover;
}
