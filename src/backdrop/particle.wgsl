struct BackdropParticle {
    position: vec2f,
    velocity: vec2f,
    color: vec4f,
}

struct BackdropEdge {
    start: u32,
    end: u32,
    left: u32,
    right: u32,
}

struct BackdropLink {
    start: u32,
    end: u32,
    reach: f32,
}

const BACKDROP_NONE = 0xffffffffu;
const BACKDROP_DENSITY_NODES = vec2i(81, 51);
const BACKDROP_VELOCITY_NODES = vec2i(61, 39);
