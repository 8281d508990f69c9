// needs: particles/gpu/state particles/gpu/legs
// Events for the host, in no fixed order: report.c sorts them. See packed_event there.

struct EmitterEvent {
    position: vec3f,
    kind: u32,
    normal: vec3f,
    particle: u32,
    velocity: vec3f,
    collider: i32,
    source: vec4u,
}

struct EmitterEvents {
    count: atomic<u32>, // with those that found no room
    items: array<EmitterEvent>,
}

@group(0) @binding(6) var<storage, read_write> emitter_events: EmitterEvents;

const EMITTER_ON_DEATH = 0u;
const EMITTER_ON_COLLISION = 1u;
const EMITTER_ON_EVENT = 3u;

fn emitter_send(kind: u32, slot: u32, position: vec3f, normal: vec3f, velocity: vec3f, collider: f32, value: u32) {
    let index = atomicAdd(&emitter_events.count, 1u);
    if index >= arrayLength(&emitter_events.items) {
        return;
    }
    let space = emitter_transform(emitter_motion.space);
    let source = emitter_table[emitter_motion.space + 3u];
    let axes = mat3x3f(space[0], space[1], space[2]) * (1.0 / length(space[0]));
    let across = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    let facing = across * normal * sign(dot(across[0], axes[0]));
    emitter_events.items[index] = EmitterEvent(
        space * vec4f(position, 1.0),
        kind,
        facing / max(length(facing), 1e-30),
        emitter_tags[slot].x,
        space * vec4f(velocity * bitcast<f32>(source.w), 0.0),
        i32(collider),
        vec4u(source.xyz, value),
    );
}

fn emitter_report(slot: u32, m: EmitterMover, moved: EmitterMoved) {
    let body = moved.body;
    if EMITTER_COLLIDES && m.hit && emitter_has(emitter_seat, EMITTER_REPORTS_COLLISIONS) {
        emitter_send(EMITTER_ON_COLLISION, slot, m.contact, m.normal, m.impact, m.collider, 0u);
    }
    if moved.raised && emitter_has(emitter_seat, EMITTER_REPORTS_RAISED) {
        emitter_send(EMITTER_ON_EVENT, slot, body.position, vec3f(), body.velocity, -1.0, moved.event);
    }
    if moved.ended && emitter_has(emitter_seat, EMITTER_REPORTS_DEATHS) {
        emitter_send(EMITTER_ON_DEATH, slot, body.position, vec3f(), body.velocity, -1.0, 0u);
    }
}
