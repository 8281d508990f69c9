// needs: particles/crowd/crowd
// traits: crowd
// Position-based fluids (Macklin and Müller, 2013), with one iteration in each of many small steps
// (Macklin et al., 2019), and the viscosity of XSPH (Monaghan, 1989).

struct EmitterFieldLiquid {
    spacing: f32,   // The distance between particles at rest @default 0.1 @range 1e-6 1e6
    viscosity: f32, // 0 is water, and 1 is honey @range 0 1
    cohesion: f32,  // How strongly it holds together in drops and strands @default 0.2 @range 0 1
    splash: f32,    // How readily it raises an event where it is churned, for spray and foam @default 1 @range 0 100
    depth: f32,     // The deepest that it will lie, which sets its steps; 0 is worked out @range 0 1e9
}

// A neighbour at the part q of the reach weighs (1 - q)³. At rest, these are: the sum of that; what
// it gains with the logarithm of the density; the sum of the squares of its slopes; and a wall's.
fn emitter_liquid_rest(crowd: EmitterCrowd) -> vec4f {
    return select(vec4f(1.08, 1.65, 4.6, 0.74), vec4f(1.13, 1.68, 6.2, 0.9), crowd.flat != 0u);
}

// Sound goes a little over a spacing in a step. Any faster would not be stable.
fn emitter_liquid_sound(crowd: EmitterCrowd) -> f32 {
    return 1.2 * crowd.size / max(crowd.pace, crowd.dt);
}

fn emitter_liquid_enter(own: EmitterFieldLiquid, crowd: EmitterCrowd, body: EmitterMingler) -> EmitterMate {
    return emitter_mate_of(crowd, body, 0.25, 0.0, emitter_spring_room(crowd, body.age));
}

// A wall weighs what the liquid in its place would.
fn emitter_liquid_wall(crowd: EmitterCrowd, wall: EmitterWall, velocity: vec3f) -> vec4f {
    let ahead = dot(velocity - wall.velocity, wall.normal) * (0.25 * crowd.pace - 0.5 * min(crowd.dt, crowd.pace));
    let gap = wall.gap + min(crowd.inset, 0.35 * crowd.size) + ahead;
    let left = select(0.0, clamp(1.0 - gap / crowd.reach, 0.0, 1.2), wall.gap < crowd.sight);
    return vec4f(wall.normal * -4.0, left) * (emitter_liquid_rest(crowd).w * left * left * left);
}

// Gives the slope of the walls' weight, and that weight.
fn emitter_liquid_beside(crowd: EmitterCrowd, velocity: vec3f, walls: EmitterWalls) -> vec4f {
    return emitter_liquid_wall(crowd, walls.a, velocity) + emitter_liquid_wall(crowd, walls.b, velocity) + emitter_liquid_wall(crowd, walls.c, velocity);
}

fn emitter_liquid_weigh(crowd: EmitterCrowd, offset: vec3f) -> EmitterSums {
    let distance = length(offset);
    let left = max(1.0 - distance * (1.0 / crowd.reach), 0.0);
    let slope = 3.0 * left * left;
    return EmitterSums(vec4f(offset * (slope / distance), left * left * left), vec4f(slope * slope, 0.0, 0.0, 0.0), vec4f());
}

// Gives its mate's two numbers: the compression that is a spring, and that which is not.
fn emitter_liquid_press(crowd: EmitterCrowd, me: EmitterMate, sums: EmitterSums, beside: vec4f) -> vec2f {
    let rest = emitter_liquid_rest(crowd);
    let compression = (sums.a.w + beside.w - rest.x) / rest.y;
    let slope = sums.a.xyz + beside.xyz;
    // A tighter knot is stiffer, so it must give more.
    let give = min(rest.z * 1.3 / (sums.b.x + 0.5 * dot(slope, slope) + 0.5 * dot(beside.xyz, beside.xyz) + 1e-9), 1.0);
    return vec2f(emitter_sprung(compression, me.second), max(compression - me.second, 0.0)) * give;
}

