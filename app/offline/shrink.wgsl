// Averages each block of a supersampled picture.
@group(0) @binding(0) var large: texture_2d<f32>;

override factor = 2u;

@fragment
fn shrink(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let corner = vec2u(position.xy) * factor;
    var sum = vec4f();
    for (var i = 0u; i < factor * factor; i++) {
        sum += textureLoad(large, corner + vec2u(i % factor, i / factor), 0);
    }
    return sum / f32(factor * factor);
}
