// needs: particles/gpu/solids
// Walks through an emitter's own solids, where the world has none.

const EMITTER_MEETS_WORLD = false;

struct EmitterWalk {
    number: u32,
    part: f32,
}

fn emitter_unevenness() -> f32 {
    return 1.0;
}

fn emitter_outlook_extent(position: vec3f) -> f32 {
    return 0.0;
}

fn emitter_walk(at: EmitterProbe, coast: vec3f, fall: vec3f) -> EmitterWalk {
    return EmitterWalk(0xffffffffu, 1.0);
}

fn emitter_step_on(walk: ptr<function, EmitterWalk>) -> bool {
    (*walk).number++;
    return (*walk).number < emitter_motion.solid_count;
}

fn emitter_solid(number: u32, at: EmitterProbe) -> EmitterSolid {
    return emitter_own_solid(number);
}
