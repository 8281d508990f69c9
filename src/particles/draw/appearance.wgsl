// needs: particles/gpu/slots particles/draw/shot particles/draw/palette
// What a particle looks like from the camera. The structs are those of drawer.h, and the ramps
// those of ramps.h. programs.wgsl or programs_none.wgsl is joined with it.

@group(0) @binding(0) var<storage, read> emitter_bodies: array<EmitterBody>;
@group(0) @binding(1) var<storage, read> emitter_tags: array<vec2u>;
@group(0) @binding(2) var<storage, read> emitter_extras: array<u32>;

struct Entry {
    seat: EmitterSeat,
    trail_head: u32,
    image: u32, // its slot, from 1
    batch: u32,
    trail_since: f32,
    inputs: u32, // the line of its program's
    // Of its instance:
    to_view: mat4x3f,
    tint: vec4f,
    axes: mat2x2f,
    scale: f32,
    time_offset: f32,
}

struct Look {
    sizes: vec4f, // these two are its first mt_forms
    turns: vec4f,
    uv: vec4f,
    kept: vec4f,
    frames: vec2u,
    frame_rate: f32,
    random_frame: u32,
    brightness: f32,
    billboard_size: f32,
    softness: f32,
    stretch: f32,
    ribbon_width: f32,
    soft_depth: f32,
    tallness: f32, // of a frame of the image: its height over its width
    roll_speed: f32,
    layer: u32,
    premultiplied: u32,
    additive: u32,
    stop_counts: vec3u, // of the colour, the size and the height
    trail_time: f32,
    trail_gap: f32,
    speed_stop_counts: vec2u, // of the colour and the size
    opacity: f32,
    blend_frames: bool,
    textured_ribbons: bool,
    ribbon_pace: f32,
    half_resolution: bool,
    stops: u32, // their line
    stops_before_palette: u32, // 0 if it has none
}

var<private> entry: Entry;
var<private> look: Look;

const PLACE_LINES = 6u;
const LOOK_LINES = 10u;
const STOP_LINES = 4u;

// A list numbers the slots of all its stores in one row. The bound store's start at this page.
fn first_listed_page(work: EmitterWork) -> u32 {
    return work.details.y >> 5u;
}

fn slot_bits(work: EmitterWork) -> u32 {
    return work.details.x & 31u;
}

// What an item of a list stands for.
struct Listed {
    slot: u32,
    segment: u32, // of its ribbon, from 1; or 0 for its billboard
    bound: bool,  // the slot is the bound store's
}

fn listed(item: u32) -> Listed {
    let work = emitter_work();
    let slot = (item & ((1u << slot_bits(work)) - 1u)) - first_listed_page(work) * EMITTER_PAGE;
    return Listed(slot, item >> slot_bits(work), slot / EMITTER_PAGE < work.pages);
}

// The word of a listing's notes that has the row of a slot's emitter.
fn row_note(work: EmitterWork, slot: u32) -> u32 {
    return work.more.w + first_listed_page(work) + slot / EMITTER_PAGE;
}

fn load_look(line: u32) {
    let frames = emitter_table[line + 4u];
    let a = emitter_floats(line + 5u);
    let b = emitter_floats(line + 6u);
    let c = emitter_table[line + 7u];
    let trail = emitter_floats(line + 8u);
    let d = emitter_table[line + 9u];
    look = Look(
        emitter_floats(line), emitter_floats(line + 1u), emitter_floats(line + 2u), emitter_floats(line + 3u),
        frames.xy, bitcast<f32>(frames.z), frames.w, a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w,
        c.x, c.y, c.z, (vec3u(c.w) >> vec3u(0u, 8u, 16u)) & vec3u(255u), trail.x, trail.y,
        emitter_table[line + 8u].zw, bitcast<f32>(d.x), d.y != 0u, (d.z & 1u) != 0u, bitcast<f32>(d.w), d.z > 1u,
        line + LOOK_LINES, c.w >> 24u,
    );
}

fn load_entry(row: u32) {
    let own = emitter_table[row + 2u];
    let place = select(own.y, SHOT_LINE + SHOT_LINES, EMITTER_ALONE);
    let axes = emitter_floats(place + 4u);
    let rest = emitter_floats(place + 5u);
    entry = Entry(
        emitter_seat_at(row), own.z & 63u, (own.z >> 6u) & 31u, own.z >> 11u, bitcast<f32>(own.w),
        select(row + ENTRY_LINES, own.x, EMITTER_ALONE),
        emitter_transform(place), emitter_floats(place + 3u), mat2x2f(axes.xy, axes.zw), rest.x, rest.y,
    );
    load_look(select(own.x, SHOT_LINE + SHOT_LINES + PLACE_LINES, EMITTER_ALONE));
}

