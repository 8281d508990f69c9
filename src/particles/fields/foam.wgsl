// needs: particles/crowd/crowd
// traits: crowd
// Spray in the air, foam on a liquid and bubbles in it, after Ihmsen et al., "Unified Spray, Foam and
// Air Bubbles for Particle-Based Fluids" (2012). liquid.wgsl finds what is round it.

struct EmitterFieldFoam {
    strength: f32, // How quickly particles in the liquid take up its velocity @default 30 @range 0 1e9 @unit 1/s
    buoyancy: f32, // The lift on one that is under it, as a part of its weight; below 1 it sinks @default 3 @range 0 100
}

fn emitter_foam_finish(own: EmitterFieldFoam, crowd: EmitterCrowd, body: EmitterMingler, nudge: EmitterNudge, walls: EmitterWalls) -> EmitterNudge {
    let under = saturate(nudge.first);
    let lift = crowd.gravity * (-own.buoyancy * under * crowd.dt);
    let carried = own.strength * min(4.0 * under, 1.0) * crowd.dt;
    return EmitterNudge((lift + nudge.kick * carried) / (1.0 + carried), 0.0, vec3f(), 0.0);
}
