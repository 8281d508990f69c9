// The Cividis colour map (Nuñez, Anderton and Renslow) for t in 0 to 1, as a fitted polynomial.
fn cividis(t: f32) -> vec3f {
    let x = 2.0 * clamp(t, 0.0, 1.0) - 1.0;
    var c = vec3f(-0.03139, 0.01475, 0.00282);
    c = c * x + vec3f(0.03115, -0.00094, -0.00104);
    c = c * x + vec3f(-0.30714, -0.02902, 0.29801);
    c = c * x + vec3f(0.03375, 0.00234, -0.10515);
    c = c * x + vec3f(0.42383, 0.03426, -0.42453);
    c = c * x + vec3f(-0.06712, 0.03591, -0.05674);
    c = c * x + vec3f(0.41044, 0.37591, 0.10015);
    c = c * x + vec3f(0.49883, 0.48446, 0.45725);
    return clamp(c, vec3f(0.0), vec3f(1.0));
}
