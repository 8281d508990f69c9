// needs: particles/draw/appearance
// In place of programs.wgsl, where no program draws.

const HAS_PROGRAMS = false;

fn runs_program() -> bool {
    return false;
}

fn appeared(slot: u32, body: EmitterBody, plain: Shown) -> Shown {
    return plain;
}

fn a_loop_was_cut() -> bool {
    return false;
}

fn report_loop() {}

fn shaded(color: vec4f, uv: vec2f, sprite: vec4f) -> vec4f {
    return color;
}
