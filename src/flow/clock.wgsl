// What changes from one dispatch to the next. It lives on the GPU, so that no step uploads it.
struct FlowClock {
    seed: u32,
    step: u32,
    key: u32,  // of this step's random numbers
    work: u32, // the next dispatch's: a sum of those below
    depth: f32, // along the noise's third axis
}

const FLOW_SCATTER = 1u;
const FLOW_MOVE = 2u;
const FLOW_SPLAT = 4u;

struct FlowSettings {
    count: f32,
    scale: f32,
    speed: f32,
    radius: f32,
    exposure: f32, // negative for auto
    drift: f32,
    octaves: u32,
    fade_steps: f32,
    palette: array<vec4f, 8>,
}

@group(0) @binding(0) var<uniform> settings: FlowSettings;
