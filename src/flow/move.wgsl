// needs: compute/item_index random/counter noise/gradient2 noise/gradient3 flow/particle
@group(0) @binding(1) var<uniform> clock: FlowClock;
@group(1) @binding(1) var<storage, read_write> pairs: array<vec4u>;

// Whether there is drift or more than one octave. Without, the kernel is a good deal shorter.
override layered = false;
override crowded = false;

fn field(at: vec2f) -> f32 {
    if !layered {
        return gradient2(at);
    }
    let depth = 64.0 - abs(clock.depth - 64.0);
    var sum = 0.0;
    var size = 1.0;
    for (var octave = 0u; octave < settings.octaves; octave++) {
        if settings.drift > 0.0 {
            sum += size * gradient3(vec3f(at, depth + 0.37) / size);
        } else {
            sum += size * gradient2(at / size);
        }
        size *= 0.5;
    }
    return sum;
}

// The nearest whole number, in two's complement, for less than 2^22. In a float of this size the
// last bits count ones, so one add does what rounding and converting do in four instructions.
// The `max` keeps a product from being fused with that add, which would round it differently.
fn whole_bits(value: f32) -> u32 {
    return bitcast<u32>(max(value, -4194304.0) + 12582912.0) - 0x4b400000u;
}

fn luck_of(name: u32) -> u32 {
    return random_mix(name + clock.key);
}

fn moved(before: Particle, name: u32) -> Particle {
    var p = before;
    let stride = direction(p) * (settings.speed * (FLOW_UNIT / 60.0));
    p.position += vec2u(whole_bits(stride.x), whole_bits(stride.y));
    p.age = min(p.age + 1u, 255u);

    let luck = luck_of(name);
    let scatter = (clock.work & FLOW_SCATTER) != 0u;
    if luck < 0xffffffffu / 240u || max(p.position.x, p.position.y) >= (1u << 22u) || scatter {
        // Both numbers take in the name: the lucky share too few values of `luck` to fill a canvas.
        let x = random_mix(luck + name);
        p.position = vec2u(x, random_mix(x ^ luck)) >> vec2u(10u);
        p.age = 0u;
    }

    let aspect = splat_view.size.x / splat_view.size.y;
    let turns = field(clip_position(p) * (vec2f(aspect, 1.0) * settings.scale));
    p.heading = whole_bits(turns * 4096.0) & 4095u;
    return p;
}

// An invocation takes two particles, since memory is fastest in 16 bytes.
fn move_pair(index: u32, names: vec2u) -> vec4u {
    var pair = pairs[index];
    if clock.work != FLOW_SPLAT {
        pair = vec4u(pack_particle(moved(unpack_particle(pair.xy), names.x)),
                     pack_particle(moved(unpack_particle(pair.zw), names.y)));
        pairs[index] = pair;
    }
    return pair;
}

// A crowd's kernel is bound by arithmetic, so once it is scattered its names are only spread, not hashed.
fn pair_names(index: u32) -> vec2u {
    let id = chunk.first + index * 2u;
    if crowded && clock.work != FLOW_SCATTER {
        return vec2u(id, id + 1u) * 0x9e3779b9u;
    }
    return vec2u(random_mix(id), random_mix(id + 1u));
}

@compute @workgroup_size(256)
fn step_alone(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    if index * 2u < chunk.count {
        move_pair(index, pair_names(index));
    }
}

// Steps that are not drawn run this too, so that they give the same bits as those that are.
@compute @workgroup_size(256)
fn step_and_splat(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    if index * 2u >= chunk.count {
        return;
    }
    let names = pair_names(index);
    let pair = move_pair(index, names);
    if (clock.work & FLOW_SPLAT) != 0u {
        let exposure = dot_exposure();
        let first = particle_dot(unpack_particle(pair.xy), exposure);
        splat(first.centre, dot_radius(), first.light, names.x);
        if index * 2u + 1u < chunk.count {
            let second = particle_dot(unpack_particle(pair.zw), exposure);
            splat(second.centre, dot_radius(), second.light, names.y);
        }
    }
}
