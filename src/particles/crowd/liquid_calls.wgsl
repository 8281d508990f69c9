// needs: particles/crowd/kernels
// The calls to a liquid's functions and foam's, and the pass that only they have.

const EMITTER_SHUNS_KILLERS = false;

fn emitter_enter(body: EmitterMingler, item: u32) -> EmitterMate {
    let entry = emitter_liquid_enter(emitter_crowd, body, emitter_walls_near(body.position));
    emitter_besides[item] = entry.beside;
    return entry.mate;
}

fn emitter_meet(me: EmitterMate, other: EmitterMate, weighs: bool) -> EmitterSums {
    if weighs {
        return emitter_liquid_weigh(emitter_crowd, me, other);
    }
    return emitter_liquid_meet(emitter_own_liquid(0u), emitter_crowd, me, other);
}

@compute @workgroup_size(128)
fn emitter_weigh(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    if emitter_take_place(index) && emitter_crowd.passive == 0u {
        let me = emitter_mate_at(index);
        let pressed = emitter_liquid_press(emitter_crowd, me, emitter_sum_neighbours(me, true), emitter_besides[emitter_order[index]]);
        // Others read only the rest of these.
        emitter_places[index].w = pressed.x;
        emitter_motions[index].w = pressed.y;
        emitter_besides[emitter_order[index]].w = pressed.z;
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
