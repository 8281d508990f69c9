enable f16;
diagnostic(off, derivative_uniformity);
const N = (1 << 2) + max(3, 7 % 4) - i32(2.5e0) / -0x1;
const V = vec3u(1u, 2u, 3u).yz * array(1u, 2u)[1];
const_assert N > 1 && !(N == 0);
@id(3) override size: u32 = 8u;
alias Row = array<vec3<f16>, N>;
struct A { @align(32) @size(64) m: mat3x2f, r: Row, n: array<atomic<u32>, V.x> }
struct B { a: A, rest: array<A> }
@group(0) @binding(N) var<storage, read_write> b: B;
@group(1) @binding(0) var t: texture_storage_2d<rgba8unorm, write>;
/* a /* nested */ comment */
@compute @workgroup_size(size, 2) fn run(@builtin(local_invocation_index) i: u32) {
    loop { switch i { case 1u, default { break; } } continuing { break if i < 2u; } }
    for (var j = 0; j < N; j++) { b.a.m[0].x += 1.0; }
}
