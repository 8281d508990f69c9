// needs: compute/item_index
// Reads the table that table.h describes. table_shared.wgsl or table_alone.wgsl is joined with it.

struct EmitterCall {
    work: u32,
    detail: f32,
}

@group(0) @binding(5) var<uniform> emitter_call: EmitterCall;

// A dispatch or a draw.
struct EmitterWork {
    first_job: u32,
    job_count: u32,
    items: u32,
    pages: u32, // of the store
    kinds: u32, // of marks in its ledger
    ledger: u32,
    details: vec2u,
    more: vec4u,
}

// A share of one: the items from `start` to the next job's.
struct EmitterJob {
    start: u32,
    row: u32,
    details: vec2u,
    number: u32,
}

const EMITTER_WORK_LINES = 3u;

fn emitter_floats(line: u32) -> vec4f {
    return bitcast<vec4f>(emitter_table[line]);
}

fn emitter_transform(line: u32) -> mat4x3f {
    let a = emitter_floats(line);
    let b = emitter_floats(line + 1u);
    let c = emitter_floats(line + 2u);
    return mat4x3f(a.xyz, vec3f(a.w, b.xy), vec3f(b.zw, c.x), c.yzw);
}

fn emitter_work() -> EmitterWork {
    let line = emitter_work_line();
    let a = emitter_table[line];
    let b = emitter_table[line + 1u];
    return EmitterWork(a.x, a.y, a.z, a.w, b.x, b.y, b.zw, emitter_table[line + 2u]);
}
