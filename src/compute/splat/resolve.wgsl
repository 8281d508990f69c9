// needs: compute/splat/view
// Turns the sums into colour, over the pass's viewport.
struct Placement {
    origin: vec2f, // of the viewport
    scale: vec2f,  // the sums' pixels in one of the target's
}

@group(0) @binding(0) var<uniform> placement: Placement;
@group(3) @binding(1) var<storage> splat_low: array<u32>;
@group(3) @binding(2) var<storage> splat_high: array<i32>;

// Along each axis. Past this, pixels are skipped, so that a tiny viewport cannot stall the device.
const MOST_TAPS = 64.0;

fn sums_at(at: vec2u) -> vec3f {
    let pixel = at.y * splat_view.width + at.x;
    let word = splat_low[pixel];
    var sums = vec3i(splat_fields(word));
    if (word & 1u) != 0u {
        let high = vec3i(splat_high[pixel * 3u], splat_high[pixel * 3u + 1u],
                         splat_high[pixel * 3u + 2u]);
        let full = vec3i(i32(SPLAT_FULL));
        sums = select(min(sums + (high >> vec3u(1u)), full), full, (high & vec3i(1)) != vec3i(0));
    }
    return vec3f(sums);
}

fn color_of(sums: vec3f) -> vec4f {
    var light = min(sums / splat_view.units, vec3f(60000.0)); // a half float holds it
    if splat_view.roll_off != 0u {
        light = 1.0 - exp(-light);
    }
    return vec4f(light, min(max(light.r, max(light.g, light.b)), 1.0));
}

@fragment
fn resolve(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = vec2u(position.xy - placement.origin);
    if splat_low[at.y * splat_view.width + at.x] == 0u {
        discard;
    }
    return color_of(sums_at(at));
}

// The mean of the colours under a pixel, each weighted by the area that it shares with it.
@fragment
fn resolve_scaled(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let corner = (position.xy - 0.5 - placement.origin) * placement.scale;
    let low = max(corner, vec2f());
    let high = min(corner + placement.scale, splat_view.size);
    let stride = max(ceil((high - low) / MOST_TAPS), vec2f(1.0));
    var color = vec4f();
    for (var y = floor(low.y); y < high.y; y += stride.y) {
        for (var x = floor(low.x); x < high.x; x += stride.x) {
            let overlap = min(vec2f(x, y) + stride, high) - max(vec2f(x, y), low);
            color += color_of(sums_at(vec2u(vec2f(x, y)))) * (overlap.x * overlap.y);
        }
    }
    return color / max((high.x - low.x) * (high.y - low.y), 1e-20);
}
