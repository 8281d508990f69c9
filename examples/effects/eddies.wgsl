// A flow map of six eddies, for docs/fields.md. To draw it again:
//   mote render eddies.wgsl --size 96x64 -o eddies.png
@fragment
fn eddies(@location(0) uv: vec2f) -> @location(0) vec4f {
    let angle = uv * vec2f(3.0, 2.0) * radians(180.0);
    let flow = sin(angle) * cos(angle.yx);
    return vec4f((128.0 + 127.0 * flow) / 255.0, 0.0, 1.0);
}
