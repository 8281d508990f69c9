// needs: particles/gpu/state
// Gives birth into the lowest free slots. The formulas are those of particle.c and kernel_birth.h.

struct Births {
    frame: mat4x3f,
    travel: vec3f,
    dt: f32,
    velocity: vec3f,
    inherit_velocity: f32,
    extent: vec3f,
    radius: f32,
    direction: vec3f,
    cap: f32,
    speed: vec2f,
    life: vec2f,
    height: f32,
    start: f32,
    spacing: f32,
    group: u32,
    shape: u32,
    hollow: u32,
    outward: u32,
    key: u32,
    first_id: u32,
    count: u32,
    event: u32,
    inherit_color: u32,
    event_key: u32,
    color_count: u32,
    distinct_colors: u32,
    skipped: u32,
    capacity: u32,
    colors: array<vec4f, 16>,
}

@group(0) @binding(4) var<storage, read> parent_bodies: array<EmitterBody>;
@group(0) @binding(5) var<storage, read> parent_tags: array<vec2u>;
@group(0) @binding(6) var<storage, read> parent_ledger: array<vec4u>;
@group(0) @binding(7) var<uniform> births: Births;

const ON_DEATH = 0u;
const ON_STEP = 2u;
const NO_EVENT = 3u;

fn slots_before(kind: u32, tile: u32) -> u32 {
    if kind == EMITTER_FREE {
        return tile * EMITTER_TILE - emitter_ledger[EMITTER_BEFORE + tile].w;
    }
    return parent_ledger[EMITTER_BEFORE + tile][kind];
}

fn slot_bits(kind: u32, word: u32) -> u32 {
    if kind == EMITTER_FREE {
        return ~emitter_ledger[word].w;
    }
    return parent_ledger[word][kind];
}

// The nth free slot, or the nth of the parent's with that event.
fn find_slot(kind: u32, tiles: u32, nth: u32) -> u32 {
    var tile = 0u;
    var end = tiles;
    while end - tile > 1u {
        let middle = (tile + end) / 2u;
        if slots_before(kind, middle) <= nth {
            tile = middle;
        } else {
            end = middle;
        }
    }
    var left = nth - slots_before(kind, tile);
    var word = tile * 32u;
    var bits = slot_bits(kind, emitter_words_at(tiles) + word);
    while left >= countOneBits(bits) && word % 32u < 31u {
        left -= countOneBits(bits);
        word++;
        bits = slot_bits(kind, emitter_words_at(tiles) + word);
    }
    for (left = min(left, 31u); left > 0u; left--) {
        bits &= bits - 1u;
    }
    return word * 32u + firstTrailingBit(bits);
}

fn circle(part: f32) -> vec2f {
    let angle = (part - 0.5) * 6.28318531;
    return vec2f(cos(angle), sin(angle));
}

fn within_cap(axis: vec3f, cap: f32, tilt: f32, turn: f32) -> vec3f {
    let drop = cap * tilt;
    let around = circle(turn) * sqrt(drop * (2.0 - drop));
    let side = select(1.0, -1.0, axis.z < 0.0);
    let a = -1.0 / (side + axis.z);
    let b = axis.x * axis.y * a;
    let first = vec3f(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x);
    let second = vec3f(b, side + axis.y * axis.y * a, -axis.y);
    return axis * (1.0 - drop) + first * around.x + second * around.y;
}

fn place_in_box(u: vec3f, face: vec2f) -> vec3f {
    let areas = abs(births.extent.yxx * births.extent.zzy);
    let pick = face.x * (areas.x + areas.y + areas.z);
    let axis = select(select(2u, 1u, pick < areas.x + areas.y), 0u, pick < areas.x);
    let on_face = vec3u(0u, 1u, 2u) == vec3u(select(3u, axis, births.hollow != 0u));
    return select(u - 0.5, vec3f(select(0.5, -0.5, face.y < 0.5)), on_face) * births.extent;
}

fn place_in_shape(key: u32) -> vec3f {
    let at = EMITTER_DRAW_PLACE;
    let u = vec3f(emitter_draw(key, at), emitter_draw(key, at + 1u), emitter_draw(key, at + 2u));
    let more = vec2f(emitter_draw(key, at + 3u), emitter_draw(key, at + 4u));
    let hollow = births.hollow != 0u;
    let deep = max(u.z, max(more.x, more.y));
    let disc = circle(u.x) * births.radius * select(sqrt(u.y), 1.0, hollow);
    switch births.shape {
        case 1u: {
            return births.extent * (u.x - 0.5);
        }
        case 2u: {
            return place_in_box(u, more);
        }
        case 3u: {
            return vec3f(disc.x, 0.0, disc.y);
        }
        case 4u: {
            let way = within_cap(vec3f(0.0, 0.0, 1.0), 2.0, u.x, u.y);
            return way * births.radius * select(deep, 1.0, hollow);
        }
        case 5u: {
            return vec3f(disc.x, births.height, disc.y) * select(deep, sqrt(u.y), hollow);
        }
        default: {
            return vec3f();
        }
    }
}

fn own_color(key: u32) -> vec4f {
    let last = births.color_count - 1u;
    let along = emitter_draw(key, EMITTER_DRAW_COLOR) * f32(last + births.distinct_colors);
    let index = min(u32(along), last);
    let part = select(along - f32(index), 0.0, births.distinct_colors != 0u);
    return mix(births.colors[index], births.colors[min(index + 1u, last)], part);
}

