// needs: particles/gpu/state particles/gpu/events
// Moves and ages particles as kernel_move.h does, and marks what befell them in the ledger.
// update.wgsl or update_none.wgsl is joined with it.

struct EmitterFate {
    died: bool,
    hit: bool,
    free: bool,
    draining: bool,
    raised: bool,
}

struct EmitterMoved {
    body: EmitterBody, // its life is not yet negated
    hit: bool,
    ended: bool,
    raised: bool,
    event: u32,
}

// By the whole units of its own precision that the clock has passed.
fn emitter_older(age: f32) -> f32 {
    if age < 1.0 || emitter_motion.dt >= 16.0 {
        return age + emitter_motion.dt;
    }
    let ticks_a_second = 67108864.0;
    let exponent = min(bitcast<u32>(age) >> 23u, 154u) - 124u;
    let ticks = emitter_motion.ticks & vec2u(0xffffffffu << exponent);
    return age + f32(ticks.y - ticks.x) / ticks_a_second;
}

// By its bits, since a compiler may assume that no number is NaN.
fn emitter_is_finite(position: vec3f) -> bool {
    return (bitcast<u32>(position.x + position.y + position.z) & 0x7fffffffu) < bitcast<u32>(1e30f);
}

fn emitter_record_trail(slot: u32, body: EmitterBody, before: vec3f) {
    let ended = max(body.age - abs(body.life), 0.0);
    let began = min(body.age, emitter_motion.dt);
    for (var k = 0u; k < emitter_motion.trail_count; k++) {
        let ago = emitter_motion.trail_since + f32(k) * emitter_motion.trail_gap;
        let part = select(saturate((ago - ended) / max(began - ended, 1e-30)), 1.0, ago >= began);
        let point = (emitter_motion.trail_head + k) % emitter_trail_points(emitter_seat);
        emitter_set_trail(slot, point, mix(body.position, before, part));
    }
}

fn emitter_drain(slot: u32, given: EmitterBody) -> EmitterFate {
    var body = given;
    body.age += emitter_motion.dt;
    var drain = emitter_motion.drain;
    if EMITTER_COLLIDES && !emitter_has(emitter_seat, EMITTER_CONTACTS_UNSET) {
        let lived = bitcast<f32>(emitter_extras[emitter_contact_at(emitter_seat, slot) + 1u]);
        drain = max(drain, min(emitter_motion.kill_drain, body.life - body.life / lived));
    }
    let drained = body.age + body.life >= min(drain, -body.life);
    body.life = select(body.life, 0.0, drained);
    emitter_bodies[slot] = body;
    if EMITTER_COLLIDES && emitter_has(emitter_seat, EMITTER_CONTACTS_UNSET) {
        emitter_extras[emitter_contact_at(emitter_seat, slot) + 1u] = bitcast<u32>(1.0);
    }
    emitter_record_trail(slot, body, body.position);
    return EmitterFate(false, false, drained, !drained, false);
}

// Gives the age at which the particle dies, or died.
fn emitter_note_contacts(slot: u32, body: EmitterBody, m: EmitterMover, span: f32, expired: bool) -> f32 {
    let at = emitter_contact_at(emitter_seat, slot);
    let kept = bitcast<vec2f>(vec2u(emitter_extras[at], emitter_extras[at + 1u]));
    let before = select(kept, vec2f(0.0, max(body.age, 0.0)), emitter_has(emitter_seat, EMITTER_CONTACTS_UNSET));
    let bounced = select(before.x, body.age + m.hit_time, m.hit);
    let lived = select(body.life, max(bounced, 1e-20), m.killed);
    let spun = select(before.y + (span - m.still), lived / body.life, expired || m.killed);
    emitter_extras[at] = bitcast<u32>(bounced);
    emitter_extras[at + 1u] = bitcast<u32>(spun);
    if m.hit && emitter_has(emitter_seat, EMITTER_KEEPS_PLACES) {
        emitter_set_vector(at + 2u, m.contact);
    }
    return lived;
}

fn emitter_move_slot(slot: u32) -> EmitterFate {
    let body = emitter_bodies[slot];
    // With a trail, the dead keep their slots until a later step frees them.
    let lingers = emitter_trail_points(emitter_seat) > 0u;
    if body.life <= 0.0 {
        if lingers && body.life < 0.0 {
            return emitter_drain(slot, body);
        }
        return EmitterFate(false, false, true, false, false);
    }
    let end = min(body.life - body.age, emitter_motion.dt);
    let span = max(end + min(body.age, 0.0), 0.0);
    emitter_traveller.age = body.age;
    emitter_traveller.life = body.life;
    if EMITTER_HAS_RARE {
        emitter_traveller.key = emitter_seat.key;
        emitter_traveller.id = emitter_tags[slot].x;
    }
    let m = emitter_take_legs(body.position, body.velocity, span, end);
    var moved = EmitterBody(m.at.position, emitter_older(body.age), m.at.velocity, body.life);
    let expired = moved.age >= body.life;
    if EMITTER_COLLIDES {
        moved.life = emitter_note_contacts(slot, body, m, span, expired);
    }
    emitter_paint(slot, emitter_leg_from(moved.position, moved.velocity, emitter_motion.dt, 0.0));
    let updated = emitter_updated(slot, EmitterMoved(moved, m.hit, expired || m.killed, false, 0u));
    moved = updated.body;
    let finite = emitter_is_finite(moved.position);
    let died = finite && updated.ended;
    moved.life = select(0.0, select(moved.life, -moved.life, died), finite);
    emitter_bodies[slot] = moved;
    emitter_record_trail(slot, moved, body.position);
    if EMITTER_REPORTS && finite {
        emitter_report(slot, m, updated);
    }
    var raised = updated.raised;
    if emitter_has(emitter_seat, EMITTER_HAS_MEMORIES) {
        raised |= bitcast<i32>(emitter_extras[emitter_memory_at(emitter_seat, slot)]) < 0;
    }
    return EmitterFate(died, finite && m.hit, !finite || (died && !lingers), died && lingers, finite && raised);
}