// In its own space, with no tint: what `appear` may change.
struct Shown {
    position: vec3f,
    velocity: vec3f,
    color: vec4f,
    size: vec2f,
    angle: f32,
}

struct Seen {
    center: vec3f, // in view space
    size: vec2f,   // 0 before its birth
    velocity: vec3f,
    age: f32,
    color: vec4f, // premultiplied; or all ones, if its program shades it
    part: f32,    // of its life
    key: u32,
    straight: f32, // seconds since its birth or its last impact
    angle: f32,
    shift: vec3f, // how far `appear` moved it, in view space
    own_color: vec4f,
    tallness: f32, // what its image does to its height
}

fn between(low: f32, high: f32, at: f32) -> f32 {
    return select((at - low) / (high - low), 1.0, at >= high);
}

// Each ramp of sizes has the first or the second half of one of a stop's lines.
fn size_stop(index: u32, line: u32, second: bool) -> vec2f {
    let both = emitter_floats(look.stops + STOP_LINES * index + line);
    return select(both.xy, both.zw, second);
}

fn size_at(at: f32, count: u32, line: u32, second: bool) -> f32 {
    var before = size_stop(0u, line, second);
    var size = before.y;
    for (var i = 1u; i < count && at >= before.x; i++) {
        let next = size_stop(i, line, second);
        size = mix(before.y, next.y, between(before.x, next.x, at));
        before = next;
    }
    return size;
}

fn color_stop_at(index: u32, by_speed: bool) -> f32 {
    let both = size_stop(index, 1u, false);
    return select(both.x, both.y, by_speed);
}

fn color_at(at: f32, count: u32, by_speed: bool) -> vec4f {
    let first = look.stops + select(0u, 3u, by_speed);
    var color = emitter_floats(first);
    var before = color_stop_at(0u, by_speed);
    for (var i = 1u; i < count && at >= before; i++) {
        let next = color_stop_at(i, by_speed);
        color = mix(color, emitter_floats(first + STOP_LINES * i), between(before, next, at));
        before = next;
    }
    return color;
}

fn extra(at: u32) -> f32 {
    return bitcast<f32>(emitter_extras[at]);
}

// Its age at its last impact, and the seconds that it has spun.
fn past_of(slot: u32, body: EmitterBody) -> vec2f {
    if !emitter_has(entry.seat, EMITTER_HAS_CONTACTS) {
        return vec2f(0.0, body.age);
    }
    let at = emitter_contact_at(entry.seat, slot);
    return vec2f(extra(at), extra(at + 1u));
}

// Never further back than its last impact, which would be in the solid.
fn position_of(slot: u32, body: EmitterBody) -> vec3f {
    return body.position + body.velocity * max(entry.time_offset, past_of(slot, body).x - body.age);
}

fn own_word(slot: u32, word: u32) -> f32 {
    return extra(emitter_own_at(entry.seat, slot, word));
}

fn color_of(slot: u32) -> vec4f {
    if emitter_has(entry.seat, EMITTER_HAS_COLORS) {
        return vec4f(own_word(slot, 1u), own_word(slot, 2u), own_word(slot, 3u), own_word(slot, 4u));
    }
    return unpack4x8unorm(emitter_tags[slot].y);
}

// As mt_form_of.
fn form_of(slot: u32, key: u32) -> vec4f {
    if emitter_has(entry.seat, EMITTER_HAS_FORMS) {
        let at = emitter_form_at(entry.seat, slot);
        if emitter_extras[at.y] != 0u {
            return vec4f(extra(at.x), extra(at.y), extra(at.z), extra(at.w));
        }
    }
    return emitter_draw_form(look.sizes, look.turns, key);
}

fn rotation_of(slot: u32, drawn: f32) -> f32 {
    if emitter_has(entry.seat, EMITTER_HAS_ROTATIONS) {
        return own_word(slot, emitter_rotation_word(entry.seat));
    }
    return drawn;
}

fn palette_line(index: u32) -> vec4f {
    return emitter_floats(look.stops + STOP_LINES * look.stops_before_palette + index);
}

fn in_palette(color: vec4f, key: u32) -> vec4f {
    if look.stops_before_palette == 0u {
        return color;
    }
    return vec4f(recolored(max(color.rgb, vec3f()), random_unit(random_mix(~key))), color.a);
}

// A colour as a program gives it may be anything.
fn light_of(own: vec4f) -> vec4f {
    let color = max(own, vec4f()) * entry.tint;
    return vec4f(for_target(color.rgb) * look.brightness, 1.0) * (min(color.a, 1.0) * look.opacity);
}

fn is_shaded() -> bool {
    return HAS_PROGRAMS && emitter_has(entry.seat, EMITTER_SHADES);
}

