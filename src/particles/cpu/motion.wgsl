// needs: particles/formulas/orbits particles/formulas/contacts
// What the CPU's kernels need besides the formulas that the GPU shares. They work on many particles
// at once, so what only some of them do takes a condition.

const EMITTER_TURNS = true;
const EMITTER_MEETS_WORLD = true;
const EMITTER_STIFF = 0.8;

fn emitter_shift_in(flight: EmitterFlight, velocity: vec3f, push: vec3f) -> vec3f {
    return velocity * flight.first + push * flight.second;
}

// Drag would otherwise decay a velocity until its square is a denormal number, which is many times
// slower.
fn emitter_settled(velocity: vec3f) -> vec3f {
    return select(velocity, vec3f(), abs(velocity) < vec3f(1e-12));
}

fn emitter_velocity_after(flight: EmitterFlight, velocity: vec3f, push: vec3f) -> vec3f {
    return emitter_settled(velocity * flight.decay + push * flight.first);
}

fn emitter_touch_if(
    touching: bool,
    number: u32,
    solid: EmitterSolid,
    face: EmitterFace,
    wedged: bool,
    dt: f32,
    roll_speed: f32,
    m: ptr<function, EmitterMover>,
    on: ptr<function, EmitterRest>,
) {
    if touching {
        emitter_touch(number, solid, face, wedged, dt, roll_speed, m, on);
    }
}

fn emitter_fly_if(
    moving: bool,
    plan: EmitterPlan,
    flight: EmitterFlight,
    time: f32,
    on: EmitterRest,
    m: ptr<function, EmitterMover>,
) -> EmitterSlide {
    var moved = *m;
    let slide = emitter_fly(plan, flight, time, on, &moved);
    moved.at.velocity = emitter_settled(moved.at.velocity);
    if moving {
        *m = moved;
    }
    return slide;
}

fn emitter_reseat_if(seated: bool, crowded: bool, solid: EmitterSolid, slid: vec3f, decay: f32, m: ptr<function, EmitterMover>) {
    if seated && (solid.side < 0.0 || !crowded) {
        emitter_reseat(solid, slid, decay, m);
    }
}
