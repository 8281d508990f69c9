// needs: particles/gpu/own particles/gpu/move
// Runs a program on a particle that has moved, as mt_update_block does.

fn emitter_updated(slot: u32, moved: EmitterMoved) -> EmitterMoved {
    if emitter_motion.dt == 0.0 {
        return moved;
    }
    emitter_begin_program(emitter_motion.space + EMITTER_SPACE_LINES);
    emitter_load_particle(emitter_seat, slot, moved.body);
    particle.hit = moved.hit;
    emitter_outcome.before = emitter_bodies[slot].position;
    emitter_call_program(slot, 0u);
    emitter_store_particle(slot);
    var out = moved;
    out.body.position = particle.position;
    out.body.velocity = particle.velocity;
    out.raised = emitter_outcome.raised;
    out.event = emitter_outcome.event;
    if !EMITTER_ENDS_LIVES || moved.ended {
        return out;
    }
    let aged = emitter_is_below_infinity(particle.age);
    let goes_on = aged && emitter_is_above_0(particle.life) && particle.age < particle.life;
    out.body.age = select(out.body.age, particle.age, aged);
    out.body.life = select(out.body.life, particle.life, goes_on);
    if emitter_outcome.killed || !goes_on {
        let lived = max(out.body.age, 1e-20);
        if EMITTER_COLLIDES {
            let part = clamp(lived / out.body.life, 1e-20, 1.0);
            emitter_extras[emitter_contact_at(emitter_seat, slot) + 1u] = bitcast<u32>(part);
        }
        out.body.life = lived;
        out.ended = true;
    }
    return out;
}