fn emitter_liquid_meet(own: EmitterFieldLiquid, crowd: EmitterCrowd, me: EmitterMate, other: EmitterMate) -> EmitterSums {
    let offset = other.position - me.position;
    let distance = length(offset);
    let left = max(1.0 - distance * (1.0 / crowd.reach), 0.0);
    let way = offset / distance;
    let slope = 3.0 * left * left;
    let weight = left * left * left;
    let relative = other.velocity - me.velocity;
    // Cohesion, in the units of the compression: it draws particles to a spacing apart.
    let sound = emitter_liquid_sound(crowd);
    let hold = own.cohesion * crowd.weight * crowd.reach / (sound * sound) * select(4.0, 8.0, crowd.flat != 0u);
    let draw = hold * left * max(distance - crowd.size, -0.3 * crowd.size) * (1.0 / crowd.size);
    return EmitterSums(
        vec4f(way * (draw * select(1.0, 0.0, me.second + other.second > 0.0) - slope * (me.first + other.first)), weight),
        vec4f(way * (-slope * (me.second + other.second)), dot(relative, relative) * weight),
        vec4f(relative * weight, 0.0),
    );
}

// The part of the difference from its neighbours' velocity that a particle loses.
fn emitter_liquid_thickness(own: EmitterFieldLiquid, crowd: EmitterCrowd) -> f32 {
    let rate = sqrt(crowd.weight / crowd.size) * (0.5 + 25.0 * own.viscosity * own.viscosity);
    return min(rate * crowd.dt, 0.6);
}

// The two numbers are how much liquid is round it, where 1 is all; and how churned that is. For foam,
// the kick is only what would give it the liquid's velocity.
fn emitter_liquid_answer(own: EmitterFieldLiquid, crowd: EmitterCrowd, me: EmitterMate, sums: EmitterSums, beside: vec4f) -> EmitterNudge {
    let rest = emitter_liquid_rest(crowd);
    let sound = emitter_liquid_sound(crowd);
    let unit = 1.0 / (crowd.reach * rest.y);
    let pressed = (sums.a.xyz - beside.xyz * (2.0 * me.first)) * (sound * sound * unit * crowd.dt);
    let dragged = sums.c.xyz * (emitter_liquid_thickness(own, crowd) / max(sums.a.w, rest.x));
    let parted = (sums.b.xyz - beside.xyz * (2.0 * me.second)) * (0.6 * crowd.size * crowd.size * unit);
    return EmitterNudge(
        select(emitter_at_most(pressed, 0.5 * sound) + dragged, sums.c.xyz / max(sums.a.w, 1e-9), crowd.passive != 0u),
        (sums.a.w + beside.w) / rest.x,
        emitter_at_most(parted, 0.3 * crowd.size) * min(crowd.dt / crowd.pace, 1.0),
        sqrt(sums.b.w / max(sums.a.w, 0.3 * rest.x) / (crowd.weight * crowd.size)),
    );
}

fn emitter_liquid_rubbed(own: EmitterFieldLiquid, crowd: EmitterCrowd, wall: EmitterWall, velocity: vec3f) -> vec3f {
    let near = emitter_liquid_wall(crowd, wall, wall.velocity).w;
    let part = min(near * (emitter_liquid_thickness(own, crowd) * (0.2 + own.viscosity) + 4.0 * wall.grip * crowd.dt), 1.0);
    let relative = velocity - wall.velocity;
    return velocity - (relative - wall.normal * dot(relative, wall.normal)) * part;
}

// `first` says whether it splashes.
fn emitter_liquid_finish(own: EmitterFieldLiquid, crowd: EmitterCrowd, body: EmitterMingler, nudge: EmitterNudge, walls: EmitterWalls) -> EmitterNudge {
    var velocity = emitter_liquid_rubbed(own, crowd, walls.a, body.velocity + nudge.kick);
    velocity = emitter_liquid_rubbed(own, crowd, walls.c, emitter_liquid_rubbed(own, crowd, walls.b, velocity));
    // Ripples and sound would ring on for minutes. So liquid that bears weight is braked when slow.
    let speed = length(velocity);
    let slow = 0.03 * emitter_liquid_sound(crowd);
    let borne = saturate(nudge.first * 2.0 - 0.6) * length(crowd.gravity) / crowd.weight;
    let brake = borne * crowd.dt * (1.5 * speed * slow * slow / (slow * slow + speed * speed) + 0.002 * crowd.weight);
    velocity *= max(1.0 - brake / max(speed, 1e-20), 0.0);

    let fast = saturate(speed * inverseSqrt(crowd.weight * crowd.size) * 0.5 - 0.6);
    let open = saturate((1.0 - nudge.first) * 6.0);
    let chance = own.splash * 20.0 * crowd.dt * fast * open * saturate(nudge.second - 0.3);
    let splashes = random_unit(random_keyed(crowd.key, body.id)) < chance;
    return EmitterNudge(velocity - body.velocity, f32(splashes), nudge.shift, 0.0);
}
