// Whoever joins it declares `sorted_keys`, an array<u32>.

// How many of the first `count` keys are less than that one. Counting each cell instead would take a
// clear, atomics and a scan.
fn keys_below(key: u32, count: u32) -> u32 {
    var low = 0u;
    var left = count;
    while left > 0u {
        let half = left / 2u;
        let below = sorted_keys[low + half] < key;
        low += select(0u, half + 1u, below);
        left = select(half, left - half - 1u, below);
    }
    return low;
}
