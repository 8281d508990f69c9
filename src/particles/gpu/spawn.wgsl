// needs: particles/gpu/own particles/gpu/birth
// Runs a program on a newborn, as mt_spawn_block does.

// These are for the text that fills `parent`.

fn emitter_parent_word(slot: u32, word: u32) -> u32 {
    return parent_word(emitter_own_at(emitter_seat_at(run.source), slot, word));
}

fn emitter_parent(slot: u32) -> Particle {
    var words: array<f32, 6>;
    for (var word = 0u; word < 6u; word++) {
        words[word] = bitcast<f32>(emitter_parent_word(slot, word));
    }
    let ranges = emitter_floats(emitter_inputs_line + 2u);
    let seat = emitter_seat_at(run.source);
    var form = vec3u();
    if emitter_has(seat, EMITTER_HAS_FORMS) {
        let at = emitter_form_at(seat, slot);
        form = vec3u(parent_word(at.x), parent_word(at.y), parent_word(at.z));
    }
    var parent = emitter_particle_from(seat, parent_body(slot), parent_tag(slot), ranges, form, words);
    let hits = parent_word(work.more.y + EMITTER_HIT * work.more.x + slot / EMITTER_PAGE);
    parent.hit = ((hits >> (slot % EMITTER_PAGE)) & 1u) != 0u;
    return parent;
}

fn emitter_spawned(row: u32, slot: u32, body: EmitterBody, parent_slot: u32) -> EmitterBody {
    emitter_begin_program(emitter_table[row + 4u].y + EMITTER_SPACE_LINES);
    var blank = emitter_seat;
    blank.flags &= ~(EMITTER_HAS_COLORS | EMITTER_HAS_ROTATIONS);
    emitter_load_particle(blank, slot, body);
    particle.age = 0.0;
    emitter_outcome.moment = -body.age;
    emitter_call_program(slot, parent_slot);
    emitter_store_particle(slot);
    if EMITTER_STORES_COLOR {
        emitter_tags[slot].y = pack4x8unorm(particle.color);
    }
    let born = !emitter_outcome.killed && emitter_is_above_0(particle.life) && emitter_is_below_infinity(particle.age);
    return EmitterBody(particle.position, body.age + particle.age, particle.velocity, select(0.0, particle.life, born));
}
