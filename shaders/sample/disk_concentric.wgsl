// The unit square to the unit disc, evenly and with little distortion (Shirley and Chiu).
fn disk_concentric(rnd: vec2f) -> vec2f {
    let p = 2.0 * rnd - 1.0;
    let is_wide = abs(p.x) > abs(p.y);
    let q = select(p.yx, p, is_wide);
    let angle = 0.785398163 * q.y / select(q.x, 1.0, q.x == 0.0);
    let on_disk = q.x * vec2f(cos(angle), sin(angle));
    return select(on_disk.yx, on_disk, is_wide);
}
