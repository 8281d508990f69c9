// Limits that rounding sets, on either processor.

const EMITTER_NEVER = 1e30;

// Parts of a coordinate, and of a leg's length, that rounding stays well within.
const EMITTER_PLACE_ERROR = 1e-6;
const EMITTER_TRAVEL_ERROR = 4e-6;

fn emitter_largest(v: vec3f) -> f32 {
    return max(max(abs(v.x), abs(v.y)), abs(v.z));
}

// Keeps a compiler from regrouping sums across it, which would change how they round.
fn emitter_opaque(v: vec3f) -> vec3f {
    return min(v, vec3f(1e30));
}
