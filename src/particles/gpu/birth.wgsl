// needs: particles/gpu/table_shared particles/gpu/shares particles/gpu/wide particles/gpu/sources particles/formulas/shapes
// Gives birth into the lowest free slots. particle.c has the same for colours and parents.
// spawn.wgsl or spawn_none.wgsl is joined with it.

// See packed_run in round.c.
struct Run {
    births: u32,
    first_id: u32,
    count: u32,
    skipped: u32,
    start: f32,
    spacing: f32,
    group: u32,
    cause: u32,
    reformed: bool,
    event_key: u32,
    source: u32,
    journey: u32,
    dt: f32,
}

var<private> work: EmitterWork;
var<private> run: Run;
var<private> births: EmitterBirths;

fn load_run(line: u32) {
    let a = emitter_table[line];
    let b = emitter_table[line + 1u];
    let c = emitter_table[line + 2u];
    run = Run(a.x, a.y, a.z, a.w, bitcast<f32>(b.x), bitcast<f32>(b.y), b.z, b.w & 0xffffu, b.w > 0xffffu, c.x, c.y, c.z, bitcast<f32>(c.w));
}

const FORMS_LINE = 10u;

fn load_births(line: u32) {
    let a = emitter_floats(line + 3u);
    let b = emitter_floats(line + 4u);
    let c = emitter_floats(line + 5u);
    let d = emitter_floats(line + 6u);
    let e = emitter_floats(line + 7u);
    let f = emitter_table[line + 8u];
    let g = emitter_table[line + 9u];
    births = EmitterBirths(
        emitter_transform(line), a.xyz, a.w, b.xyz, b.w, c.xyz, c.w, d.xyz, d.w, e.xy, e.zw,
        f.x, f.y, f.z, f.w, g.x, g.y, g.z, g.w, line + FORMS_LINE + 2u,
    );
}

const ON_DEATH = 0u;
const ON_STEP = 2u;
const ON_EVENT = 3u;
const NO_EVENT = 4u;
const LISTED = 5u;
const LAST_RUN = 0x80000000u;

fn birth_point(id: u32, key: u32) -> EmitterSourcePoint {
    if births.shape < EMITTER_FIRST_SOURCE_SHAPE {
        return emitter_point_in_shape(births, key);
    }
    return emitter_point_in_source(births, births.source, id, emitter_seat.key);
}

fn own_color(key: u32) -> vec4f {
    let last = births.color_count - 1u;
    let along = emitter_draw(key, EMITTER_DRAW_COLOR) * f32(last + births.distinct_colors);
    let index = min(u32(along), last);
    let part = select(along - f32(index), 0.0, births.distinct_colors != 0u);
    return mix(emitter_floats(births.colors + index), emitter_floats(births.colors + min(index + 1u, last)), part);
}

// Where a parent's event was, and when, as the part of the step before it.
fn parent_event(seat: EmitterSeat, slot: u32, sibling: u32, key: u32) -> vec4f {
    let parent = parent_body(slot);
    if run.cause == ON_DEATH {
        return vec4f(parent.position, 1.0 - (parent.age + parent.life) / run.dt);
    }
    if run.cause == ON_EVENT {
        return vec4f(parent.position, 1.0);
    }
    let at = emitter_contact_at(seat, slot);
    let straight = parent.age - select(0.0, parent_extra(at), emitter_has(seat, EMITTER_HAS_CONTACTS));
    if run.cause == ON_STEP {
        let moment = (f32(sibling) + emitter_draw(key, EMITTER_DRAW_MOMENT)) / f32(run.group);
        let back = min((1.0 - moment) * run.dt, straight);
        return vec4f(parent.position - parent.velocity * back, moment);
    }
    return vec4f(parent_extra(at + 2u), parent_extra(at + 3u), parent_extra(at + 4u), 1.0 - straight / run.dt);
}

fn parent_kind(parent: EmitterSeat) -> u32 {
    return select(min(EMITTER_DIED + run.cause, EMITTER_RAISED), emitter_alive_kind(parent), run.cause == ON_STEP);
}