fn size_of(slot: u32, drawn: vec2f, part: f32) -> vec2f {
    var size = drawn.xx;
    if emitter_own_words(entry.seat) > 0u {
        size = vec2f(emitter_given_size(drawn.x, own_word(slot, 0u)));
    }
    if drawn.y > 0.0 {
        size.y = drawn.y * select(1.0, size.x / drawn.x, drawn.x > 0.0);
    }
    var growth = vec2f(size_at(part, look.stop_counts.y, 2u, false));
    if look.stop_counts.z > 0u {
        growth.y = size_at(part, look.stop_counts.z, 2u, true);
    }
    return size * growth;
}

fn particle_of(slot: u32, body: EmitterBody) -> Seen {
    let past = past_of(slot, body);
    let key = random_keyed(entry.seat.key, emitter_tags[slot].x);
    let age = body.age + entry.time_offset;
    let collides = emitter_has(entry.seat, EMITTER_HAS_CONTACTS);
    let part = select(saturate(age / body.life), select(1.0, past.y, collides), body.life < 0.0);
    let turning = select(1.0, saturate(length(body.velocity) / look.roll_speed), collides);
    let form = form_of(slot, key);
    let spun = form.w * (past.y + entry.time_offset * turning);
    var plain = Shown(
        position_of(slot, body),
        body.velocity,
        color_of(slot) * color_at(part, look.stop_counts.x, false),
        size_of(slot, form.xy, part),
        rotation_of(slot, form.z) + spun,
    );
    if any(look.speed_stop_counts != vec2u()) {
        plain.color *= color_at(length(body.velocity), look.speed_stop_counts.x, true);
        plain.size *= size_at(length(body.velocity), look.speed_stop_counts.y, 1u, true);
    }
    let shown = appeared(slot, body, plain);
    return Seen(
        entry.to_view * vec4f(shown.position, 1.0),
        select(vec2f(), shown.size * entry.scale, age >= 0.0),
        entry.to_view * vec4f(shown.velocity, 0.0),
        age,
        select(light_of(in_palette(shown.color, key)), vec4f(1.0), is_shaded()),
        part,
        key,
        max(age - past.x, 0.0),
        shown.angle,
        select(vec3f(), entry.to_view * vec4f(shown.position - plain.position, 0.0), HAS_PROGRAMS),
        shown.color,
        select(look.tallness, 1.0, form.y > 0.0),
    );
}

fn trail_point(slot: u32, back: u32) -> vec3f {
    let points = emitter_trail_points(entry.seat);
    let at = emitter_trail_at(entry.seat, slot, (entry.trail_head + min(back, points - 1u)) % points);
    return vec3f(extra(at), extra(at + 1u), extra(at + 2u));
}

// Where a particle was that many seconds before its last step, in view space.
fn path_at(slot: u32, body: EmitterBody, ago: f32) -> vec3f {
    var newer = vec4f(body.position, 0.0);
    var older = vec4f(trail_point(slot, 0u), entry.trail_since);
    if ago > entry.trail_since {
        let back = floor((ago - entry.trail_since) / look.trail_gap);
        newer = vec4f(trail_point(slot, u32(back)), entry.trail_since + back * look.trail_gap);
        older = vec4f(trail_point(slot, u32(back) + 1u), newer.w + look.trail_gap);
    }
    // Points from before its birth stand for the birth, and those from after its death for that.
    let near = max(newer.w, body.age - abs(body.life));
    let part = saturate((ago - near) / max(min(older.w, body.age) - near, 1e-9));
    let position = select(mix(newer.xyz, older.xyz, part), body.position - body.velocity * ago, ago < 0.0);
    return entry.to_view * vec4f(position, 1.0);
}

// After a death, a ribbon goes on as if its head were being drawn into that point.
struct Ribbon {
    span: f32,    // seconds
    gone: f32,    // the part of that which has drained
    segment: f32, // the part between two of its points
}

fn ribbon_of(body: EmitterBody) -> Ribbon {
    let age = body.age + entry.time_offset;
    let span = min(look.trail_time, min(age, abs(body.life)));
    let drained = select(0.0, max(age + body.life, 0.0), body.life < 0.0);
    let gone = select(1.0, drained / span, span > drained);
    return Ribbon(span, gone, (1.0 - gone) / f32(emitter_trail_points(entry.seat) - 1u));
}

// That many segments from its head.
fn ribbon_point(slot: u32, body: EmitterBody, ribbon: Ribbon, along: f32) -> vec3f {
    let part = clamp(ribbon.gone + along * ribbon.segment, ribbon.gone, 1.0);
    return path_at(slot, body, part * ribbon.span - entry.time_offset);
}
