// Ends in three bounces, each a quarter as high as the last (Penner).
fn out_bounce(t: f32) -> f32 {
    let x = 2.75 * t;
    var top = vec2f(2.625, 0.984375); // of the parabola that x is on
    if x < 1.0 {
        top = vec2f(0.0, 0.0);
    } else if x < 2.0 {
        top = vec2f(1.5, 0.75);
    } else if x < 2.5 {
        top = vec2f(2.25, 0.9375);
    }
    return (x - top.x) * (x - top.x) + top.y;
}
