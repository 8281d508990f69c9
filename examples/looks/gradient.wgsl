// Each colour is a point that roams. They are blended by distance, in Oklab, on a warped plane.
@group(0) @binding(0) var<uniform> time: f32;
@group(0) @binding(1) var<uniform> resolution: vec2f;
@group(0) @binding(2) var<uniform> palette: array<vec4f, 8>; // The colours. @color
@group(0) @binding(3) var<uniform> speed: f32; // How fast they roam. @default 1 @range 0 10
@group(0) @binding(4) var<uniform> warp: f32;  // How far they fold. @default 1 @range 0 3
@group(0) @binding(5) var<uniform> grain: f32; // Like that of film. @default 0.15 @range 0 1

@fragment
fn gradient(@builtin(position) pixel: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    let t = 0.12 * speed * time + 2.0;
    // Half way between stretching with the canvas and keeping its shape.
    let shape = sqrt(resolution / sqrt(resolution.x * resolution.y));
    var p = (uv - 0.5) * shape;
    p += 0.22 * warp * vec2f(simplex3(vec3f(1.1 * p, 0.6 * t)), simplex3(vec3f(1.1 * p + 7.0, 0.6 * t)));
    p += 0.1 * warp * sin(5.0 * p.yx + vec2f(1.7, -1.3) * t);

    let count = palette_count();
    let points = select(count, 4u, count < 3u);
    var sum = vec4f();
    for (var i = 0u; i < points; i++) {
        let turn = 6.2832 * f32(i) / f32(points) + 0.5 * t;
        let centre = (0.4 * vec2f(cos(turn), sin(turn)) + 0.14 * sin(t * vec2f(1.3, 1.7) + 2.4 * f32(i))) * shape;
        var color = linear_srgb_to_oklab(srgb_to_linear(palette[i % count].rgb));
        color.x *= select(1.0, 0.72 + 0.13 * f32(i), count == 1u); // one colour has its shades
        sum += vec4f(color, 1.0) / pow(dot(p - centre, p - centre) + 0.045, 2.4);
    }
    let shown = linear_to_srgb(max(oklab_to_linear_srgb(sum.rgb / sum.a), vec3f()));
    return vec4f(shown + (hash12(pixel.xy) - 0.5) * (0.004 + 0.12 * grain), 1.0);
}
