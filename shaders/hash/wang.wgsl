// An integer hash of shifts and multiplications (Wang).
fn wang(n: u32) -> u32 {
    var h = (n ^ 61u ^ (n >> 16u)) * 9u;
    h = (h ^ (h >> 4u)) * 0x27d4eb2du;
    return h ^ (h >> 15u);
}
