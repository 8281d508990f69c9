// The field that an instance's programs share. Each cell holds the amounts that are in it, and a
// point belongs to the four or eight cells whose centres are nearest.

// What is named emitter_host is the CPU's. The GPU's is in particles/commons.
@group(0) @binding(1000) var<storage> emitter_host_cells: array<vec4f>;

fn emitter_host_cell(first: u32, cell: u32) -> vec4f {
    return emitter_host_cells[cell];
}

fn emitter_host_add(sum: u32, amount: f32) {}

// These have no loops, which would count as a program's.

fn emitter_host_add_row(ends: vec2u, part: f32, amount: f32) {
    emitter_host_add(ends.x, amount * (1.0 - part));
    emitter_host_add(ends.y, amount * part);
}

fn emitter_host_add_layer(first: u32, low: vec3u, high: vec3u, part: vec3f, amount: f32) {
    let ends = first + 4u * vec2u(low.x, high.x);
    emitter_host_add_row(ends + 4u * low.y, part.x, amount * (1.0 - part.y));
    emitter_host_add_row(ends + 4u * high.y, part.x, amount * part.y);
}

fn emitter_host_add_channel(channel: u32, low: vec3u, high: vec3u, part: vec3f, amount: f32) {
    if amount != 0.0 {
        emitter_host_add_layer(channel + 4u * low.z, low, high, part, amount * (1.0 - part.z));
        if part.z != 0.0 {
            emitter_host_add_layer(channel + 4u * high.z, low, high, part, amount * part.z);
        }
    }
}

fn emitter_host_deposit(first: u32, low: vec3u, high: vec3u, part: vec3f, amounts: vec4f) {
    emitter_host_add_channel(0u, low, high, part, amounts.x);
    emitter_host_add_channel(1u, low, high, part, amounts.y);
    emitter_host_add_channel(2u, low, high, part, amounts.z);
    emitter_host_add_channel(3u, low, high, part, amounts.w);
}

struct EmitterCorners {
    low: vec3u, // what each axis adds to a cell's number
    high: vec3u,
    part: vec3f,
    inside: bool,
}

fn emitter_corners(position: vec3f) -> EmitterCorners {
    let cells = emitter_inputs.cells;
    let size = vec3f(cells);
    let wraps = f32(emitter_inputs.wraps);
    let given = emitter_inputs.to_cells * vec4f(position, 1.0);
    let at = given - floor(given / size) * size * wraps;
    let below = floor(at - 0.5);
    let low = select(below, (size - 1.0) * wraps, below < vec3f());
    let high = select(below + 1.0, (size - 1.0) * (1.0 - wraps), below + 1.0 >= size);
    let strides = vec3u(1u, cells.x, cells.x * cells.y);
    return EmitterCorners(
        min(vec3u(vec3i(low)), cells - 1u) * strides,
        min(vec3u(vec3i(high)), cells - 1u) * strides,
        at - 0.5 - below,
        all((at >= vec3f(-wraps)) & (at <= size + wraps)),
    );
}

fn emitter_sample_row(at: EmitterCorners, row: u32) -> vec4f {
    let first = emitter_inputs.first_cell;
    return mix(emitter_host_cell(first, row + at.low.x), emitter_host_cell(first, row + at.high.x), at.part.x);
}

fn emitter_sample_layer(at: EmitterCorners, layer: u32) -> vec4f {
    return mix(emitter_sample_row(at, layer + at.low.y), emitter_sample_row(at, layer + at.high.y), at.part.y);
}

fn deposited(position: vec3f) -> vec4f {
    let at = emitter_corners(position);
    var amounts = emitter_sample_layer(at, at.low.z);
    if emitter_inputs.cells.z > 1u {
        amounts = mix(amounts, emitter_sample_layer(at, at.high.z), at.part.z);
    }
    return select(vec4f(), amounts * emitter_inputs.per_volume, at.inside);
}

fn deposit(position: vec3f, amounts: vec4f) {
    let at = emitter_corners(position);
    if at.inside {
        emitter_host_deposit(emitter_inputs.first_cell, at.low, at.high, at.part, amounts);
    }
}
