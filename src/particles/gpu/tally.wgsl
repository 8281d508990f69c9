// needs: particles/gpu/table_shared particles/gpu/state particles/gpu/wide
// Counts emitters' particles for the host. A job's first detail is its place among the counts.

// The particles alive, the slots in use, and the births dropped since the last count.
@group(0) @binding(6) var<storage, read_write> counts: array<vec4u>;

@compute @workgroup_size(64)
fn tally(@builtin(global_invocation_id) id: vec3u) {
    let work = emitter_work();
    if item_index(id) >= work.job_count {
        return;
    }
    let job = emitter_table[work.first_job + item_index(id)];
    let seat = emitter_seat_at(job.y);
    var dropped = vec2u();
    if emitter_has(seat, EMITTER_COUNTED) {
        let all = emitter_wide(seat.counters + EMITTER_DROPPED);
        dropped = wide_difference(all, emitter_wide(seat.counters + EMITTER_REPORTED));
        emitter_set_wide(seat.counters + EMITTER_REPORTED, all);
    }
    counts[job.z] = vec4u(
        emitter_marked_before(work, seat, emitter_alive_kind(seat), seat.known),
        emitter_marked_before(work, seat, EMITTER_IN_USE, seat.known),
        dropped,
    );
}
