// needs: noise/gradient3
// Stam's stable fluids (1999) with the vorticity confinement of Fedkiw, Stam and Jensen (2001).
// The grid is staggered: a cell holds the flow through its left and top faces, 0 at the walls.
struct Fluid {
    steps: u32,
    velocity: array<vec2f, 4096>,
    moved: array<vec2f, 4096>,
    pressure: array<f32, 4096>,
}

@group(1) @binding(0) var<storage, read_write> fluid: Fluid;
@group(1) @binding(1) var dye: texture_2d<f32>;
@group(1) @binding(2) var dye_sampler: sampler;
@group(1) @binding(3) var next_dye: texture_storage_2d<rgba16float, write>;

const SIDE = 64;
const DT = 1.0 / 30.0;

fn index_of(cell: vec2i) -> i32 {
    let inside = clamp(cell, vec2i(0), vec2i(SIDE - 1));
    return inside.y * SIDE + inside.x;
}

fn faces(cell: vec2i) -> vec2f {
    return select(fluid.velocity[index_of(cell)], vec2f(), cell >= vec2i(SIDE));
}

fn blend_faces(place: vec2f) -> vec2f {
    let cell = vec2i(floor(place));
    let t = fract(place);
    return mix(mix(faces(cell), faces(cell + vec2i(1, 0)), t.x),
               mix(faces(cell + vec2i(0, 1)), faces(cell + 1), t.x), t.y);
}

fn flow_at(point: vec2f) -> vec2f {
    let place = point / backdrop.size * f32(SIDE);
    return vec2f(blend_faces(place - vec2f(0.0, 0.5)).x, blend_faces(place - vec2f(0.5, 0.0)).y);
}

fn drifting_noise(point: vec2f, layer: f32) -> f32 {
    let scale = 0.6 * sqrt(backdrop.size.x * backdrop.size.y);
    // Back and forth, so that floats stay fine however long it runs.
    let time = abs(f32(fluid.steps % 200000u) - 1e5) * DT * 0.04;
    return gradient3(vec3f(point / scale + layer + f32(backdrop.seed % 997u) * 1.37, time + layer));
}

fn stream(point: vec2f) -> f32 {
    let wall = tanh(min(6.0 * min(point, backdrop.size - point) / backdrop.size, vec2f(9.0)));
    return (drifting_noise(point, 0.3) + 0.45 * drifting_noise(2.3 * point, 7.7)) * wall.x * wall.y;
}

// The flow that the fluid stirs itself toward, at about unit speed.
fn stirring(point: vec2f) -> vec2f {
    let reach = 0.01 * sqrt(backdrop.size.x * backdrop.size.y);
    let here = stream(point);
    return 60.0 * vec2f(stream(point + vec2f(0.0, reach)) - here, here - stream(point + vec2f(reach, 0.0)));
}

// The dye that seeps in: how much, and its place in the palette.
fn fresh_dye(point: vec2f) -> vec2f {
    let diagonal = (point.x + point.y) / (backdrop.size.x + backdrop.size.y);
    return vec2f(0.55 + 1.3 * drifting_noise(1.9 * point, 21.4), 1.25 * diagonal - 0.2);
}

fn near(point: vec2f, centre: vec2f, radius: f32) -> f32 {
    let closeness = saturate(1.0 - distance(point, centre) / max(radius, 1e-3));
    return closeness * closeness;
}

fn spin(cell: vec2i) -> f32 {
    let here = faces(cell);
    return (here.y - faces(cell - vec2i(1, 0)).y) / backdrop.size.x -
           (here.x - faces(cell - vec2i(0, 1)).x) / backdrop.size.y;
}

fn move_face(point: vec2f) -> vec2f {
    var flow = flow_at(point - DT * flow_at(point));
    flow += (stirring(point) * 2.0 * backdrop.speed - flow) * select(0.35 * DT, 1.0, fluid.steps == 0u);
    let dragged = near(point, backdrop.pointer, backdrop.pointer_radius);
    flow += backdrop.pointer_velocity * dragged * dragged * 6.0 * DT;
    let clicked = near(point, backdrop.click, backdrop.click_radius) * exp(-6.0 * backdrop.click_age);
    return flow + (point - backdrop.click).yx * vec2f(-90.0, 90.0) * clicked * DT;
}

@compute @workgroup_size(8, 8)
fn advect(@builtin(global_invocation_id) id: vec3u) {
    let cell = vec2i(id.xy);
    let spacing = backdrop.size / f32(SIDE);
    var flow = vec2f(move_face((vec2f(cell) + vec2f(0.0, 0.5)) * spacing).x,
                     move_face((vec2f(cell) + vec2f(0.5, 0.0)) * spacing).y);
    let toward = vec2f(abs(spin(cell + vec2i(1, 0))) - abs(spin(cell - vec2i(1, 0))),
                       abs(spin(cell + vec2i(0, 1))) - abs(spin(cell - vec2i(0, 1)))) / spacing;
    flow += toward.yx * vec2f(1.0, -1.0) / (length(toward) + 1e-9) * spin(cell) *
            sqrt(backdrop.size.x * backdrop.size.y) * 0.15 * DT;
    fluid.moved[index_of(cell)] = select(clamp(flow, vec2f(-2e3), vec2f(2e3)), vec2f(), cell == vec2i(0));
}

