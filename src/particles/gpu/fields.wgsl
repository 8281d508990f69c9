// needs: particles/gpu/volumes
// The built-in fields. The formulas are those of kernel_fields.h.

// The acceleration is push - damping v, for a leg that is no longer than `room`.
struct EmitterAir {
    push: vec3f,
    damping: f32,
    room: f32,
}

fn emitter_still_air() -> EmitterAir {
    return EmitterAir(emitter_motion.gravity, 0.0, EMITTER_ANY_ROOM);
}

// Adds field `i`, which is `own` at a strength of 1 and with no volume.
fn emitter_add(air: EmitterAir, i: u32, leg: EmitterLeg, own: EmitterAir) -> EmitterAir {
    var strength = emitter_force(i).strength;
    var room = own.room;
    if emitter_force(i).bounded != 0u {
        let past = emitter_past_on_leg(i, leg);
        let weight = emitter_volume_weight(i, past);
        strength *= weight;
        room = min(select(EMITTER_ANY_ROOM, room, weight > 0.0), emitter_volume_room(i, past));
    }
    return EmitterAir(air.push + own.push * strength, air.damping + own.damping * strength, min(air.room, room));
}

fn emitter_custom(air: EmitterAir, i: u32, leg: EmitterLeg, own: vec3f) -> EmitterAir {
    return emitter_add(air, i, leg, EmitterAir(own, 0.0, EMITTER_ANY_ROOM));
}

fn emitter_uniform(air: EmitterAir, i: u32, leg: EmitterLeg, velocity: vec3f) -> EmitterAir {
    return emitter_custom(air, i, leg, emitter_force(i).vector);
}

fn emitter_drag(air: EmitterAir, i: u32, leg: EmitterLeg, velocity: vec3f) -> EmitterAir {
    return emitter_add(air, i, leg, EmitterAir(vec3f(), 1.0, EMITTER_ANY_ROOM));
}

fn emitter_wind(air: EmitterAir, i: u32, leg: EmitterLeg, velocity: vec3f) -> EmitterAir {
    return emitter_add(air, i, leg, EmitterAir(emitter_force(i).vector, 1.0, EMITTER_ANY_ROOM));
}

fn emitter_from_radial(i: u32, position: vec3f, time: f32) -> vec3f {
    return emitter_opaque(position - emitter_force(i).center) - emitter_force(i).vector * time;
}

fn emitter_unit_radial(i: u32, leg: EmitterLeg) -> vec3f {
    let r = emitter_from_radial(i, leg.middle, leg.time);
    let d = length(r);
    let limited = max(d, emitter_force(i).reach);
    return select(vec3f(), r / (d * limited * limited), d > 1e-10);
}

fn emitter_radial(air: EmitterAir, i: u32, leg: EmitterLeg, velocity: vec3f) -> EmitterAir {
    return emitter_custom(air, i, leg, emitter_unit_radial(i, leg));
}

fn emitter_vortex(air: EmitterAir, i: u32, leg: EmitterLeg, velocity: vec3f) -> EmitterAir {
    let q = cross(emitter_force(i).vector, leg.middle - emitter_force(i).center);
    let d = length(q);
    let limited = max(d, emitter_force(i).reach);
    let push = select(vec3f(), q / (d * limited), d > 1e-10);
    return emitter_add(air, i, leg, EmitterAir(push, 0.0, 0.5 * limited));
}

fn emitter_corner_curl(d: vec3f, cell: vec3u, key: u32) -> vec3f {
    var hash = dot(cell, vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu)) + key;
    hash = (hash ^ (hash >> 16u)) * 0x7feb352du;
    hash = (hash ^ (hash >> 15u)) * 0x846ca68bu;
    let g = vec3f(bitcast<vec3i>(vec3u(hash) << vec3u(0u, 5u, 10u))) / 2147483648.0;
    let e = vec3f(bitcast<vec3i>(vec3u(hash) << vec3u(15u, 20u, 25u))) / 2147483648.0;
    let w = max(0.5 - dot(d, d), 0.0);
    return cross(g * w - d * (8.0 * dot(g, d)), e) * (w * w * w);
}

fn emitter_curl_noise(p: vec3f, key: u32) -> vec3f {
    let corner = floor(clamp(p + (p.x + p.y + p.z) / 3.0, vec3f(-1e9), vec3f(1e9)));
    let d = p - corner + (corner.x + corner.y + corner.z) / 6.0;
    let cell = bitcast<vec3u>(vec3i(corner));
    let ahead = vec3u(u32(d.x >= d.y), u32(d.y >= d.z), u32(d.z > d.x));
    let first = ahead & (1u - ahead.zxy);
    let second = ahead | (1u - ahead.zxy);
    return emitter_corner_curl(d, cell, key)
        + emitter_corner_curl(d - vec3f(first) + 1.0 / 6.0, cell + first, key)
        + emitter_corner_curl(d - vec3f(second) + 1.0 / 3.0, cell + second, key)
        + emitter_corner_curl(d - 0.5, cell + 1u, key);
}

fn emitter_turbulence(air: EmitterAir, i: u32, leg: EmitterLeg, velocity: vec3f) -> EmitterAir {
    let scrolled = emitter_force(i).vector * (emitter_motion.time + emitter_motion.dt * 0.5);
    var p = (leg.middle - scrolled) * emitter_force(i).reach;
    var gain = 44.0;
    var sum = vec3f();
    for (var octave = 0u; octave < emitter_force(i).octaves; octave++) {
        sum += emitter_curl_noise(p, emitter_force(i).key + octave) * gain;
        p *= 2.0;
        gain *= 0.5;
    }
    let room = max(0.5 / max(emitter_force(i).reach, 1e-18), length(velocity) / 240.0);
    return emitter_add(air, i, leg, EmitterAir(sum, 0.0, room));
}

const EMITTER_DRAG = 1u;
const EMITTER_WIND = 2u;
const EMITTER_RADIAL = 3u;
const EMITTER_VORTEX = 4u;
const EMITTER_TURBULENCE = 5u;

// For a kernel that serves emitters with any built-in fields.
fn emitter_any_fields(leg: EmitterLeg, velocity: vec3f) -> EmitterAir {
    var air = emitter_still_air();
    for (var i = 0u; i < emitter_motion.force_count; i++) {
        let kind = emitter_force(i).kind;
        if kind == EMITTER_TURBULENCE {
            air = emitter_turbulence(air, i, leg, velocity);
        } else if kind == EMITTER_VORTEX {
            air = emitter_vortex(air, i, leg, velocity);
        } else if EMITTER_ATTRACTS && kind == EMITTER_RADIAL {
            air = emitter_radial(air, i, leg, velocity);
        } else {
            let damping = f32(kind == EMITTER_DRAG || kind == EMITTER_WIND);
            air = emitter_add(air, i, leg, EmitterAir(emitter_force(i).vector, damping, EMITTER_ANY_ROOM));
        }
    }
    return air;
}

fn emitter_kept_to_plane(air: EmitterAir) -> EmitterAir {
    let plane = emitter_motion.plane;
    return EmitterAir(air.push - plane * dot(air.push, plane), air.damping, air.room);
}