// Takes a newborn back to where its instance was at that moment.
fn on_journey(body: EmitterBody, moment: f32) -> EmitterBody {
    let origin = emitter_transform(run.journey);
    let way = emitter_floats(run.journey + 3u);
    let part = mix(way.x, way.y, moment);
    let start = origin * vec4f(body.position, 1.0);
    let aim = origin * vec4f(body.velocity, 0.0);
    let turned = mix(aim, body.velocity, part);
    let speed = mix(length(aim), length(body.velocity), part);
    let inherited = (body.position - start) * (way.z * births.inherit_velocity);
    let velocity = turned * (speed / max(length(turned), 1e-30)) + inherited;
    return EmitterBody(mix(start, body.position, part), body.age, velocity, body.life);
}

fn launch(key: u32, point: EmitterSourcePoint, offset: vec3f, inherited: vec3f, moment: f32) -> EmitterBody {
    let newborn = emitter_launch(births, key, point);
    let body = EmitterBody(newborn.position + offset, -moment * run.dt, newborn.velocity + inherited, newborn.life);
    if run.journey != 0u {
        return on_journey(body, moment);
    }
    return body;
}

fn store_form(slot: u32, key: u32) {
    let drawn = emitter_draw_form(emitter_floats(run.births + FORMS_LINE), emitter_floats(run.births + FORMS_LINE + 1u), key);
    let form = select(vec4u(), bitcast<vec4u>(drawn), run.reformed);
    let at = emitter_form_at(emitter_seat, slot);
    emitter_extras[at.x] = form.x;
    emitter_extras[at.y] = form.y;
    emitter_extras[at.z] = form.z;
    emitter_extras[at.w] = form.w;
}

// `first_event` is the number of the first in this part of the parent.
fn give_birth(row: u32, slot: u32, index: u32, first_event: u32) {
    var parent_slot = 0u;
    var id = run.first_id + index;
    var moment = saturate(run.start + run.spacing * f32(index / run.group));
    var offset = births.travel * moment;
    var inherited = births.velocity;
    var tint = vec4f(1.0);
    var given = vec2u(); // a list's colour and size
    if run.cause == LISTED {
        let line = run.source + 2u * (index / run.group);
        offset = emitter_floats(line).xyz;
        inherited = emitter_floats(line + 1u).xyz;
        given = vec2u(emitter_table[line + 1u].w, emitter_table[line].w);
    } else if run.cause != NO_EVENT {
        let parent = emitter_seat_at(run.source);
        parent_slot = find_parent(work, parent, parent_kind(parent), index / run.group - first_event);
        let sibling = index % run.group;
        let tag = parent_tag(parent_slot);
        id = random_keyed(run.event_key, tag.x) + sibling;
        let event = parent_event(parent, parent_slot, sibling, random_keyed(emitter_seat.key, id));
        offset = event.xyz;
        moment = saturate(event.w);
        inherited = parent_body(parent_slot).velocity * births.inherit_velocity;
        if births.inherit_color != 0u {
            tint = unpack4x8unorm(tag.y);
        }
    }

    let key = random_keyed(emitter_seat.key, id);
    let point = birth_point(id, key);
    let color = select(pack4x8unorm(own_color(key) * tint), given.x, given.x != 0u);
    emitter_tags[slot] = vec2u(id, pack4x8unorm(unpack4x8unorm(color) * point.color));
    if emitter_has(emitter_seat, EMITTER_HAS_CONTACTS) {
        emitter_set_wide(emitter_contact_at(emitter_seat, slot), vec2u());
    }
    if emitter_has(emitter_seat, EMITTER_HAS_MEMORIES) {
        emitter_extras[emitter_memory_at(emitter_seat, slot)] = 0u;
    }
    if emitter_own_words(emitter_seat) > 0u {
        emitter_extras[emitter_own_at(emitter_seat, slot, 0u)] = given.y;
    }
    if emitter_has(emitter_seat, EMITTER_HAS_FORMS) {
        store_form(slot, key);
    }
    let body = emitter_spawned(row, slot, launch(key, point, offset, inherited, moment), parent_slot);
    emitter_bodies[slot] = body;
    for (var past = 0u; past < emitter_trail_points(emitter_seat); past++) {
        emitter_set_trail(slot, past, body.position);
    }
}

