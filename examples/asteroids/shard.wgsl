// The rubble of blast.json: four chips of rock. To draw them again:
//   mote render hash/hash22 shard.wgsl --size 64x64 -o shard.png
@fragment
fn shard(@location(0) uv: vec2f) -> @location(0) vec4f {
    let kind = dot(floor(uv * 2.0), vec2f(1.0, 2.0));
    let p = fract(uv * 2.0) * 2.0 - 1.0;
    var edge = -1.0;
    var light = 0.0;
    for (var face = 0.0; face < 6.0; face += 1.0) {
        let chance = hash22(vec2f(kind, face) + 1.0);
        let angle = (face + 0.5 * chance.x) * 1.047;
        let beyond = dot(p, vec2f(cos(angle), sin(angle))) - 0.38 - 0.3 * chance.y;
        light = select(light, 0.6 - 0.32 * sin(angle + 0.6), beyond > edge);
        edge = max(edge, beyond);
    }
    let color = mix(vec3f(0.12, 0.1, 0.24), vec3f(0.8, 0.7, 0.72), light);
    return vec4f(color, 1.0) * saturate(0.5 - 12.0 * edge);
}
