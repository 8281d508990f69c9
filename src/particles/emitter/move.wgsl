// needs: particles/emitter/state particles/emitter/fields
// Moves, collides and ages particles as kernel_move.h does, and brings the ledger up to date.
// The emitter adds `emitter_fields`, which sums its fields in order.

struct EmitterMotion {
    gravity: vec3f,
    dt: f32,
    time: f32,
    impact_speed: f32,
    solid_count: u32,
    trail_head: u32,
}

struct EmitterSolid {
    center: vec3f,
    shape: u32,
    vector: vec3f,
    radius: f32,
    side: f32,
    bounce: f32,
    slide: f32,
    kill: u32,
}

@group(0) @binding(3) var<uniform> emitter_motion: EmitterMotion;
@group(0) @binding(4) var<uniform> emitter_solids: array<EmitterSolid, 16>;

// The normal of the nearest surface, and the distance to it, which is negative inside the shape.
fn emitter_surface(solid: EmitterSolid, position: vec3f) -> vec4f {
    let r = position - solid.center;
    if solid.shape == 0u {
        return vec4f(solid.vector, dot(r, solid.vector));
    }
    if solid.shape == 1u {
        let d = length(r);
        return vec4f(select(vec3f(0.0, 1.0, 0.0), r / d, d > 0.0), d - solid.radius);
    }
    let signs = select(vec3f(1.0), vec3f(-1.0), r < vec3f());
    let past = abs(r) - solid.vector;
    let out = max(past, vec3f());
    let outside = length(out);
    if outside > 0.0 {
        return vec4f(signs * out / outside, outside);
    }
    let nearest = max(past.x, max(past.y, past.z));
    let axis = select(select(2u, 1u, past.y == nearest), 0u, past.x == nearest);
    return vec4f(select(vec3f(), signs, vec3u(axis) == vec3u(0u, 1u, 2u)), nearest);
}

// Whether the particle died, whether it hit, and whether it is gone.
fn emitter_move_slot(slot: u32) -> vec3<bool> {
    var body = emitter_bodies[slot];
    if body.life == 0.0 {
        return vec3(false, false, true);
    }
    let span = emitter_motion.dt + min(body.age, 0.0);
    body.velocity += emitter_fields(emitter_motion.gravity, body.position, body.velocity) * span;
    body.position += body.velocity * span;
    body.age += emitter_motion.dt;

    var hit = false;
    var over = body.age >= body.life;
    for (var i = 0u; i < emitter_motion.solid_count; i++) {
        let solid = emitter_solids[i];
        let nearest = emitter_surface(solid, body.position);
        if nearest.w * solid.side < 0.0 && span > 0.0 {
            let normal = nearest.xyz * solid.side;
            let away = dot(body.velocity, normal);
            body.position -= nearest.xyz * nearest.w;
            if away < 0.0 {
                let along = body.velocity - normal * away;
                body.velocity = along * solid.slide - normal * (away * solid.bounce);
            }
            hit = hit || solid.kill != 0u || away < -emitter_motion.impact_speed;
            over = over || solid.kill != 0u;
        }
    }
    // By its bits, since a compiler may assume that no number is NaN.
    let sum = body.position.x + body.position.y + body.position.z;
    let finite = (bitcast<u32>(sum) & 0x7fffffffu) < 0x7149f2cau;
    if over || !finite {
        body.life = 0.0;
    }
    emitter_bodies[slot] = body;
    if emitter_motion.trail_head != 0xffffffffu {
        emitter_set_trail(slot, emitter_motion.trail_head, body.position);
    }
    return vec3(over && finite, hit && finite, over || !finite);
}

var<workgroup> emitter_marks: array<array<atomic<u32>, 3>, 32>;
var<workgroup> emitter_tile_counts: array<atomic<u32>, 3>;

// Whether the tile had particles, or this step's births reached it.
fn emitter_tile_in_use(tile: u32) -> bool {
    let before = emitter_ledger[EMITTER_BEFORE + tile].z;
    return emitter_ledger[EMITTER_BEFORE + tile + 1u].z > before
        || tile * EMITTER_TILE - before < emitter_ledger[1].x;
}

// A workgroup for each tile.
@compute @workgroup_size(256)
fn emitter_move(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
    let tiles = emitter_tiles(arrayLength(&emitter_ledger));
    let tile = item_index(id) / 256u;
    let in_use = tile < tiles && emitter_tile_in_use(tile);
    // WebGPU zeroes workgroup memory, but wgpu-native does not.
    if lane < 96u {
        atomicStore(&emitter_marks[lane / 3u][lane % 3u], 0u);
    }
    if lane < 3u {
        atomicStore(&emitter_tile_counts[lane], 0u);
    }
    workgroupBarrier();
    if in_use {
        for (var place = lane; place < EMITTER_TILE; place += 256u) {
            let slot = tile * EMITTER_TILE + place;
            var fate = vec3(false, false, true);
            if slot < arrayLength(&emitter_bodies) {
                fate = emitter_move_slot(slot);
            }
            let bit = 1u << (place % 32u);
            if fate.x {
                atomicOr(&emitter_marks[place / 32u][0], bit);
            }
            if fate.y {
                atomicOr(&emitter_marks[place / 32u][1], bit);
            }
            if fate.z {
                atomicOr(&emitter_marks[place / 32u][2], bit);
            }
        }
    }
    workgroupBarrier();
    if lane < 32u && tile < tiles {
        let word = vec4u(
            atomicLoad(&emitter_marks[lane][0]),
            atomicLoad(&emitter_marks[lane][1]),
            select(0u, ~atomicLoad(&emitter_marks[lane][2]), in_use),
            0u,
        );
        emitter_ledger[emitter_words_at(tiles) + tile * 32u + lane] = word;
        let counts = countOneBits(word);
        atomicAdd(&emitter_tile_counts[0], counts.x);
        atomicAdd(&emitter_tile_counts[1], counts.y);
        atomicAdd(&emitter_tile_counts[2], counts.z);
    }
    workgroupBarrier();
    if lane == 0u && tile < tiles {
        emitter_ledger[emitter_counts_at(tiles) + tile] = vec4u(
            atomicLoad(&emitter_tile_counts[0]),
            atomicLoad(&emitter_tile_counts[1]),
            atomicLoad(&emitter_tile_counts[2]),
            0u,
        );
    }
}

var<workgroup> emitter_sums: array<vec4u, 256>;

// One workgroup sums the counts before each tile.
@compute @workgroup_size(256)
fn emitter_tally(@builtin(local_invocation_index) lane: u32) {
    let tiles = emitter_tiles(arrayLength(&emitter_ledger));
    let share = (tiles + 255u) / 256u;
    let first = min(lane * share, tiles);
    let end = min(first + share, tiles);
    var own = vec4u();
    for (var tile = first; tile < end; tile++) {
        own += emitter_ledger[emitter_counts_at(tiles) + tile];
    }
    var sum = own;
    for (var reach = 1u; reach < 256u; reach *= 2u) {
        emitter_sums[lane] = sum;
        workgroupBarrier();
        if lane >= reach {
            sum += emitter_sums[lane - reach];
        }
        workgroupBarrier();
    }
    sum -= own;
    for (var tile = first; tile < end; tile++) {
        sum += emitter_ledger[emitter_counts_at(tiles) + tile];
        emitter_ledger[EMITTER_BEFORE + tile + 1u] = sum;
    }
    if lane == 0u {
        emitter_ledger[1].x = 0u;
    }
}
