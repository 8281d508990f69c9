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

const EMITTER_LIQUID_LEAD = 0.25;

// The most compression that is a spring, and the most that can become one unexplained.
const EMITTER_MOST_STRAIN = 0.35;
const EMITTER_STRAIN_SLACK = 0.01;

// A neighbour at the part q of the reach weighs (1 - q)³. At rest these are the sum of that; what it
// gains with the logarithm of the density; and the most that the squares of its slopes add up to.
fn emitter_liquid_rest(crowd: EmitterCrowd) -> vec3f {
    return select(vec3f(1.07, 1.65, 7.4), vec3f(1.09, 1.68, 10.0), crowd.flat != 0u);
}

// Sound goes a little over a spacing in a step. Any faster would not be stable.
fn emitter_liquid_sound(crowd: EmitterCrowd) -> f32 {
    return 1.2 * crowd.size / max(crowd.pace, crowd.dt);
}

// Gives the slope of a wall's weight, and that weight: what the liquid in its place would have.
fn emitter_liquid_wall(crowd: EmitterCrowd, wall: EmitterWall, velocity: vec3f) -> vec4f {
    let ahead = dot(velocity - wall.velocity, wall.normal) * emitter_foresight(crowd, EMITTER_LIQUID_LEAD);
    let gap = wall.gap + min(crowd.inset, 0.35 * crowd.size) + ahead;
    let left = select(0.0, clamp(1.0 - gap / (0.7 * crowd.reach), 0.0, 1.2), wall.gap < crowd.sight);
    return vec4f(wall.normal * (-3.0 / 0.7), left) * (1.3 * left * left);
}

// The compression that approaching gives in a step, for a slope times a velocity.
fn emitter_liquid_squeeze(crowd: EmitterCrowd, approach: f32) -> f32 {
    return approach * crowd.dt / (crowd.reach * emitter_liquid_rest(crowd).y);
}

struct EmitterEntry {
    mate: EmitterMate, // its second number is its strain so far
    beside: vec4f,     // the sum of emitter_liquid_wall
}

fn emitter_liquid_enter(crowd: EmitterCrowd, body: EmitterMingler, walls: EmitterWalls) -> EmitterEntry {
    let a = emitter_liquid_wall(crowd, walls.a, body.velocity);
    let b = emitter_liquid_wall(crowd, walls.b, body.velocity);
    let c = emitter_liquid_wall(crowd, walls.c, body.velocity);
    let approach = dot((a + b + c).xyz, body.velocity) - dot(a.xyz, walls.a.velocity) - dot(b.xyz, walls.b.velocity) - dot(c.xyz, walls.c.velocity);
    let strain = select(abs(body.memory) + emitter_liquid_squeeze(crowd, approach), 0.0, crowd.passive != 0u);
    return EmitterEntry(emitter_mate_of(crowd, body, EMITTER_LIQUID_LEAD, 0.0, strain), select(a + b + c, vec4f(), crowd.passive != 0u));
}

fn emitter_liquid_weigh(crowd: EmitterCrowd, me: EmitterMate, other: EmitterMate) -> EmitterSums {
    let offset = other.position - me.position;
    let nearness = inverseSqrt(dot(offset, offset));
    let left = max(1.0 - dot(offset, offset) * nearness * (1.0 / crowd.reach), 0.0);
    let slope = offset * (3.0 * left * left * nearness);
    return EmitterSums(vec4f(slope, left * left * left), vec4f(dot(slope, slope), dot(slope, me.velocity - other.velocity), 0.0, 0.0), vec4f());
}

// Particles are often born on top of each other, and if that were a spring, it would be a bomb. So
// only the compression that their velocities explain is one: the strain. The rest is undone by shifts,
// which leave no speed behind. Gives those two as its mate's numbers, and the strain to remember,
// which takes the place of the walls' weight.
fn emitter_liquid_press(crowd: EmitterCrowd, me: EmitterMate, sums: EmitterSums, beside: vec4f) -> vec3f {
    let rest = emitter_liquid_rest(crowd);
    let compression = max((sums.a.w + beside.w - rest.x) / rest.y, 0.0);
    let explained = max(me.second + emitter_liquid_squeeze(crowd, sums.b.y), 0.0);
    let strain = min(select(explained, compression, compression < explained + EMITTER_STRAIN_SLACK), EMITTER_MOST_STRAIN);
    // A tighter knot is stiffer, so it must give more.
    let slope = sums.a.xyz + beside.xyz;
    let give = min(rest.z / (sums.b.x + 0.5 * (dot(slope, slope) + dot(beside.xyz, beside.xyz)) + 1e-9), 1.0);
    return vec3f(strain * give, (compression - strain) * give, strain);
}

fn emitter_liquid_meet(own: EmitterFieldLiquid, crowd: EmitterCrowd, me: EmitterMate, other: EmitterMate) -> EmitterSums {
    let offset = other.position - me.position;
    let nearness = inverseSqrt(dot(offset, offset));
    let distance = dot(offset, offset) * nearness;
    let left = max(1.0 - distance * (1.0 / crowd.reach), 0.0);
    let way = offset * nearness;
    let slope = 3.0 * left * left;
    let weight = left * left * left;
    let relative = other.velocity - me.velocity;
    // Cohesion, in the units of the compression: it draws particles to a spacing apart.
    let sound = emitter_liquid_sound(crowd);
    let hold = own.cohesion * crowd.weight * crowd.reach / (sound * sound) * select(8.0, 16.0, crowd.flat != 0u);
    let draw = hold * left * max(distance - crowd.size, -0.3 * crowd.size) * (1.0 / crowd.size);
    // It also brakes those that part, if they are not pressed together.
    let parting = dot(relative, way);
    let clinging = select(0.0, 6.0 * own.cohesion * left, (parting > 0.0) & (me.first + other.first == 0.0));
    return EmitterSums(
        vec4f(way * (draw * select(1.0, 0.0, me.second + other.second > 0.0) - slope * (me.first + other.first)), weight),
        vec4f(way * (-slope * (me.second + other.second)), dot(relative, relative) * weight),
        vec4f(relative * weight + way * (clinging * parting), clinging),
    );
}

