// The ribbons of comets.json: three strands of light, which join up from side to side. To draw it again:
//   mote render braid.wgsl --size 256x64 -o braid.png
@fragment
fn braid(@location(0) uv: vec2f) -> @location(0) vec4f {
    let y = 2.0 * uv.y - 1.0;
    var cover = 0.1 * smoothstep(1.0, 0.0, abs(y));
    for (var strand = 0.0; strand < 3.0; strand += 1.0) {
        let turn = 6.2831853 * (uv.x + strand / 3.0);
        let away = (y - 0.68 * sin(turn)) / (0.1 + 0.03 * cos(turn));
        cover += exp(-away * away) * (0.55 + 0.4 * cos(turn));
    }
    return vec4f(saturate(cover));
}