var<workgroup> pressure: array<f32, 4096>;

// One of a thread's 16 cells: eight red, then eight black.
fn own_cell(thread: i32, turn: i32) -> vec2i {
    let y = turn % 8 * 8 + thread / 32;
    return vec2i(thread % 32 * 2 + (y + turn / 8) % 2, y);
}

// The whole grid fits in one workgroup's memory, so all the sweeps of red-black over-relaxation
// take one dispatch. They start from the last step's pressure.
@compute @workgroup_size(256)
fn project(@builtin(local_invocation_index) local: u32) {
    let thread = i32(local);
    let inverse = f32(SIDE) / backdrop.size;
    let weight = inverse * inverse;
    var divergence: array<f32, 16>;
    for (var turn = 0; turn < 16; turn++) {
        let cell = own_cell(thread, turn);
        let i = index_of(cell);
        let far = vec2f(fluid.moved[index_of(cell + vec2i(1, 0))].x, fluid.moved[index_of(cell + vec2i(0, 1))].y);
        divergence[turn] = dot(select(far, vec2f(), cell == vec2i(SIDE - 1)) - fluid.moved[i], inverse);
        pressure[i] = fluid.pressure[i];
    }
    for (var sweep = 0; sweep < 60; sweep++) {
        workgroupBarrier();
        for (var k = 0; k < 8; k++) {
            let turn = sweep % 2 * 8 + k;
            let cell = own_cell(thread, turn);
            let around = vec2f(pressure[index_of(cell - vec2i(1, 0))] + pressure[index_of(cell + vec2i(1, 0))],
                               pressure[index_of(cell - vec2i(0, 1))] + pressure[index_of(cell + vec2i(0, 1))]);
            let balanced = (dot(around, weight) - divergence[turn]) / (2.0 * (weight.x + weight.y));
            pressure[index_of(cell)] = mix(pressure[index_of(cell)], balanced, 1.75);
        }
    }
    workgroupBarrier();
    for (var turn = 0; turn < 16; turn++) {
        let cell = own_cell(thread, turn);
        let i = index_of(cell);
        let before = vec2f(pressure[index_of(cell - vec2i(1, 0))], pressure[index_of(cell - vec2i(0, 1))]);
        fluid.velocity[i] = fluid.moved[i] - (pressure[i] - before) * inverse;
        fluid.pressure[i] = 0.9 * (pressure[i] - pressure[0]);
    }
    if thread == 0 {
        fluid.steps++;
    }
}

// Catmull-Rom interpolation from five bilinear samples, which keeps filaments sharp.
fn sharp_dye(uv: vec2f) -> vec2f {
    let size = vec2f(textureDimensions(dye));
    let centre = floor(uv * size - 0.5) + 0.5;
    let t = uv * size - centre;
    let before = -0.5 * t * (1.0 - t) * (1.0 - t);
    let after = -0.5 * t * t * (1.0 - t);
    let inner = 1.0 - before - after;
    let middle = centre + t * (0.5 + t * (2.0 - 1.5 * t)) / inner;
    var taps = array(vec3f(middle, inner.x * inner.y),
                     vec3f(centre.x - 1.0, middle.y, before.x * inner.y),
                     vec3f(centre.x + 2.0, middle.y, after.x * inner.y),
                     vec3f(middle.x, centre.y - 1.0, before.y * inner.x),
                     vec3f(middle.x, centre.y + 2.0, after.y * inner.x));
    var sum = vec3f();
    for (var i = 0; i < 5; i++) {
        sum += vec3f(textureSampleLevel(dye, dye_sampler, taps[i].xy / size, 0.0).xy, 1.0) * taps[i].z;
    }
    return sum.xy / sum.z;
}

// A texel also holds its flow, by which the picture is moved on between steps.
@compute @workgroup_size(8, 8)
fn carry_dye(@builtin(global_invocation_id) id: vec3u) {
    let point = (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(next_dye)) * backdrop.size;
    let flow = flow_at(point);
    var carried = mix(sharp_dye((point - DT * flow) / backdrop.size), fresh_dye(point), 0.07 * DT);
    let stirred = min(length(backdrop.pointer_velocity) * 0.004, 3.0);
    carried.x += DT * (near(point, backdrop.pointer, 0.4 * backdrop.pointer_radius) * stirred +
                       near(point, backdrop.click, backdrop.click_radius) * 5.0 * exp(-6.0 * backdrop.click_age));
    // Some drivers store halves by cutting them short, which would drain the dye.
    let grain = select(vec2f(2048.0), vec2f(1024.0), abs(carried) > vec2f(1.0));
    textureStore(next_dye, id.xy, vec4f(clamp(round(carried * grain) / grain, vec2f(-0.5), vec2f(1.5)), flow));
}

// As if it had been flowing for a while, so that the first frame is a whole picture.
@compute @workgroup_size(8, 8)
fn seed_dye(@builtin(global_invocation_id) id: vec3u) {
    var point = (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(next_dye)) * backdrop.size;
    let stride = 0.02 * sqrt(backdrop.size.x * backdrop.size.y);
    for (var i = 0; i < 20; i++) {
        point -= stride * stirring(point);
    }
    textureStore(next_dye, id.xy, vec4f(fresh_dye(point), 0.0, 0.0));
}
