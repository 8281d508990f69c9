// A seeded stream of random numbers, and the usual distributions drawn from it.
// needs: random/counter sample/sphere_uniform geom/tbn_from_normal
struct RandomStream {
    key: u32,
    drawn: u32,
}

// Use as: var stream = random_stream(seed, id, step); let x = random_f32(&stream);
fn random_stream(seed: u32, id: u32, step: u32) -> RandomStream {
    return RandomStream(random_bits(seed, id, step, 0xffffffffu), 0u);
}

fn random_u32(stream: ptr<function, RandomStream>) -> u32 {
    (*stream).drawn++;
    return random_keyed((*stream).key, (*stream).drawn);
}

// In [0, 1).
fn random_f32(stream: ptr<function, RandomStream>) -> f32 {
    return random_unit(random_u32(stream));
}

fn random_range(stream: ptr<function, RandomStream>, low: f32, high: f32) -> f32 {
    return low + (high - low) * random_f32(stream);
}

// From `low` to `high`, both included.
fn random_int(stream: ptr<function, RandomStream>, low: i32, high: i32) -> i32 {
    let count = bitcast<u32>(high - low) + 1u;
    let bits = random_u32(stream);
    return low + bitcast<i32>(select(bits % count, bits, count == 0u));
}

fn random_chance(stream: ptr<function, RandomStream>, probability: f32) -> bool {
    return random_f32(stream) < probability;
}

fn random_exponential(stream: ptr<function, RandomStream>, rate: f32) -> f32 {
    return max(-log(1.0 - random_f32(stream)), 0.0) / rate;
}

// Box and Muller's method.
fn random_normal(stream: ptr<function, RandomStream>, mean: f32, deviation: f32) -> f32 {
    let radius = sqrt(random_exponential(stream, 0.5));
    return mean + deviation * radius * random_on_circle(stream).x;
}

// Counts arrivals in unit time; past a mean of 64, the normal distribution stands in.
fn random_poisson(stream: ptr<function, RandomStream>, mean: f32) -> u32 {
    if mean > 64.0 {
        return u32(max(round(random_normal(stream, mean, sqrt(mean))), 0.0));
    }
    var count = 0u;
    for (var t = random_exponential(stream, 1.0); t < mean; t += random_exponential(stream, 1.0)) {
        count++;
    }
    return count;
}

fn random_on_circle(stream: ptr<function, RandomStream>) -> vec2f {
    let angle = random_range(stream, -3.14159265, 3.14159265);
    return vec2f(cos(angle), sin(angle));
}

fn random_in_disk(stream: ptr<function, RandomStream>) -> vec2f {
    return sqrt(random_f32(stream)) * random_on_circle(stream);
}

fn random_on_sphere(stream: ptr<function, RandomStream>) -> vec3f {
    return sphere_uniform(vec2f(random_f32(stream), random_f32(stream)));
}

fn random_in_ball(stream: ptr<function, RandomStream>) -> vec3f {
    return pow(1.0 - random_f32(stream), 1.0 / 3.0) * random_on_sphere(stream);
}

// A unit vector within `angle` radians of the unit vector `axis`.
fn random_in_cone(stream: ptr<function, RandomStream>, axis: vec3f, angle: f32) -> vec3f {
    let share = 0.5 - 0.5 * cos(angle); // of the sphere
    let rnd = vec2f(share * random_f32(stream), random_f32(stream));
    return tbn_from_normal(axis) * sphere_uniform(rnd);
}
