// needs: particles/gpu/move
// In place of update.wgsl, for emitters with no such function.

fn emitter_updated(slot: u32, moved: EmitterMoved) -> EmitterMoved {
    return moved;
}
