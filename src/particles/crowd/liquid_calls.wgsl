// needs: particles/crowd/kernels
// The calls to a liquid's functions and foam's, and the pass that only they have.

const EMITTER_SHUNS_KILLERS = false;

fn emitter_enter(body: EmitterMingler) -> EmitterMate {
    return emitter_liquid_enter(emitter_own_liquid(0u), emitter_crowd, body);
}

fn emitter_note_walls(item: u32, body: EmitterMingler) {
    let beside = emitter_liquid_beside(emitter_crowd, body.velocity, emitter_walls_near(body.position));
    emitter_besides[item] = select(beside, vec4f(), emitter_crowd.passive != 0u);
}

fn emitter_meet(me: EmitterMate, index: u32, weighs: bool) -> EmitterSums {
    if weighs {
        return emitter_liquid_weigh(emitter_crowd, emitter_places[index].vector - me.position);
    }
    return emitter_liquid_meet(emitter_own_liquid(0u), emitter_crowd, me, emitter_mate_at(index));
}

@compute @workgroup_size(128)
fn emitter_weigh(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    if emitter_take_place(index) && emitter_crowd.passive == 0u {
        let me = emitter_mate_at(index);
        let pressed = emitter_liquid_press(emitter_crowd, me, emitter_sum_neighbours(me, true), emitter_besides[emitter_order[index]]);
        emitter_places[index].number = pressed.x;
        emitter_motions[index].number = pressed.y;
    }
}

fn emitter_answer(me: EmitterMate, sums: EmitterSums, item: u32) -> EmitterNudge {
    return emitter_liquid_answer(emitter_own_liquid(0u), emitter_crowd, me, sums, emitter_besides[item]);
}

fn emitter_finish(body: EmitterMingler, nudge: EmitterNudge, walls: EmitterWalls) -> EmitterNudge {
    if emitter_crowd.passive != 0u {
        return emitter_foam_finish(emitter_own_foam(0u), emitter_crowd, body, nudge, walls);
    }
    return emitter_liquid_finish(emitter_own_liquid(0u), emitter_crowd, body, nudge, walls);
}
