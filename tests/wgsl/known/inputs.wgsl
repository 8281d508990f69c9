// What the checks in this folder may use. Each runs in many invocations, with different inputs.
const PI = 3.14159265;
const O = vec3f(0);
const X = vec3f(1, 0, 0);
const Y = vec3f(0, 1, 0);
const Z = vec3f(0, 0, 1);

var<private> i: u32;     // the invocation
var<private> t: f32;     // in 0 to 1
var<private> uv: vec2f;  // likewise
var<private> rgb: vec3f; // likewise
var<private> p: vec3f;   // in -2 to 2
var<private> n: vec3f;   // of length 1
var<private> m: vec3f;   // likewise
var<private> cell: vec3f; // whole numbers, different in each invocation

fn choose_inputs(index: u32) -> RandomStream {
    var s = random_stream(1, index, 0);
    i = index;
    t = random_f32(&s);
    uv = vec2f(random_f32(&s), random_f32(&s));
    rgb = vec3f(random_f32(&s), random_f32(&s), random_f32(&s));
    p = 4 * vec3f(random_f32(&s), random_f32(&s), random_f32(&s)) - 2;
    n = random_on_sphere(&s);
    m = random_on_sphere(&s);
    cell = vec3f(vec3u(i % 64, i / 64, i % 7)) - 20;
    return s;
}

fn square(x: f32) -> f32 {
    return x * x;
}

fn point(matrix: mat4x4f, at: vec3f) -> vec3f {
    let moved = matrix * vec4f(at, 1);
    return moved.xyz / moved.w;
}

fn within(x: f32, low: f32, high: f32) -> bool {
    return x >= low && x <= high;
}

// Central differences, along `axis`.
const H = 0.002;

fn curl2_slope(axis: vec3f) -> vec2f {
    return (curl2(p.xy + H * axis.xy) - curl2(p.xy - H * axis.xy)) / (2 * H);
}

fn curl3_slope(axis: vec3f) -> vec3f {
    return (curl3(p + H * axis) - curl3(p - H * axis)) / (2 * H);
}
