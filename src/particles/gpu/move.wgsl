// needs: particles/gpu/state particles/gpu/legs particles/gpu/tally
// Moves and ages particles as kernel_move.h does, and marks what befell them in the ledger.

struct EmitterFate {
    died: bool,
    hit: bool,
    free: bool,
    draining: bool,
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
        let point = (emitter_motion.trail_head + k) % emitter_trail_points();
        emitter_set_trail(slot, point, mix(body.position, before, part));
    }
}

fn emitter_drain(slot: u32, given: EmitterBody) -> EmitterFate {
    var body = given;
    body.age += emitter_motion.dt;
    let drained = body.age + body.life >= min(emitter_motion.drain, -body.life);
    body.life = select(body.life, 0.0, drained);
    emitter_bodies[slot] = body;
    emitter_record_trail(slot, body, body.position);
    return EmitterFate(false, false, drained, !drained);
}

// Gives the age at which the particle dies, or died.
fn emitter_note_contacts(slot: u32, body: EmitterBody, m: EmitterMover, span: f32, expired: bool) -> f32 {
    let at = emitter_tag_at(EMITTER_BOUNCED_AND_SPUN, slot);
    let before = bitcast<vec2f>(emitter_tags[at]);
    let bounced = select(before.x, body.age + m.hit_time, m.hit);
    let lived = select(body.life, max(bounced, 1e-20), m.killed);
    let spun = select(before.y + (span - m.still), lived / body.life, expired || m.killed);
    emitter_tags[at] = bitcast<vec2u>(vec2f(bounced, spun));
    if m.hit && emitter_has_plane(EMITTER_CONTACT_Z) {
        emitter_tags[emitter_tag_at(EMITTER_CONTACT_XY, slot)] = bitcast<vec2u>(m.contact.xy);
        emitter_tags[emitter_tag_at(EMITTER_CONTACT_Z, slot)] = bitcast<vec2u>(m.contact.zz);
    }
    return lived;
}

fn emitter_move_slot(slot: u32) -> EmitterFate {
    let body = emitter_bodies[slot];
    // With a trail, the dead keep their slots until a later step frees them.
    let lingers = arrayLength(&emitter_trails) > 1u;
    if body.life <= 0.0 {
        if lingers && body.life < 0.0 {
            return emitter_drain(slot, body);
        }
        return EmitterFate(false, false, true, false);
    }
    let end = min(body.life - body.age, emitter_motion.dt);
    let span = max(end + min(body.age, 0.0), 0.0);
    let m = emitter_take_legs(body.position, body.velocity, span, end);
    var moved = EmitterBody(m.at.position, emitter_older(body.age), m.at.velocity, body.life);
    let expired = moved.age >= body.life;
    if EMITTER_COLLIDES {
        moved.life = emitter_note_contacts(slot, body, m, span, expired);
    }
    let finite = emitter_is_finite(moved.position);
    let died = finite && (expired || m.killed);
    moved.life = select(0.0, select(moved.life, -moved.life, died), finite);
    emitter_bodies[slot] = moved;
    emitter_record_trail(slot, moved, body.position);
    return EmitterFate(died, finite && m.hit, !finite || (died && !lingers), died && lingers);
}

var<workgroup> emitter_marks: array<array<atomic<u32>, 4>, 32>;
var<workgroup> emitter_tile_counts: array<atomic<u32>, 4>;

// Whether the tile had particles, or this step's births reached it.
fn emitter_tile_in_use(tile: u32) -> bool {
    let before = emitter_ledger[EMITTER_BEFORE + tile].w;
    return emitter_ledger[EMITTER_BEFORE + tile + 1u].w > before
        || tile * EMITTER_TILE - before < emitter_ledger[1].x;
}

fn emitter_mark(place: u32, kind: u32, happened: bool) {
    if happened {
        atomicOr(&emitter_marks[place / 32u][kind], 1u << (place % 32u));
    }
}

// A workgroup for each tile.
@compute @workgroup_size(256)
fn emitter_move(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    let tiles = emitter_tiles(arrayLength(&emitter_ledger));
    let tile = item_index(id) / 256u;
    let in_use = tile < tiles && emitter_tile_in_use(tile);
    // WebGPU zeroes workgroup memory, but wgpu-native does not.
    if lane < 128u {
        atomicStore(&emitter_marks[lane / 4u][lane % 4u], 0u);
    }
    if lane < 4u {
        atomicStore(&emitter_tile_counts[lane], 0u);
    }
    workgroupBarrier();
    if in_use {
        for (var place = lane; place < EMITTER_TILE; place += 256u) {
            let slot = tile * EMITTER_TILE + place;
            var fate = EmitterFate(false, false, true, false);
            if slot < arrayLength(&emitter_bodies) {
                fate = emitter_move_slot(slot);
            }
            emitter_mark(place, 0u, fate.died);
            emitter_mark(place, 1u, fate.hit);
            emitter_mark(place, 2u, fate.draining);
            emitter_mark(place, 3u, fate.free);
        }
    }
    workgroupBarrier();
    if lane < 32u && tile < tiles {
        let used = select(0u, ~atomicLoad(&emitter_marks[lane][3]), in_use);
        let word = vec4u(
            atomicLoad(&emitter_marks[lane][0]),
            atomicLoad(&emitter_marks[lane][1]),
            used & ~atomicLoad(&emitter_marks[lane][2]),
            used,
        );
        emitter_ledger[emitter_words_at(tiles) + tile * 32u + lane] = word;
        let counts = countOneBits(word);
        atomicAdd(&emitter_tile_counts[0], counts.x);
        atomicAdd(&emitter_tile_counts[1], counts.y);
        atomicAdd(&emitter_tile_counts[2], counts.z);
        atomicAdd(&emitter_tile_counts[3], counts.w);
    }
    workgroupBarrier();
    if lane == 0u && tile < tiles {
        emitter_ledger[emitter_counts_at(tiles) + tile] = vec4u(
            atomicLoad(&emitter_tile_counts[0]),
            atomicLoad(&emitter_tile_counts[1]),
            atomicLoad(&emitter_tile_counts[2]),
            atomicLoad(&emitter_tile_counts[3]),
        );
    }
}
