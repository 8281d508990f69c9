// needs: backdrop/layers
// Every pixel under a texel counts, or thin lines would shimmer.
@fragment
fn shrink(@location(0) uv: vec2f) -> @location(0) vec4f {
    let taps = min(ceil(0.5 * look.texel / backdrop.pixel), 16.0);
    var sum = vec4f();
    for (var y = 0.5; y < taps; y += 1.0) {
        for (var x = 0.5; x < taps; x += 1.0) {
            sum += layers_at(uv + (vec2f(x, y) / taps - 0.5) * look.texel / backdrop.size);
        }
    }
    return sum / (taps * taps);
}

fn gaussian(uv: vec2f, axis: vec2f) -> vec4f {
    var sum = vec4f();
    for (var i = -7.0; i <= 7.0; i += 1.0) {
        sum += blurred_at(uv + 0.4 * i * look.blur * axis / backdrop.size) * exp(-0.08 * i * i);
    }
    return sum / 6.2506;
}

@fragment
fn across(@location(0) uv: vec2f) -> @location(0) vec4f {
    return gaussian(uv, vec2f(1.0, 0.0));
}

@fragment
fn down(@location(0) uv: vec2f) -> @location(0) vec4f {
    return gaussian(uv, vec2f(0.0, 1.0));
}
