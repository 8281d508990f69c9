// One step of the PCG generator as an integer hash (O'Neill).
fn pcg(n: u32) -> u32 {
    let state = n * 747796405u + 2891336453u;
    let word = (state ^ (state >> ((state >> 28u) + 4u))) * 277803737u;
    return word ^ (word >> 22u);
}
