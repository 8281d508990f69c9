// The flipbook of blossom.json: a petal that tumbles, in 4 x 4 frames. To draw it again:
//   mote render petal.wgsl --size 256x256 -o petal.png
@fragment
fn petal(@location(0) uv: vec2f) -> @location(0) vec4f {
    let cell = floor(uv * 4.0);
    let turn = (cell.x + cell.y * 4.0) / 16.0 * 3.14159265;
    var p = fract(uv * 4.0) * 2.0 - 1.0;
    p.x = (p.x - 0.35 * sin(turn) * (p.y * p.y - 0.4)) / (0.25 + 0.75 * abs(cos(turn)));
    let body = length(vec2f(p.x / (0.56 - 0.24 * p.y), p.y / 0.88)) - 1.0;
    let notch = -0.66 - p.y - 1.3 * abs(p.x);
    let edge = max(body, notch);
    let cover = saturate(0.5 - edge / min(fwidth(edge), 0.3));
    let color = mix(vec3f(1.0, 0.95, 0.96), vec3f(0.98, 0.55, 0.68), smoothstep(-0.6, 0.9, p.y));
    return vec4f(color * (0.9 + 0.1 * cos(2.0 * turn + p.x)), 1.0) * cover;
}