// The part of the difference from its neighbours' velocity that a particle loses.
fn emitter_liquid_thickness(own: EmitterFieldLiquid, crowd: EmitterCrowd) -> f32 {
    let rate = sqrt(crowd.weight / crowd.size) * (0.5 + 25.0 * own.viscosity * own.viscosity);
    return min(rate * crowd.dt, 0.6);
}

// Near the surface, where it is fast and churned.
fn emitter_liquid_splashes(own: EmitterFieldLiquid, crowd: EmitterCrowd, me: EmitterMate, fill: f32, churn: f32) -> bool {
    let unit = inverseSqrt(crowd.weight * crowd.size);
    let fast = saturate(length(me.velocity) * unit * 0.5 - 0.6);
    let chance = own.splash * 20.0 * crowd.dt * fast * saturate((1.0 - fill) * 6.0) * saturate(churn * unit - 0.3);
    let place = bitcast<vec3u>(me.position);
    return random_unit(random_keyed(crowd.key + place.x, place.y ^ place.z)) < chance;
}

// The two numbers are how much liquid is round it, where 1 is all; and its strain, which is negative if
// it splashes. For foam, the kick is only what would give it the liquid's velocity.
fn emitter_liquid_answer(own: EmitterFieldLiquid, crowd: EmitterCrowd, me: EmitterMate, sums: EmitterSums, beside: vec4f) -> EmitterNudge {
    let rest = emitter_liquid_rest(crowd);
    let sound = emitter_liquid_sound(crowd);
    let unit = 1.0 / (crowd.reach * rest.y);
    let pressed = (sums.a.xyz - beside.xyz * me.first) * (sound * sound * unit * crowd.dt);
    let dragged = sums.c.xyz * min(emitter_liquid_thickness(own, crowd) / max(sums.a.w, rest.x), 0.6 / (sums.a.w + 0.4 * sums.c.w + 1e-9));
    let parted = (sums.b.xyz - beside.xyz * me.second) * (0.6 * crowd.size * crowd.size * unit);
    let fill = (sums.a.w + 0.15 * length(beside.xyz)) / rest.x;
    let splashes = emitter_liquid_splashes(own, crowd, me, fill, sqrt(sums.b.w / max(sums.a.w, 0.3 * rest.x)));
    return EmitterNudge(
        select(emitter_at_most(pressed, 0.5 * sound) + dragged, sums.c.xyz / max(sums.a.w, 1e-9), crowd.passive != 0u),
        fill,
        emitter_at_most(parted, 0.3 * crowd.size) * min(crowd.dt / crowd.pace, 1.0),
        select(beside.w, -1e-9 - beside.w, splashes),
    );
}

// A film has no pressure to hold it off a wall, so it is lifted; and it drags far more than a flood.
fn emitter_liquid_rubbed(own: EmitterFieldLiquid, crowd: EmitterCrowd, wall: EmitterWall, film: f32, velocity: vec3f) -> vec3f {
    let near = emitter_liquid_wall(crowd, wall, wall.velocity).w;
    let clinging = film * crowd.dt * sqrt(crowd.weight / crowd.size);
    let part = min(near * (emitter_liquid_thickness(own, crowd) * (0.2 + own.viscosity) + 4.0 * wall.grip * crowd.dt + 2.0 * clinging), 1.0);
    let relative = velocity - wall.velocity;
    let away = dot(relative, wall.normal);
    let sunk = saturate(1.0 - 2.0 * (wall.gap + crowd.inset) / crowd.size);
    let lift = film * crowd.dt * min(4.0 * crowd.weight, 0.2 * crowd.size / (crowd.dt * crowd.dt)) - away * min(8.0 * clinging, 0.5);
    return velocity - (relative - wall.normal * away) * part + wall.normal * (sunk * lift);
}

fn emitter_liquid_finish(own: EmitterFieldLiquid, crowd: EmitterCrowd, body: EmitterMingler, nudge: EmitterNudge, walls: EmitterWalls) -> EmitterNudge {
    let film = saturate(4.0 - 4.4 * nudge.first);
    var velocity = emitter_liquid_rubbed(own, crowd, walls.a, film, body.velocity + nudge.kick);
    velocity = emitter_liquid_rubbed(own, crowd, walls.c, film, emitter_liquid_rubbed(own, crowd, walls.b, film, velocity));
    // Ripples and sound would ring on for minutes. So liquid that bears weight is braked when slow.
    let speed = length(velocity);
    let slow = 0.03 * emitter_liquid_sound(crowd);
    let borne = saturate(nudge.first * 2.0 - 0.6) * length(crowd.gravity) / crowd.weight;
    let brake = borne * crowd.dt * (1.5 * speed * slow * slow / (slow * slow + speed * speed) + 0.002 * crowd.weight);
    // So is any that is crushed, since its shifts would otherwise pump it up.
    let crushed = max(abs(nudge.second) - 0.5 * EMITTER_MOST_STRAIN, 0.0) * min(crowd.dt / crowd.pace, 1.0);
    velocity *= max(1.0 - crushed - brake / max(speed, 1e-20), 0.0);
    return EmitterNudge(velocity - body.velocity, 0.0, nudge.shift, nudge.second);
}
