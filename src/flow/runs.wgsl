// needs: flow/move compute/splat/window
// The kernels of a crowd. A workgroup takes a run of particles that the sort has kept close
// together, and sums their dots in a window. They are bound by arithmetic, not by memory.
const RUN_TURNS = 32u; // pairs for each thread
const RUN_PAIRS = RUN_TURNS * SPLAT_THREADS;

// Where a particle will be drawn, unless it respawns.
fn expected_centre(p: Particle, moving: bool) -> vec2f {
    let stride = direction(p) * select(0.0, settings.speed / 60.0, moving);
    return particle_dot(p, 0.0).centre + stride * vec2f(0.5, -0.5) * splat_view.size;
}

fn splat_particle(p: Particle, exposure: f32, name: u32) {
    let spot = particle_dot(p, exposure);
    splat_in_window(spot.centre, dot_radius(), spot.light, luck_of(name));
}

fn pair_before(index: u32, end: u32) -> vec4u {
    if index < end {
        return pairs[index];
    }
    return vec4u();
}

fn sweep_run(run: u32, thread: u32, moving: bool, drawn: bool) {
    let first = run * RUN_PAIRS + thread;
    let end = min((run + 1u) * RUN_PAIRS, (chunk.count + 1u) / 2u);
    if drawn {
        // The samples cover the run, and each is of a pair that no other thread writes.
        let sampled = first + thread * RUN_TURNS / SPLAT_THREADS * SPLAT_THREADS;
        let sample = unpack_particle(pair_before(sampled, end).xy);
        splat_window_open(thread, expected_centre(sample, moving));
    }
    let exposure = dot_exposure();
    var next = pair_before(first, end); // read a turn ahead, to hide the wait
    for (var index = first; index < end; index += SPLAT_THREADS) {
        let names = pair_names(index);
        let pair = next;
        next = pair_before(index + SPLAT_THREADS, end);
        var one = unpack_particle(pair.xy);
        var other = unpack_particle(pair.zw);
        if moving {
            one = moved(one, names.x);
            other = moved(other, names.y);
            pairs[index] = vec4u(pack_particle(one), pack_particle(other));
        }
        if drawn {
            splat_particle(one, exposure, names.x);
            if index * 2u + 1u < chunk.count {
                splat_particle(other, exposure, names.y);
            }
        }
    }
    if drawn {
        splat_window_close(thread);
    }
}

// Steps that are not drawn run this too, so that they give the same bits as those that are.
@compute @workgroup_size(SPLAT_THREADS)
fn step_runs(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    sweep_run(group.x, thread, true, (clock.work & FLOW_SPLAT) != 0u);
}

@compute @workgroup_size(SPLAT_THREADS)
fn splat_runs(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    sweep_run(group.x, thread, false, true);
}
