// needs: particles/gpu/solids
// Walks through an emitter's own solids, and then those of the world's that are near a path.
// search.c has the same, and says how it works.

const EMITTER_MEETS_WORLD = true;

// The mt_grid of obstacles.h, and then its nodes, cells and solids.
@group(0) @binding(7) var<storage, read> emitter_obstacles: array<vec4u>;

const EMITTER_FIRST_NODE = 3u;
const EMITTER_NO_SOLID = 0xffffffffu;
const EMITTER_SHORTCUTS = 8u;
const EMITTER_CORNER = 1.7321;

struct EmitterOutlook {
    to_world: mat3x3f,
    from_world: mat3x3f,
    origin: vec3f,
    radius: f32,
    gone: f32,
    pace: f32,
    shrink: f32,
    stretch: f32,
    even: bool,
    grain: f32,
    meets: bool,
}

// See add_row in round.c.
fn emitter_outlook() -> EmitterOutlook {
    let last = emitter_motion.solids + emitter_motion.solid_count * EMITTER_SOLID_LINES;
    let line = select(emitter_motion.row + EMITTER_ROW_LINES, last, EMITTER_ALONE);
    let there = emitter_transform(line);
    let back = emitter_transform(line + 3u);
    let a = emitter_floats(line + 6u);
    let b = emitter_table[line + 7u];
    return EmitterOutlook(
        mat3x3f(there[0], there[1], there[2]), mat3x3f(back[0], back[1], back[2]), there[3],
        a.x, a.y, a.z, a.w, bitcast<f32>(b.x), b.y != 0u, bitcast<f32>(b.z), b.w != 0u,
    );
}

fn emitter_unevenness() -> f32 {
    let outlook = emitter_outlook();
    return select(outlook.stretch * outlook.shrink, 1.0, outlook.even);
}

fn emitter_outlook_extent(position: vec3f) -> f32 {
    let outlook = emitter_outlook();
    let place = emitter_largest(outlook.origin) + emitter_largest(outlook.to_world * position);
    return (place + outlook.grain + outlook.radius) * outlook.shrink;
}

struct EmitterWalk {
    low: vec3f,
    number: u32,
    high: vec3f,
    part: f32,
    slowness: vec3f,
    own: u32, // solids that it has been through
    node: u32,
    end: u32,
    cell: u32, // its line
    taken: u32,
}

fn emitter_walk(at: EmitterProbe, coast: vec3f, fall: vec3f) -> EmitterWalk {
    let outlook = emitter_outlook();
    let way = outlook.to_world * coast;
    let sag = outlook.to_world * fall * 0.5;
    let start = outlook.to_world * at.position + outlook.origin + sag;
    let half = abs(sag) + (EMITTER_CORNER * outlook.radius + 4.0 * at.skin * outlook.stretch);
    let slowness = 1.0 / select(vec3f(1e-15), way, abs(way) > vec3f(1e-15));

    let grid = bitcast<vec4f>(emitter_obstacles[0]);
    let cells = emitter_obstacles[1];
    let short = emitter_largest(half + abs(way) * 0.5) * grid.w < 0.5;
    let cell = vec3u(clamp((start + way * 0.5 - grid.xyz) * grid.w, vec3f(), vec3f(cells.xyz - 1u)));
    return EmitterWalk(
        start - half, 0u, start + half, 1.0, slowness, 0u, 0u, select(cells.w, 0u, short | !outlook.meets),
        emitter_obstacles[2].y + 2u * ((cell.z * cells.y + cell.y) * cells.x + cell.x),
        select(EMITTER_SHORTCUTS + 1u, select(EMITTER_SHORTCUTS, 0u, short), outlook.meets),
    );
}

// Goes on to the next subtree, and gives whether there is one.
fn emitter_next_subtree(walk: ptr<function, EmitterWalk>) -> bool {
    let taken = (*walk).taken;
    let shortcut = emitter_obstacles[(*walk).cell + taken / 4u % 2u][taken % 4u];
    let listed = (taken < EMITTER_SHORTCUTS) & (shortcut != EMITTER_NO_SOLID);
    let after = emitter_obstacles[EMITTER_FIRST_NODE + 2u * select(0u, shortcut, listed)].w;
    (*walk).node = select(emitter_obstacles[1].w, shortcut, listed);
    (*walk).end = select(emitter_obstacles[2].x, after, listed);
    (*walk).taken = select(EMITTER_SHORTCUTS + 1u, taken + 1u, listed);
    return (taken <= EMITTER_SHORTCUTS) & ((*walk).node < (*walk).end);
}

