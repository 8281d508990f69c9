struct B { h: vec3f, r: array<vec2u> }
@group(1) @binding(0) var<storage> b: B;
@group(1) @binding(1) var t: texture_2d<f32>;
@group(1) @binding(2) var s: sampler;
@group(1) @binding(3) var<uniform> u: mat4x4f;
fn f() {
    out = textureSampleLevel(t, s, a.xy, 0, vec2(1)) + textureGather(1, t, s, b.h.xy) * u;
    out += pow(sin(a), exp2(a)) + select(frexp(a).fract, mix(a, out, 0.5), a < out);
    n.x = pack2x16float(a.zw) + b.r[n.y].x / arrayLength(&b.r) + extractBits(n.z, 3, n.w);
    a = unpack4x8snorm(n.y) * determinant(transpose(u)) + textureLoad(t, n.xy, 0);
    a.x = dot(cross(b.h, a.xyz), refract(b.h, a.wzy, clamp(a.x, 0, 1))) % atan2(a.y, 1);
}