fn find_free(nth: u32) -> u32 {
    let seat = emitter_seat;
    let known = emitter_free_before(work, seat, seat.known);
    if nth >= known {
        return (seat.first_page + seat.known) * EMITTER_PAGE + nth - known;
    }
    var page = 0u;
    var count = seat.known;
    while count > 1u {
        let half = count / 2u;
        page += select(0u, half, emitter_free_before(work, seat, page + half) <= nth);
        count -= half;
    }
    let bits = ~emitter_extras[work.ledger + seat.first_page + page];
    return (seat.first_page + page) * EMITTER_PAGE + nth_bit(bits, nth - emitter_free_before(work, seat, page));
}

fn add_to_counter(counter: u32, count: vec2u) {
    let at = emitter_seat.counters + counter;
    let before = select(vec2u(), emitter_wide(at), emitter_has(emitter_seat, EMITTER_COUNTED));
    emitter_set_wide(at, wide_sum(before, count));
}

// Only the GPU knows how many births a parent causes, so a fixed number of invocations share them.
@compute @workgroup_size(64)
fn birth(@builtin(global_invocation_id) id: vec3u) {
    work = emitter_work();
    if item_index(id) >= work.items {
        return;
    }
    let job = emitter_job(work, item_index(id));
    let first = item_index(id) - job.start;
    emitter_seat = emitter_seat_at(job.row);
    load_run(job.details.x);
    let capacity = emitter_table[job.row + 4u].w;
    let free = share_of_free_slots(work, emitter_seat);
    let vacant = min(capacity - all_alive(work, emitter_seat), free.all);
    let skipped = min(run.skipped, vacant);
    var wanted = vec2u(run.count, 0u);
    var span = max(vec2u(free.first, free.end), vec2u(skipped)) - skipped; // of this dispatch's births
    var events = Share();
    if run.cause < NO_EVENT {
        run.source = parent_row(work, run.source);
        let parent = emitter_seat_at(run.source);
        events = share_of_events(work, parent, parent_kind(parent));
        wanted = wide_product(events.all, run.group);
        span.x = max(span.x, wide_narrowed(wide_product(events.first, run.group)));
        span.y = min(span.y, wide_narrowed(wide_product(events.end, run.group)));
    }
    let count = min(wide_narrowed(wanted), vacant - skipped);
    let end = min(span.y, count);
    let start = min(span.x, end) + first;
    if start < end {
        load_births(run.births);
    }
    for (var index = start; index < end; index += job.details.y & ~LAST_RUN) {
        give_birth(job.row, find_free(skipped + index - free.first), index, events.first);
    }
    if first == 0u && job.details.y >= LAST_RUN {
        let born = vec2u(skipped + count, 0u);
        add_to_counter(EMITTER_BORN, born);
        add_to_counter(EMITTER_DROPPED, wide_difference(wide_sum(wanted, vec2u(run.skipped, 0u)), born));
        add_to_counter(EMITTER_REPORTED, vec2u());
        emitter_extras[emitter_seat.counters + EMITTER_TAKEN] = born.x - min(born.x, free.first);
    }
}

// An instance has moved: its particles stay where they were in the world.
@compute @workgroup_size(64)
fn carry(@builtin(global_invocation_id) id: vec3u) {
    work = emitter_work();
    if item_index(id) >= work.items {
        return;
    }
    let job = emitter_job(work, item_index(id));
    emitter_seat = emitter_seat_at(job.row);
    let slot = emitter_seat.first_page * EMITTER_PAGE + item_index(id) - job.start;
    var body = emitter_bodies[slot];
    if body.life == 0.0 {
        return;
    }
    let by = emitter_transform(job.details.x);
    body.position = by * vec4f(body.position, 1.0);
    body.velocity = by * vec4f(body.velocity, 0.0);
    emitter_bodies[slot] = body;
    let resize = emitter_floats(job.details.x + 3u).w;
    if resize != 1.0 {
        let at = emitter_own_at(emitter_seat, slot, 0u);
        let size = bitcast<f32>(emitter_extras[at]);
        emitter_extras[at] = bitcast<u32>(select(size, -1.0, size == 0.0) * resize);
    }
    for (var point = 0u; point < emitter_trail_points(emitter_seat); point++) {
        let at = emitter_trail_at(emitter_seat, slot, point);
        let words = vec3u(emitter_extras[at], emitter_extras[at + 1u], emitter_extras[at + 2u]);
        emitter_set_vector(at, by * vec4f(bitcast<vec3f>(words), 1.0));
    }
}
