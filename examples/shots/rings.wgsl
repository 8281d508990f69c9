@group(0) @binding(0) var<uniform> time: f32;         // iTime
@group(0) @binding(1) var<uniform> resolution: vec2f; // iResolution.xy
@group(0) @binding(2) var<uniform> petals: f32;       // How many. @default 6 @range 1 20

// void mainImage(out vec4 fragColor, in vec2 fragCoord) {
@fragment fn image(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let coord = vec2f(pixel.x, resolution.y - pixel.y);
    // vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    let p = (2.0 * coord - resolution) / resolution.y;
    // vec3 color = vec3(0);
    var color = vec3f(0);
    // for (float i = 1.0; i < 15.0; i++) {
    for (var i = 1.0; i < 15.0; i += 1.0) {
        // float wave = sin(6.0 * atan(p.y, p.x) + 0.7 * i + iTime);
        let wave = sin(petals * atan2(p.y, p.x) + 0.7 * i + time);
        // float away = abs(length(p) - 0.009 * i * (i + 3.0) * (1.0 + 0.12 * wave));
        let away = abs(length(p) - 0.009 * i * (i + 3.0) * (1.0 + 0.12 * wave));
        // color += (0.55 + 0.45 * cos(0.35 * i + vec3(0, 1.6, 3.6))) * 0.005 / (away + 0.003);
        color += (0.55 + 0.45 * cos(0.35 * i + vec3f(0, 1.6, 3.6))) * 0.005 / (away + 0.003);
    }
    // fragColor = vec4(color, 1);
    return vec4f(color, 1);
}
