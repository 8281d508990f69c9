// needs: compute/splat/view
@group(3) @binding(1) var<storage> splat_low: array<u32>;
@group(3) @binding(2) var<storage> splat_high: array<i32>;

@fragment
fn resolve(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = u32(position.y) * splat_view.width + u32(position.x);
    let word = splat_low[pixel];
    var sums = vec3i(splat_fields(word));
    if (word & 1u) != 0u {
        let high = vec3i(splat_high[pixel * 3u], splat_high[pixel * 3u + 1u],
                         splat_high[pixel * 3u + 2u]);
        let full = vec3i(i32(SPLAT_FULL));
        sums = select(min(sums + (high >> vec3u(1u)), full), full, (high & vec3i(1)) != vec3i(0));
    }
    var light = min(vec3f(sums) / splat_view.units, vec3f(60000.0)); // a half float holds it
    if splat_view.roll_off != 0u {
        light = 1.0 - exp(-light);
    }
    return vec4f(light, min(max(light.r, max(light.g, light.b)), 1.0));
}
