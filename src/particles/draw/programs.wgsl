// needs: particles/draw/appearance particles/gpu/program
// Runs `appear` and `shade` for one group of programs. program_text.c writes the rest.

const HAS_PROGRAMS = true;

fn runs_program() -> bool {
    return emitter_has(entry.seat, EMITTER_DRAWS) && emitter_table[entry.inputs + 3u].y == GROUP;
}

// It leaves the program's own values as `shade` should find them.
fn appeared(slot: u32, body: EmitterBody, plain: Shown) -> Shown {
    emitter_cut = vec2u();
    if !runs_program() {
        return plain;
    }
    emitter_begin_program(entry.inputs);
    particle = Particle(
        plain.position, plain.velocity, plain.color, plain.size.x, plain.angle,
        body.age + entry.time_offset, abs(body.life), emitter_tags[slot].x, false,
    );
    call_appear(emitter_program_numbers().y, slot);
    let width = select(0.0, particle.size, emitter_is_above_0(particle.size));
    let height = select(width, plain.size.y * (width / plain.size.x), plain.size.x > 0.0);
    return Shown(particle.position, particle.velocity, particle.color, vec2f(width, height), particle.rotation);
}

fn a_loop_was_cut() -> bool {
    return emitter_cut.x != 0u;
}

// After `appeared`. The colour is what that gave, so that it need not be worked out again.
fn shaded(color: vec4f, uv: vec2f, sprite: vec4f) -> vec4f {
    particle.color = color;
    emitter_begin_call();
    spare_loops();
    let own = call_shade(emitter_program_numbers().y, uv, sprite);
    report_loop();
    return own;
}
