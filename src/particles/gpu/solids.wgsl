// needs: particles/gpu/flight particles/formulas/solids
// Reads colliders from the table.

const EMITTER_STIFF = 2.0;
const EMITTER_SOLID_LINES = 12u;

// From its lines, which all hold floats but for the last word of the first and three of the sixth.
fn emitter_solid_from(a: vec4u, b: vec4u, c: vec4u, d: vec4u, e: vec4u, f: vec4u, g: vec4u) -> EmitterSolid {
    let size = bitcast<vec4f>(b);
    let moves = bitcast<vec4f>(c);
    let changes = bitcast<vec4f>(d);
    let feel = bitcast<vec4f>(e);
    let more = bitcast<vec4f>(g);
    return EmitterSolid(
        bitcast<vec3f>(a.xyz), a.w, size.xyz, size.w, moves.xyz, moves.w, changes.xyz, changes.w,
        feel.x, feel.y, feel.z, feel.w, f.x, f.y, f.z, bitcast<f32>(f.w), more.x, more.y, more.z,
        mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0), mat3x3f(),
    );
}

fn emitter_axes_from(a: vec4f, b: vec4f, c: vec4f) -> mat3x3f {
    return mat3x3f(vec3f(a.w, b.xy), vec3f(b.zw, c.x), c.yzw);
}

fn emitter_turns_from(a: vec4f, b: vec4f, c: vec4f) -> mat3x3f {
    return mat3x3f(a.xyz, vec3f(a.w, b.xy), vec3f(b.zw, c.x));
}

fn emitter_own_solid(number: u32) -> EmitterSolid {
    let line = emitter_motion.solids + number * EMITTER_SOLID_LINES;
    var solid = emitter_solid_from(
        emitter_table[line], emitter_table[line + 1u], emitter_table[line + 2u], emitter_table[line + 3u],
        emitter_table[line + 4u], emitter_table[line + 5u], emitter_table[line + 6u],
    );
    if EMITTER_TURNS {
        solid.axes = emitter_axes_from(emitter_floats(line + 6u), emitter_floats(line + 7u), emitter_floats(line + 8u));
        solid.turns = emitter_turns_from(emitter_floats(line + 9u), emitter_floats(line + 10u), emitter_floats(line + 11u));
    }
    return solid;
}