const EMITTER_PAGES_IN_GROUP = 32u;

// For each of the workgroup's pages: its number in the store, its emitter's row, how many of its
// slots may hold a particle, and how many must be visited.
var<workgroup> emitter_pages: array<vec4u, EMITTER_PAGES_IN_GROUP>;
var<workgroup> emitter_marks: array<array<atomic<u32>, EMITTER_KINDS>, EMITTER_PAGES_IN_GROUP>;

fn emitter_plan_page(work: EmitterWork, item: u32) -> vec4u {
    let job = emitter_job(work, item);
    let seat = emitter_seat_at(job.row);
    let own = item - job.start;
    let page = seat.first_page + own;
    let taken = select(0u, emitter_extras[seat.counters + EMITTER_TAKEN], emitter_has(seat, EMITTER_GAVE_BIRTH));
    let newborn = taken - min(emitter_free_before(work, seat, own), taken);
    if own >= seat.known {
        return vec4u(page, job.row, min(newborn, EMITTER_PAGE), EMITTER_PAGE);
    }
    let used = newborn > 0u || emitter_extras[work.ledger + page] != 0u;
    return vec4u(page, job.row, EMITTER_PAGE, select(0u, EMITTER_PAGE, used));
}

fn emitter_mark(place: u32, kind: u32, happened: bool) {
    if happened {
        atomicOr(&emitter_marks[place / EMITTER_PAGE][kind], 1u << (place % EMITTER_PAGE));
    }
}

fn emitter_visit(place: u32) {
    let page = emitter_pages[place / EMITTER_PAGE];
    if page.w == 0u {
        return;
    }
    let slot = page.x * EMITTER_PAGE + place % EMITTER_PAGE;
    var fate = EmitterFate(false, false, true, false, false);
    if place % EMITTER_PAGE < page.z {
        if !EMITTER_ALONE {
            emitter_seat = emitter_seat_at(page.y);
            emitter_load_motion(page.y);
        }
        fate = emitter_move_slot(slot);
    } else {
        emitter_bodies[slot].life = 0.0;
    }
    // Most slots are in use and alive, so those two are marked the other way round.
    emitter_mark(place, EMITTER_IN_USE, fate.free);
    emitter_mark(place, EMITTER_ALIVE, fate.draining);
    emitter_mark(place, EMITTER_DIED, fate.died);
    emitter_mark(place, EMITTER_HIT, fate.hit);
    emitter_mark(place, EMITTER_RAISED, fate.raised);
}

@compute @workgroup_size(256)
fn emitter_move(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    let work = emitter_work();
    let first = item_index(id) / 256u * EMITTER_PAGES_IN_GROUP;
    if EMITTER_ALONE {
        emitter_seat = emitter_seat_at(emitter_job(work, 0u).row);
        emitter_load_motion(emitter_job(work, 0u).row);
    }
    // WebGPU zeroes workgroup memory, but wgpu-native does not.
    if lane < EMITTER_KINDS * EMITTER_PAGES_IN_GROUP {
        atomicStore(&emitter_marks[lane / EMITTER_KINDS][lane % EMITTER_KINDS], 0u);
    }
    if lane < EMITTER_PAGES_IN_GROUP {
        emitter_pages[lane] = vec4u();
        if first + lane < work.items {
            emitter_pages[lane] = emitter_plan_page(work, first + lane);
        }
    }
    workgroupBarrier();
    for (var place = lane; place < EMITTER_PAGES_IN_GROUP * EMITTER_PAGE; place += 256u) {
        emitter_visit(place);
    }
    workgroupBarrier();
    let index = lane % EMITTER_PAGES_IN_GROUP;
    let kind = lane / EMITTER_PAGES_IN_GROUP;
    if kind < work.kinds && first + index < work.items {
        let page = emitter_pages[index];
        let used = select(0u, ~atomicLoad(&emitter_marks[index][EMITTER_IN_USE]), page.w != 0u);
        let marks = atomicLoad(&emitter_marks[index][kind]);
        emitter_extras[work.ledger + kind * work.pages + page.x] = select(marks, used & ~marks, kind <= EMITTER_ALIVE);
    }
}