// Zeros if the parent does not keep that plane.
fn parent_tag(plane: u32, slot: u32) -> vec2f {
    let at = plane * arrayLength(&parent_bodies) + slot;
    return select(vec2f(), bitcast<vec2f>(parent_tags[at]), at < arrayLength(&parent_tags));
}

// Where a parent's event was, and when, as the part of the step before it.
fn parent_event(slot: u32, sibling: u32, id: u32) -> vec4f {
    let parent = parent_bodies[slot];
    if births.event == ON_DEATH {
        return vec4f(parent.position, 1.0 - (parent.age + parent.life) / births.dt);
    }
    let straight = parent.age - parent_tag(EMITTER_BOUNCED_AND_SPUN, slot).x;
    if births.event == ON_STEP {
        let jitter = emitter_draw(random_keyed(births.key, id), EMITTER_DRAW_MOMENT);
        let moment = (f32(sibling) + jitter) / f32(births.group);
        let back = min((1.0 - moment) * births.dt, straight);
        return vec4f(parent.position - parent.velocity * back, moment);
    }
    let z = parent_tag(EMITTER_CONTACT_Z, slot).x;
    return vec4f(parent_tag(EMITTER_CONTACT_XY, slot), z, 1.0 - straight / births.dt);
}

fn give_birth(slot: u32, index: u32) {
    var id = births.first_id + index;
    var moment = saturate(births.start + births.spacing * f32(index / births.group));
    var offset = births.travel * moment;
    var inherited = births.velocity;
    var tint = vec4f(1.0);
    if births.event != NO_EVENT {
        let tiles = emitter_tiles(arrayLength(&parent_ledger));
        let parent_slot = find_slot(births.event, tiles, index / births.group);
        let sibling = index % births.group;
        id = random_keyed(births.event_key, parent_tags[parent_slot].x) + sibling;
        let event = parent_event(parent_slot, sibling, id);
        offset = event.xyz;
        moment = saturate(event.w);
        inherited = parent_bodies[parent_slot].velocity * births.inherit_velocity;
        if births.inherit_color != 0u {
            tint = unpack4x8unorm(parent_tags[parent_slot].y);
        }
    }

    let key = random_keyed(births.key, id);
    let place = place_in_shape(key);
    var axis = births.direction;
    if births.outward != 0u && dot(place, place) > 1e-30 {
        axis = normalize(place);
    }
    let tilt = emitter_draw(key, EMITTER_DRAW_TILT);
    let aim = within_cap(axis, births.cap, tilt, emitter_draw(key, EMITTER_DRAW_TURN));
    let speed = emitter_draw_between(births.speed, key, EMITTER_DRAW_SPEED);
    let position = births.frame * vec4f(place, 1.0) + offset;
    emitter_bodies[slot] = EmitterBody(
        position,
        -moment * births.dt,
        births.frame * vec4f(aim * speed, 0.0) + inherited,
        max(emitter_draw_between(births.life, key, EMITTER_DRAW_LIFE), 1e-20),
    );
    emitter_tags[slot] = vec2u(id, pack4x8unorm(own_color(key) * tint));
    if emitter_has_plane(EMITTER_BOUNCED_AND_SPUN) {
        emitter_tags[emitter_tag_at(EMITTER_BOUNCED_AND_SPUN, slot)] = vec2u();
    }
    for (var point = 0u; point < emitter_trail_points(); point++) {
        emitter_set_trail(slot, point, position);
    }
}

// 64-bit numbers, with the low half first.
fn wide_sum(a: vec2u, b: vec2u) -> vec2u {
    return a + b + vec2u(0u, u32(a.x + b.x < a.x));
}

fn wide_product(a: u32, b: u32) -> vec2u {
    let parts = vec4u(a & 0xffffu, a >> 16u, a & 0xffffu, a >> 16u)
        * vec4u(b & 0xffffu, b & 0xffffu, b >> 16u, b >> 16u);
    let middle = wide_sum(vec2u(parts.y << 16u, parts.y >> 16u), vec2u(parts.z << 16u, parts.z >> 16u));
    return wide_sum(parts.xw, middle);
}

// Only the GPU knows how many births a parent causes, so a fixed number of invocations share them.
@compute @workgroup_size(64)
fn birth(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let tiles = emitter_tiles(arrayLength(&emitter_ledger));
    let totals = emitter_ledger[EMITTER_BEFORE + tiles];
    let vacant = min(births.capacity - totals.z, arrayLength(&emitter_bodies) - totals.w);
    let skipped = min(births.skipped, vacant);
    var wanted = vec2u(births.count, 0u);
    if births.event != NO_EVENT {
        let events = slots_before(births.event, emitter_tiles(arrayLength(&parent_ledger)));
        wanted = wide_product(events, births.group);
    }
    let count = min(select(wanted.x, 0xffffffffu, wanted.y > 0u), vacant - skipped);
    for (var index = id.x; index < count; index += groups.x * 64u) {
        give_birth(find_slot(EMITTER_FREE, tiles, skipped + index), index);
    }
    if id.x == 0u {
        let dropped = wanted - vec2u(count, u32(wanted.x < count));
        let sums = emitter_ledger[0];
        emitter_ledger[0] = vec4u(wide_sum(sums.xy, vec2u(count, 0u)), wide_sum(sums.zw, dropped));
        emitter_ledger[1].x = skipped + count;
    }
}
