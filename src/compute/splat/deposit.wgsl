// needs: compute/splat/view
@group(3) @binding(1) var<storage, read_write> splat_low: array<atomic<u32>>;
@group(3) @binding(2) var<storage, read_write> splat_high: array<atomic<i32>>;

// A sum passes through the top of its range before it can wrap, and is marked there for good.
fn splat_add_high(index: u32, amount: i32) {
    if amount != 0 && atomicAdd(&splat_high[index], amount * 2) > i32(SPLAT_FULL * 4u) {
        atomicOr(&splat_high[index], 1);
    }
}

// Rounds down. Anything outside 0 to 2^23, or not a number, gives 2^23 or more. It is cheaper than
// a conversion, which clamps: the last bits of a float of this size count ones.
fn splat_floor(values: vec3f) -> vec3u {
    return bitcast<vec3u>(floor(values) + 8388608.0) ^ vec3u(0x4b000000u);
}

// What is too large for its field spills into the next, and is put right as a carry is.
fn splat_word(units: vec3f) -> u32 {
    let whole = splat_floor(units);
    return (whole.r << 1u) + (whole.g << 11u) + (whole.b << 21u);
}

// Follows the add of `units` to a word that held `before`, and keeps what did not fit.
fn splat_carry(pixel: u32, before: u32, units: vec3f) {
    let whole = splat_floor(units);
    let word = splat_word(units);
    let after = before + word;
    let carries = (before ^ word ^ after) & ((1u << 11u) | (1u << 21u));
    if (carries != 0u) | (after < before) | ((whole.r | whole.g | whole.b) > 1023u) {
        if (before & 1u) == 0u {
            atomicOr(&splat_low[pixel], 1u);
        }
        // What each field should have gained, less what it did: this also undoes carries into it.
        let gain = vec3u(min(units, vec3f(f32(SPLAT_FULL / 2u))));
        let missing = vec3i(splat_fields(before) + gain) - vec3i(splat_fields(after));
        splat_add_high(pixel * 3u, missing.r);
        splat_add_high(pixel * 3u + 1u, missing.g);
        splat_add_high(pixel * 3u + 2u, missing.b);
    }
}

fn splat_add(pixel: u32, units: vec3f) {
    splat_carry(pixel, atomicAdd(&splat_low[pixel], splat_word(units)), units);
}

fn splat_add_light(pixel: u32, light: vec3f, rounding: f32) {
    var added = light;
    if splat_view.roll_off != 0u {
        added = -log(max(1.0 - added, vec3f(1e-4)));
    }
    let units = added * splat_view.units + rounding;
    if any(units >= vec3f(1.0)) {
        splat_add(pixel, units);
    }
}

// The commonest dot, of radius 1, reaches four pixels and needs no loop.
fn splat_four(position: vec2f, peak: vec3f, rounding: f32) {
    let corner = floor(position - 0.5);
    let x = corner.x + vec4f(0.0, 1.0, 0.0, 1.0);
    let y = corner.y + vec4f(0.0, 0.0, 1.0, 1.0);
    let dx = x + 0.5 - position.x;
    let dy = y + 0.5 - position.y;
    let inside = (min(x, y) >= vec4f()) & (x < splat_view.size.xxxx) & (y < splat_view.size.yyyy);
    let falloff = smoothstep(vec4f(0.4), vec4f(1.0), sqrt(dx * dx + dy * dy));
    let coverage = select(vec4f(), 1.0 - falloff, inside);
    let pixels = vec4u(vec4i(y) * i32(splat_view.width) + vec4i(x));
    splat_add_light(pixels.x, peak * coverage.x, rounding);
    splat_add_light(pixels.y, peak * coverage.y, rounding);
    splat_add_light(pixels.z, peak * coverage.z, rounding);
    splat_add_light(pixels.w, peak * coverage.w, rounding);
}

fn splat_peak(radius: f32, light: vec3f) -> vec3f {
    let thin = saturate(radius);
    return max(light, vec3f(0.0)) * (thin * thin);
}

fn splat_rounding(noise: u32) -> f32 {
    return f32(noise & 1023u) / 1024.0 + 1.0 / 2048.0;
}

struct SplatPoint {
    at: vec2u, // a pixel, which may be outside the sums
    units: vec3f,
}

// A dot in a crowd, with all its light in one pixel.
fn splat_point(position: vec2f, radius: f32, light: vec3f, noise: u32) -> SplatPoint {
    let r = clamp(radius, 1.0, 64.0);
    var at = position;
    if r > 1.0 {
        // A point of the disc that spreads as the dot does, less what a pixel spreads.
        let angle = f32((noise >> 10u) & 2047u) * (6.2831853 / 2048.0);
        let reach = 0.76 * sqrt((r * r - 1.0) * (f32(noise >> 21u) + 0.5) / 2048.0);
        at += reach * vec2f(cos(angle), sin(angle));
    }
    // Coverage sums to 0.508 pi r^2; under roll-off, -log(1 - x) adds about 0.4 x^2.
    // What follows from the radius alone is kept apart, so that a loop over dots works it out once.
    let thin = splat_peak(radius, vec3f(1.0)).x;
    let gain = thin * (1.596 * r * r) * splat_view.units;
    let bend = gain * thin * (0.4 * f32(splat_view.roll_off));
    let own = max(light, vec3f(0.0));
    return SplatPoint(splat_floor(vec3f(at, 0.0)).xy, own * (own * bend + gain) + splat_rounding(noise));
}

// A dot with its light in all the pixels that it covers.
fn splat_spread(position: vec2f, radius: f32, light: vec3f, noise: u32) {
    let r = clamp(radius, 1.0, 64.0);
    let peak = splat_peak(radius, light);
    let rounding = splat_rounding(noise);
    // The comparison also drops a position that is not a number.
    if !(all(position > vec2f(-r)) && all(position < splat_view.size + r)) {
        return;
    }
    if r == 1.0 {
        splat_four(position, peak, rounding);
        return;
    }
    let first = vec2i(max(ceil(position - r - 0.5), vec2f(0.0)));
    let last = vec2i(min(floor(position + r - 0.5), splat_view.size - 1.0));
    let span = clamp(last - first + 1, vec2i(0), vec2i(129));
    var at = first;
    for (var left = span.x * span.y; left > 0; left--) {
        let coverage = 1.0 - smoothstep(0.4, 1.0, distance(vec2f(at) + 0.5, position) / r);
        splat_add_light(u32(at.y) * splat_view.width + u32(at.x), peak * coverage, rounding);
        at = select(vec2i(at.x + 1, at.y), vec2i(first.x, at.y + 1), at.x == last.x);
    }
}

fn splat(position: vec2f, radius: f32, light: vec3f, noise: u32) {
    if clamp(radius, 1.0, 64.0) > splat_view.one_pixel_radius {
        splat_spread(position, radius, light, noise);
        return;
    }
    let point = splat_point(position, radius, light, noise);
    if all(point.at < vec2u(splat_view.size)) {
        splat_add(point.at.y * splat_view.width + point.at.x, point.units);
    }
}
