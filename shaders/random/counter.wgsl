// Random bits from (seed, id, step, purpose), the same as mote/random.h gives (Wellons's mixer).
fn random_mix(value: u32) -> u32 {
    var x = (value ^ (value >> 16u)) * 0x7feb352du;
    x = (x ^ (x >> 15u)) * 0x846ca68bu;
    return x ^ (x >> 16u);
}

// What all particles share.
fn random_key(seed: u32, step: u32, purpose: u32) -> u32 {
    return random_mix(random_mix(random_mix(seed + 0x9e3779b9u) + step) + purpose);
}

fn random_keyed(key: u32, id: u32) -> u32 {
    return random_mix(random_mix(id) + key);
}

fn random_bits(seed: u32, id: u32, step: u32, purpose: u32) -> u32 {
    return random_keyed(random_key(seed, step, purpose), id);
}

// The top 24 bits as a number in [0, 1).
fn random_unit(bits: u32) -> f32 {
    return f32(bits >> 8u) * (1.0 / 16777216.0);
}
