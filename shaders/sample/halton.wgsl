// Term i of the sequence that mirrors i's digits in a base of 2 or more (Halton).
fn halton(i: u32, base: u32) -> f32 {
    let radix = max(base, 2u);
    var place = 1.0;
    var sum = 0.0;
    for (var rest = i; rest > 0u; rest /= radix) {
        place /= f32(radix);
        sum += place * f32(rest % radix);
    }
    return min(sum, 0.99999994);
}
