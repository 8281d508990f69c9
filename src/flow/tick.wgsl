// needs: random/counter flow/clock
@group(0) @binding(1) var<storage, read_write> clock: FlowClock;

fn tick(work: u32) {
    if (work & FLOW_SCATTER) != 0u {
        clock.step = 0u;
        clock.depth = 0.0;
    }
    if (work & FLOW_MOVE) != 0u {
        clock.step++;
        // A float cannot add small steps to a large depth, so it swings between 0 and 64.
        clock.depth = (clock.depth + settings.drift / 60.0) % 128.0;
    }
    clock.key = random_key(clock.seed, clock.step, 0u);
    clock.work = work;
}

@compute @workgroup_size(1)
fn before_scatter() {
    tick(FLOW_SCATTER);
}

@compute @workgroup_size(1)
fn before_move() {
    tick(FLOW_MOVE);
}

@compute @workgroup_size(1)
fn before_splat() {
    tick(FLOW_SPLAT);
}

@compute @workgroup_size(1)
fn before_both() {
    tick(FLOW_MOVE | FLOW_SPLAT);
}
