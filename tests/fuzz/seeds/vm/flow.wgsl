fn g(p: ptr<function, u32>, k: i32) -> u32 {
    loop {
        if *p % 3 == 1 { return 2; } else if k > 2 && *p < 9 { continue; }
        continuing { *p >>= 1; break if *p == 0; }
    }
    return u32(k);
}
fn f() {
    var x = n.x;
    for (var i = 0; i < 4; i++) {
        switch g(&x, i) { case 0, 2 { out[i] += a.y; } default { break; } }
        while x < n.y % 9 { x++; }
    }
    n.z = x;
}
