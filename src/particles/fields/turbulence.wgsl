// needs: particles/model/leg
// traits: common pushes
// Curl noise (Bridson, Hourihan and Nordenstam, 2007) on Perlin's simplex lattice.

struct EmitterFieldTurbulence {
    strength: f32,  // The amplitude @default 1 @unit units/s²
    frequency: f32, // Higher makes smaller eddies @default 1 @range 0 1e9 @unit 1/unit
    octaves: u32,   // Layers of ever finer eddies @default 1 @range 1 6
    seed: u32,      // Picks the pattern @as key
    scroll: vec3f,  // How the pattern moves @unit units/s
    lag: f32,            // seconds that the pattern is behind the clock @from plan
    overlaps: u32,       // 1 in a loop, where a second pattern takes turns with it @from plan
    other_strength: f32, // @from plan
    other_lag: f32,      // @from plan
}

// A corner at offset d gives the potential w⁴ (g·d) e, with w = 1/2 - |d|² and g and e random.
// This is its curl.
fn emitter_corner_curl(d: vec3f, cell: u32) -> vec3f {
    var hash = (cell ^ (cell >> 16u)) * 0x7feb352du;
    hash = (hash ^ (hash >> 15u)) * 0x846ca68bu;
    let g = vec3f(bitcast<vec3i>(vec3u(hash, hash << 5u, hash << 10u))) * 0x1p-31f;
    let e = vec3f(bitcast<vec3i>(vec3u(hash << 15u, hash << 20u, hash << 25u))) * 0x1p-31f;
    let w = max(0.5 - dot(d, d), 0.0);
    return cross(g * w - d * (8.0 * dot(g, d)), e) * (w * w * w);
}

const EMITTER_CELL_STEPS = vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);

fn emitter_next_corner_curl(d: vec3f, cell: u32, along: vec3<bool>, unskew: f32) -> vec3f {
    let steps = select(vec3u(), EMITTER_CELL_STEPS, along);
    return emitter_corner_curl(d - select(vec3f(), vec3f(1.0), along) + unskew, cell + steps.x + steps.y + steps.z);
}

fn emitter_curl_noise(p: vec3f, key: u32) -> vec3f {
    let corner = floor(clamp(p + (p.x + p.y + p.z) * (1.0 / 3.0), vec3f(-1e9), vec3f(1e9)));
    let d = p - corner + (corner.x + corner.y + corner.z) * (1.0 / 6.0);
    let cell = dot(bitcast<vec3u>(vec3i(corner)), EMITTER_CELL_STEPS) + key;
    let ahead = vec3(d.x >= d.y, d.y >= d.z, d.z > d.x);
    return emitter_corner_curl(d, cell)
        + emitter_next_corner_curl(d, cell, ahead & !ahead.zxy, 1.0 / 6.0)
        + emitter_next_corner_curl(d, cell, ahead | !ahead.zxy, 1.0 / 3.0)
        + emitter_next_corner_curl(d, cell, vec3(true), 0.5);
}

fn emitter_field_turbulence(own: EmitterFieldTurbulence, leg: EmitterLeg, air: EmitterAir) -> EmitterAir {
    var sum = vec3f();
    for (var layer = 0u; layer <= own.overlaps; layer++) {
        var p = (leg.middle - own.scroll * (leg.clock - select(own.lag, own.other_lag, layer > 0u))) * own.frequency;
        // This brings one octave to a root-mean-square length of 1.
        var gain = select(own.strength, own.other_strength, layer > 0u) * 44.0;
        for (var octave = 0u; octave < own.octaves; octave++) {
            sum += emitter_curl_noise(p, own.seed + octave + 8u * layer) * gain;
            p += p;
            gain *= 0.5;
        }
    }
    // Half a cell; but eddies ask for no legs shorter than 1/240 s.
    return EmitterAir(sum, 0.0, max(0.5 / max(own.frequency, 1e-18), length(leg.velocity) * (1.0 / 240.0)));
}

// One octave is never longer than 5.
fn emitter_field_turbulence_pull(own: EmitterFieldTurbulence) -> EmitterPull {
    return emitter_pull((abs(own.strength) + abs(own.other_strength)) * select(5.0, 10.0, own.octaves > 1u), 0.0, 0.0);
}
