// needs: compute/neighbours/walk particles/crowd/sort particles/crowd/crowd particles/gpu/state particles/gpu/solids particles/formulas/contacts
// Solves the crowds of one kind. gpu.c joins obstacles.wgsl or obstacles_none.wgsl with it, and the
// field's file; and writes the calls to that: emitter_enter, _meet, _answer and _finish.

const EMITTER_TURNS = true;
const EMITTER_PROGRAM_LINES = 0u;

// See packed_member in gpu.c.
const EMITTER_MEMBER_LINE = 4u;
const EMITTER_CROWD_LINE = 13u;

@group(1) @binding(6) var<storage, read_write> emitter_besides: array<vec4f>;

var<private> emitter_crowd: EmitterCrowd;

fn emitter_load_member(row: u32) {
    let a = emitter_floats(row + EMITTER_CROWD_LINE);
    let b = emitter_floats(row + EMITTER_CROWD_LINE + 1u);
    let c = emitter_floats(row + EMITTER_CROWD_LINE + 2u);
    let d = emitter_table[row + EMITTER_CROWD_LINE + 3u];
    emitter_crowd = EmitterCrowd(a.xyz, a.w, b.xyz, b.w, c.x, c.y, c.z, c.w, bitcast<f32>(d.x), d.y, d.z, d.w);
    emitter_motion.row = row;
    emitter_motion.forces = row + EMITTER_CROWD_LINE + 4u;
    emitter_motion.solids = emitter_motion.forces + EMITTER_FORCE_LINES;
    emitter_motion.solid_count = emitter_table[row + EMITTER_MEMBER_LINE].x;
}

fn emitter_walls_near(position: vec3f) -> EmitterWalls {
    let at = EmitterProbe(position, emitter_crowd.dt, vec3f(), emitter_crowd.sight / 4.0);
    var walls = emitter_no_walls(emitter_crowd);
    var walk = emitter_walk(at, vec3f(), vec3f());
    while emitter_step_on(&walk) {
        let solid = emitter_solid(walk.number, at);
        for (var index = 0u; index < solid.faces && (solid.kill == 0u || EMITTER_SHUNS_KILLERS); index++) {
            walls = emitter_walls_with(emitter_crowd, solid, index, position, walls);
        }
    }
    return walls;
}

// In a dispatch over one store's seats, an invocation's slot and item.
struct EmitterSpot {
    slot: u32,
    item: u32,
    first: bool, // of its seat
}

fn emitter_take_spot(work: EmitterWork, index: u32) -> EmitterSpot {
    let job = emitter_job(work, index);
    emitter_seat = emitter_seat_at(job.row);
    emitter_load_member(job.row);
    return EmitterSpot(emitter_seat.first_page * EMITTER_PAGE + index - job.start, job.details.x + index - job.start, index == job.start);
}

fn emitter_remembers() -> bool {
    return emitter_table[emitter_motion.row + EMITTER_MEMBER_LINE].y != 0u;
}

fn emitter_mingler_at(slot: u32) -> EmitterMingler {
    let body = emitter_bodies[slot];
    var memory = 0u;
    if emitter_remembers() {
        memory = emitter_extras[emitter_memory_at(emitter_seat, slot)];
    }
    return EmitterMingler(body.position, bitcast<f32>(memory), body.velocity, emitter_tags[slot].x);
}

@compute @workgroup_size(128)
fn emitter_collect(@builtin(global_invocation_id) id: vec3u) {
    let work = emitter_work();
    if item_index(id) >= work.items {
        return;
    }
    let spot = emitter_take_spot(work, item_index(id));
    if spot.first {
        emitter_cells[emitter_seat_number(emitter_motion.row)] = emitter_marked_before(work, emitter_seat, emitter_alive_kind(emitter_seat), emitter_seat.known);
    }
    if emitter_bodies[spot.slot].life <= 0.0 {
        // Not a constant, which may not be infinite.
        emitter_records[spot.item].place = bitcast<vec4f>(vec4u(EMITTER_NOWHERE | (spot.slot & 1u)));
        return;
    }
    let mate = emitter_enter(emitter_mingler_at(spot.slot), spot.item);
    emitter_records[spot.item] = EmitterRecord(vec4f(mate.position, mate.first), vec4f(mate.velocity, mate.second));
}

fn emitter_mate_at(index: u32) -> EmitterMate {
    let place = emitter_places[index];
    let motion = emitter_motions[index];
    return EmitterMate(place.xyz, place.w, motion.xyz, motion.w);
}

// Gives whether that place in sorted order has a particle.
fn emitter_take_place(index: u32) -> bool {
    let work = emitter_work();
    if index >= work.items {
        return false;
    }
    emitter_load_member(emitter_job(work, emitter_order[index]).row);
    return neighbour_is_finite(emitter_places[index].xyz);
}

fn neighbour_position(index: u32) -> vec3f {
    return emitter_places[index].xyz;
}

fn emitter_sum_neighbours(me: EmitterMate, weighs: bool) -> EmitterSums {
    let row = emitter_motion.row;
    var walk = neighbour_walk(emitter_tribe_table(row), me.position, emitter_crowd.reach * emitter_crowd.reach, emitter_most_neighbours(row));
    var sums = EmitterSums();
    while neighbour_goes_on(walk) {
        var batch = neighbour_batch(&walk);
        while batch.near != 0u {
            let other = emitter_mate_at(neighbour_take(&batch, walk.search.step));
            let offset = other.position - me.position;
            if dot(offset, offset) > 1e-30 {
                let terms = emitter_meet(me, other, weighs);
                sums = EmitterSums(sums.a + terms.a, sums.b + terms.b, sums.c + terms.c);
            }
        }
    }
    let weight = f32(walk.search.step);
    return EmitterSums(sums.a * weight, sums.b * weight, sums.c * weight);
}

@compute @workgroup_size(128)
fn emitter_solve(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    if emitter_take_place(index) {
        let me = emitter_mate_at(index);
        let nudge = emitter_answer(me, emitter_sum_neighbours(me, false), emitter_order[index]);
        emitter_records[emitter_order[index]] = EmitterRecord(vec4f(nudge.kick, nudge.first), vec4f(nudge.shift, nudge.second));
    }
}

@compute @workgroup_size(128)
fn emitter_apply(@builtin(global_invocation_id) id: vec3u) {
    let work = emitter_work();
    if item_index(id) >= work.items {
        return;
    }
    let spot = emitter_take_spot(work, item_index(id));
    if emitter_bodies[spot.slot].life <= 0.0 {
        return;
    }
    let body = emitter_mingler_at(spot.slot);
    let record = emitter_records[spot.item];
    let walls = emitter_walls_near(body.position);
    let nudge = emitter_finish(body, EmitterNudge(record.place.xyz, record.place.w, record.motion.xyz, record.motion.w), walls);
    let after = emitter_nudged(emitter_crowd, emitter_force(0u), body, nudge, walls);
    emitter_bodies[spot.slot].position = after.position;
    emitter_bodies[spot.slot].velocity = after.velocity;
    if emitter_remembers() {
        emitter_extras[emitter_memory_at(emitter_seat, spot.slot)] = bitcast<u32>(after.memory);
    }
}
