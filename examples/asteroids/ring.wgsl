// The shock wave of blast.json. To draw it again:
//   mote render ring.wgsl --size 128x128 -o ring.png
@fragment
fn ring(@location(0) uv: vec2f) -> @location(0) vec4f {
    let radius = length(uv * 2.0 - 1.0);
    return vec4f(pow(radius, 9.0) * (1.0 - smoothstep(0.93, 0.98, radius)));
}
