alias V = vec2<f32>;
struct S { m: mat2x3f, v: array<V, 2>, b: bool }
const T = array(1, 2, 3.5, 4, 5);
const C = S(mat2x3f(), array(V(1), vec2(2, 3)), true);
override k = 2u;
var<private> s = C;
fn f() {
    const w = 1 << 2;
    var t: array<i32, w>;
    let p = &s.v[n.x];
    (*p).y = T[n.y] * f32(k);
    t[n.z] -= bitcast<i32>(a.x);
    const_assert w > 1;
    out = vec4(s.m * C.v[1] + a.zyx, f32(t[1]) / s.v[0].y);
    _ = !s.b;
}
