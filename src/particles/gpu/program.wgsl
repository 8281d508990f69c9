// needs: particles/gpu/slots particles/program/particle
// What a program's text needs around it, in any shader. program_text.c writes the rest.

// The lines of its mt_program_inputs, and of its uniforms.
var<private> emitter_inputs_line: u32;
var<private> emitter_values_line: u32;

// Its group and its place there, and what its loops' codes start with.
fn emitter_program_numbers() -> vec3u {
    return emitter_table[emitter_inputs_line + 3u].yzw;
}

fn emitter_within(count: i32, index: i32) -> u32 {
    return u32(clamp(index, 0, count - 1));
}

const EMITTER_MOST_TURNS = 16384u;
const EMITTER_LOOP_BITS = 22u;

var<private> emitter_turns_left: u32;
var<private> emitter_cut: vec2u; // the code of the loop to blame, and the turns that it took

fn emitter_is_cut(turns: ptr<function, u32>, code: u32) -> bool {
    if emitter_turns_left > 0u {
        emitter_turns_left--;
        *turns += 1u;
        return false;
    }
    if *turns > emitter_cut.y {
        emitter_cut = vec2u(code, *turns);
    }
    return true;
}

// The code of a loop that was cut off, until the host has heard of it.
@group(0) @binding(20) var<storage, read_write> emitter_cut_loop: atomic<u32>;

// Till then that program's loops take no turns, or many steps of them could stall the device.
fn emitter_spare_loops() {
    if (atomicLoad(&emitter_cut_loop) ^ emitter_program_numbers().z) >> EMITTER_LOOP_BITS == 0u {
        emitter_turns_left = 0u;
    }
}

fn emitter_report_loop() {
    if emitter_cut.x != 0u {
        atomicMax(&emitter_cut_loop, emitter_cut.x);
    }
}

fn emitter_begin_call() {
    emitter_turns_left = EMITTER_MOST_TURNS;
    emitter_cut = vec2u();
}

fn emitter_begin_program(inputs: u32) {
    emitter_inputs_line = inputs;
    emitter_values_line = inputs + emitter_table[inputs + 3u].x;
    emitter_outcome = EmitterOutcome();
    emitter_begin_call();
}

// By its bits, since a compiler may assume that no number is NaN.
fn emitter_is_below_infinity(number: f32) -> bool {
    return (bitcast<u32>(number) & 0x7fffffffu) < 0x7f800000u;
}

fn emitter_is_above_0(number: f32) -> bool {
    return bitcast<u32>(number) - 1u < 0x7f800000u;
}
