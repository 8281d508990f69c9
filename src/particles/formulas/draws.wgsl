// needs: random/counter
// The random numbers of a particle, as in births.h.
const EMITTER_DRAW_PLACE = 0u;
const EMITTER_DRAW_TILT = 5u;
const EMITTER_DRAW_TURN = 6u;
const EMITTER_DRAW_SPEED = 7u;
const EMITTER_DRAW_LIFE = 8u;
const EMITTER_DRAW_COLOR = 9u;
const EMITTER_DRAW_MOMENT = 10u;
const EMITTER_DRAW_SIZE = 11u;
const EMITTER_DRAW_ROTATION = 12u;
const EMITTER_DRAW_SPIN = 13u;
const EMITTER_DRAW_FRAME = 14u;

fn emitter_draw(key: u32, purpose: u32) -> f32 {
    return random_unit(random_mix(key + purpose * 0x9e3779b9u));
}

fn emitter_draw_between(range: vec2f, key: u32, purpose: u32) -> f32 {
    return range.x + (range.y - range.x) * emitter_draw(key, purpose);
}