fn emitter_step_on(walk: ptr<function, EmitterWalk>) -> bool {
    if (*walk).own < emitter_motion.solid_count {
        (*walk).number = (*walk).own;
        (*walk).own++;
        return true;
    }
    var found = false;
    while !found {
        // wgpu-native works out both sides of an &&, so calls that change something stand alone.
        if (*walk).node >= (*walk).end {
            if !emitter_next_subtree(walk) {
                break;
            }
        }
        let low = emitter_obstacles[EMITTER_FIRST_NODE + 2u * (*walk).node];
        let high = emitter_obstacles[EMITTER_FIRST_NODE + 2u * (*walk).node + 1u];
        let p = emitter_opaque(bitcast<vec3f>(low.xyz) - (*walk).high) * (*walk).slowness;
        let q = emitter_opaque(bitcast<vec3f>(high.xyz) - (*walk).low) * (*walk).slowness;
        let enters = min(p, q);
        let leaves = max(p, q);
        let crossed = max(max(enters.x, enters.y), max(enters.z, 0.0)) <= min(min(leaves.x, leaves.y), min(leaves.z, (*walk).part));
        (*walk).node = select(low.w, (*walk).node + 1u, crossed);
        (*walk).number = EMITTER_FIRST_OBSTACLE + high.w;
        found = crossed & (high.w != EMITTER_NO_SOLID);
    }
    return found;
}

fn emitter_obstacle_floats(line: u32) -> vec4f {
    return bitcast<vec4f>(emitter_obstacles[line]);
}

fn emitter_flatten(outlook: EmitterOutlook, at: EmitterProbe, solid: ptr<function, EmitterSolid>) {
    let part = outlook.gone + outlook.pace * at.time;
    let half = (*solid).vector + (*solid).change * part;
    let r = outlook.to_world * at.position - ((*solid).center + (*solid).velocity * part);
    let along = clamp(dot(r, half) / max(dot(half, half), 1e-30), -1.0, 1.0);
    let away = r - half * along;
    let normal = select((*solid).axes[0], normalize(away), dot(away, away) > 0.0);
    (*solid).center += (*solid).vector * along + normal * (*solid).radius;
    (*solid).velocity += (*solid).change * along + normal * (*solid).growth;
    (*solid).shape = EMITTER_PLANE;
    (*solid).vector = normal;
    (*solid).change = vec3f();
    (*solid).tilts = 0u;
    (*solid).spin = 0.0;
}

fn emitter_scaled_columns(m: mat3x3f, by: vec3f) -> mat3x3f {
    return mat3x3f(m[0] * by.x, m[1] * by.y, m[2] * by.z);
}

fn emitter_solid(number: u32, at: EmitterProbe) -> EmitterSolid {
    if number < EMITTER_FIRST_OBSTACLE {
        return emitter_own_solid(number);
    }
    let line = emitter_obstacles[2].z + (number - EMITTER_FIRST_OBSTACLE) * EMITTER_SOLID_LINES;
    var solid = emitter_solid_from(
        emitter_obstacles[line], emitter_obstacles[line + 1u], emitter_obstacles[line + 2u], emitter_obstacles[line + 3u],
        emitter_obstacles[line + 4u], emitter_obstacles[line + 5u], emitter_obstacles[line + 6u],
    );
    solid.axes = emitter_axes_from(
        emitter_obstacle_floats(line + 6u), emitter_obstacle_floats(line + 7u), emitter_obstacle_floats(line + 8u),
    );
    let outlook = emitter_outlook();
    let measure = transpose(outlook.to_world);
    let gone = outlook.gone;
    let pace = outlook.pace;
    solid.center = emitter_opaque(solid.center - outlook.origin);
    if emitter_is_round(solid) && !outlook.even {
        emitter_flatten(outlook, at, &solid);
    }
    if solid.spin > 0.0 {
        let turns = emitter_turns_from(
            emitter_obstacle_floats(line + 9u), emitter_obstacle_floats(line + 10u), emitter_obstacle_floats(line + 11u),
        );
        solid.axes += turns * gone;
        solid.turns = measure * turns * pace;
    }
    let axes = measure * solid.axes;
    let units = 1.0 / vec3f(length(axes[0]), length(axes[1]), length(axes[2]));
    solid.axes = emitter_scaled_columns(axes, units);
    solid.turns = emitter_scaled_columns(solid.turns, units);

    let grown = solid.side * outlook.radius;
    let vector = solid.vector + solid.change * gone;
    var center = solid.center + solid.velocity * gone;
    if solid.shape == EMITTER_PLANE {
        let shrink = 1.0 / length(measure * vector);
        center += vector * grown;
        solid.vector = measure * vector * shrink;
        solid.change = measure * solid.change * (shrink * pace);
    } else if solid.shape == EMITTER_BOX {
        solid.vector = max(vector + grown, vec3f()) * units;
        solid.change *= units * pace;
    } else {
        solid.vector = outlook.from_world * vector;
        solid.change = outlook.from_world * solid.change * pace;
        solid.radius = (solid.radius + solid.growth * gone + grown) * outlook.shrink;
        solid.growth *= pace * outlook.shrink;
    }
    solid.center = outlook.from_world * center;
    solid.velocity = outlook.from_world * solid.velocity * pace;
    solid.speed = (solid.speed + EMITTER_CORNER * solid.spin * outlook.radius) * pace * outlook.shrink;
    solid.spin *= pace * outlook.shrink * outlook.stretch;
    solid.give /= outlook.stretch;
    return solid;
}
