// needs: particles/gpu/birth
// In place of spawn.wgsl, for emitters with no program.

fn emitter_spawned(row: u32, slot: u32, body: EmitterBody, parent_slot: u32) -> EmitterBody {
    return body;
}
