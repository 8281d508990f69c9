// needs: particles/gpu/table
// A table of any length, for many emitters.

const EMITTER_ALONE = false;

@group(0) @binding(4) var<storage, read> emitter_table: array<vec4u>;

fn emitter_work_line() -> u32 {
    return emitter_table[0].x + EMITTER_WORK_LINES * emitter_call.work;
}

// The last that starts at or before an item.
fn emitter_job(work: EmitterWork, item: u32) -> EmitterJob {
    var low = 0u;
    var count = work.job_count;
    while count > 1u {
        let half = count / 2u;
        low += select(0u, half, emitter_table[work.first_job + low + half].x <= item);
        count -= half;
    }
    let job = emitter_table[work.first_job + low];
    return EmitterJob(job.x, job.y, job.zw, low);
}
