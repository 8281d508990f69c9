// needs: particles/gpu/table particles/model/leg particles/formulas/volumes
// A step's plan.

// See mt_motion and mt_surroundings in forces.h.
struct EmitterMotion {
    gravity: vec3f,
    dt: f32,
    time: f32,
    ticks: vec2u,
    trail_since: f32,
    trail_count: u32,
    trail_head: u32,
    extent: f32,
    roll_speed: f32,
    solid_count: u32,
    force_count: u32,
    trail_gap: f32,
    drain: f32,
    has_edges: u32,
    kill_drain: f32,
    plane: vec3f,
    // Lines of the table:
    space: u32,
    forces: u32,
    solids: u32,
    row: u32,
}

var<private> emitter_motion: EmitterMotion;

const EMITTER_ROW_LINES = 5u;
const EMITTER_SURROUNDINGS_LINES = 3u;
const EMITTER_FORCE_LINES = 7u;

// See packed_row in round.c.
fn emitter_load_motion(row: u32) {
    let pull = emitter_floats(row + 2u);
    let clock = emitter_table[row + 3u];
    let lines = emitter_table[row + 4u];
    let space = select(lines.y, row + EMITTER_ROW_LINES, EMITTER_ALONE);
    let around = select(lines.x, space + EMITTER_SPACE_LINES + EMITTER_PROGRAM_LINES, EMITTER_ALONE);
    let a = emitter_table[around];
    let b = emitter_table[around + 1u];
    let forces = around + EMITTER_SURROUNDINGS_LINES;
    emitter_motion = EmitterMotion(
        pull.xyz,
        pull.w,
        bitcast<f32>(clock.x),
        clock.yz,
        bitcast<f32>(clock.w),
        lines.z & 255u,
        lines.z >> 8u,
        bitcast<f32>(a.x),
        bitcast<f32>(a.y),
        a.z,
        a.w,
        bitcast<f32>(b.x),
        bitcast<f32>(b.y),
        b.z,
        bitcast<f32>(b.w),
        emitter_floats(around + 2u).xyz,
        space,
        forces,
        forces + a.w * EMITTER_FORCE_LINES,
        row,
    );
}

// See mt_force in forces.h.
fn emitter_force(index: u32) -> EmitterForce {
    let line = emitter_motion.forces + index * EMITTER_FORCE_LINES;
    let a = emitter_floats(line);
    let b = emitter_floats(line + 1u);
    let c = emitter_table[line + 2u];
    return EmitterForce(a.xyz, a.w, b.xyz, b.w, bitcast<f32>(c.x), c.y, c.z, c.w);
}

// Where the struct of its file lies, for the emitter_own_NAME that the build writes.
fn emitter_own_line(index: u32) -> u32 {
    return emitter_motion.forces + index * EMITTER_FORCE_LINES + 3u;
}
