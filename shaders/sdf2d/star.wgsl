// The signed distance to a star of n points, one at r up y; m from 2 (a polygon) to n (thin) (Quilez).
// needs: sdf2d/segment
fn star(p: vec2f, r: f32, n: u32, m: f32) -> f32 {
    // Fold the point into the half wedge between a tip, on the x axis, and the next notch.
    let wedge = 3.14159265 / f32(max(n, 2u));
    let turn = atan2(p.x, select(p.y, 1.0, all(p == vec2f(0.0))));
    let angle = abs(turn - 2.0 * wedge * round(turn / (2.0 * wedge)));
    let q = length(p) * vec2f(cos(angle), sin(angle));
    let spread = 3.14159265 / m - wedge; // half the angle of a tip
    let tip = vec2f(r, 0.0);
    let notch = r * sin(spread) / sin(spread + wedge) * vec2f(cos(wedge), sin(wedge));
    let outward = vec2f(notch.y, r - notch.x);
    return sign(dot(q - tip, outward)) * segment(q, tip, notch);
}
