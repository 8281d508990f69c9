// needs: particles/gpu/table
// The table of one large emitter: a uniform, with each line in a place that the compiler knows.
// After line 0 come its work and its row. Whoever joins it gives its length.

const EMITTER_ALONE = true;

@group(0) @binding(4) var<uniform> emitter_table: array<vec4u, EMITTER_TABLE_LINES>;

fn emitter_work_line() -> u32 {
    return 1u;
}

fn emitter_job(work: EmitterWork, item: u32) -> EmitterJob {
    return EmitterJob(0u, 1u + EMITTER_WORK_LINES, vec2u(), 0u);
}
