// needs: particles/gpu/fields particles/formulas/orbits
// Sums formulas/orbits.wgsl over an emitter's radial fields.

const EMITTER_RADIAL = 3u;

fn emitter_orbit_at(position: vec3f, velocity: vec3f, time: f32) -> EmitterOrbit {
    var orbit = EmitterOrbit(vec3f(), EMITTER_ANY_ROOM, false);
    for (var i = 0u; EMITTER_ATTRACTS && i < emitter_motion.force_count; i++) {
        if emitter_force(i).kind == EMITTER_RADIAL {
            orbit = emitter_orbit_with(orbit, emitter_force(i), emitter_own_radial(i), position, velocity, time);
        }
    }
    return orbit;
}

fn emitter_missed_energy(flown: EmitterFlown) -> f32 {
    var missed = 0.0;
    for (var i = 0u; i < emitter_motion.force_count; i++) {
        if emitter_force(i).kind == EMITTER_RADIAL {
            missed += emitter_missed_work(emitter_force(i), emitter_own_radial(i), flown);
        }
    }
    return missed;
}
