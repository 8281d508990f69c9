// needs: particles/gpu/state particles/gpu/program
// Fills a program's `particle` from what is stored, and stores what it wrote.

// `ranges` are its emitter's first size and rotation, `form` the first three words of any that it
// stores, and `words` its first own words.
fn emitter_particle_from(seat: EmitterSeat, body: EmitterBody, tag: vec2u, ranges: vec4f, form: vec3u, words: array<f32, 6>) -> Particle {
    let first = emitter_draw_form(ranges.xyxy, ranges.zwzw, random_keyed(seat.key, tag.x));
    let drawn = select(first.xz, bitcast<vec2f>(form.xz), form.y != 0u);
    let colored = emitter_has(seat, EMITTER_HAS_COLORS);
    let given = select(0.0, words[0], emitter_own_words(seat) > 0u);
    return Particle(
        body.position,
        body.velocity,
        select(unpack4x8unorm(tag.y), vec4f(words[1], words[2], words[3], words[4]), colored),
        emitter_given_size(drawn.x, given),
        select(drawn.y, select(words[1], words[5], colored), emitter_has(seat, EMITTER_HAS_ROTATIONS)),
        body.age,
        abs(body.life),
        tag.x,
        false,
    );
}

fn emitter_own_word(slot: u32, word: u32) -> f32 {
    if word >= EMITTER_OWN_WORDS {
        return 0.0;
    }
    return bitcast<f32>(emitter_extras[emitter_own_at(emitter_seat, slot, word)]);
}

fn emitter_set_own(slot: u32, word: u32, value: f32) {
    emitter_extras[emitter_own_at(emitter_seat, slot, word)] = bitcast<u32>(value);
}

// `seat` says which of its own words hold anything yet.
fn emitter_load_particle(seat: EmitterSeat, slot: u32, body: EmitterBody) {
    let words = array(
        bitcast<f32>(emitter_extras[emitter_own_at(seat, slot, 0u)]),
        emitter_own_word(slot, 1u),
        emitter_own_word(slot, 2u),
        emitter_own_word(slot, 3u),
        emitter_own_word(slot, 4u),
        emitter_own_word(slot, 5u),
    );
    var form = vec3u();
    if emitter_has(seat, EMITTER_HAS_FORMS) {
        let at = emitter_form_at(seat, slot);
        form = vec3u(emitter_extras[at.x], emitter_extras[at.y], emitter_extras[at.z]);
    }
    particle = emitter_particle_from(seat, body, emitter_tags[slot], emitter_floats(emitter_inputs_line + 1u), form, words);
}

fn emitter_store_particle(slot: u32) {
    // A stored size of 0 means the emitter's own.
    if EMITTER_STORES_SIZE {
        emitter_set_own(slot, 0u, select(1e-30, max(particle.size, 1e-30), emitter_is_above_0(particle.size)));
    }
    if EMITTER_STORES_COLOR {
        emitter_set_own(slot, 1u, particle.color.r);
        emitter_set_own(slot, 2u, particle.color.g);
        emitter_set_own(slot, 3u, particle.color.b);
        emitter_set_own(slot, 4u, particle.color.a);
    }
    if EMITTER_STORES_ROTATION {
        emitter_set_own(slot, emitter_rotation_word(emitter_seat), particle.rotation);
    }
}
