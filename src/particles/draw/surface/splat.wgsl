// needs: particles/draw/appearance particles/draw/surface/plan
// Adds each particle of a batch to a surface's sums. They are integers, so no order shows.

@group(0) @binding(6) var<storage, read> order: array<u32>;
@group(0) @binding(7) var<storage, read> notes: array<u32>;
@group(0) @binding(10) var<storage, read_write> sums: array<atomic<u32>>;

// In spacings: how far a particle's field reaches, and the radius of its core.
const REACH = 1.15;
const CORE_RADIUS = 0.75;
const FLAT_REACH = 1.75;
const FLAT_STRENGTH = 0.7;

const LEAST_REACH = 1.5; // texels
const MOST_LAYERS = 4096.0;

fn use_level(pyramid: u32, wanted: f32) -> u32 {
    let level = u32(clamp(ceil(log2(wanted)), f32(pyramid), f32(LEVELS - 1u)));
    if (atomicLoad(&sums[pyramid]) & (1u << level)) == 0u {
        atomicOr(&sums[pyramid], 1u << level);
    }
    return level;
}

// Greater for what is nearer.
fn key_of(z: f32) -> u32 {
    let bits = bitcast<u32>(z);
    return select(bits | CORE, ~bits, bits >= CORE) >> 1u;
}

// Most of a liquid is hidden, so a look at the sums saves most writes.
fn splat_shape(center: vec2f, z: f32, spacing: f32, reach: vec2f) {
    let number = use_level(0u, max(reach.x, reach.y) / surface.largest);
    let level = surface.levels[number];
    let middle = center / f32(1u << number) - 0.5;
    let radius = clamp(reach / f32(1u << number), vec2f(LEAST_REACH), vec2f(surface.largest));
    let strength = FIELD_UNIT * select(1.0, FLAT_STRENGTH, is_planar()) * min(reach.x / LEAST_REACH, 1.0);
    let first = vec2i(max(ceil(middle - radius), vec2f()));
    let last = min(vec2i(floor(middle + radius)), vec2i(level.xy) - 1);
    for (var y = first.y; y <= last.y; y++) {
        for (var x = first.x; x <= last.x; x++) {
            let place = (vec2f(vec2i(x, y)) - middle) / radius;
            let near = 1.0 - dot(place, place);
            if near > 0.0 {
                let at = 2u * (level.z + index_in(vec2i(x, y), level));
                let rise = select(CORE_RADIUS * CORE_RADIUS - REACH * REACH * (1.0 - near), 0.0, is_planar());
                let key = key_of(z + spacing * sqrt(max(rise, 0.0))) | select(0u, CORE, rise > 0.0);
                let had = vec2u(atomicLoad(&sums[at]), atomicLoad(&sums[at + 1u]));
                if had.x < key {
                    atomicMax(&sums[at], key);
                }
                if had.y < u32(FULL_FIELD * FIELD_UNIT) {
                    atomicAdd(&sums[at + 1u], u32(near * near * near * strength));
                }
            }
        }
    }
}

fn add_four(at: u32, values: vec4f) {
    let units = bitcast<vec4u>(vec4i(floor(values)));
    for (var i = 0u; i < 4u; i++) {
        if units[i] != 0u {
            atomicAdd(&sums[at + i], units[i]);
        }
    }
}

// Shared among the four nearest cells, which are two to four particles wide: narrower ones would
// show a pattern where the particles settle into rows.
fn splat_matter(center: vec2f, size: vec2f, first: vec4f, second: vec4f, rounding: f32) {
    let number = use_level(1u, 1.8 * max(size.x, size.y));
    let level = surface.levels[number];
    let cell = f32(1u << number);
    let middle = center / cell - 0.5;
    let layers = min(size.x * size.y / (cell * cell), 1.0) * LAYER_UNIT;
    for (var i = 0; i < 4; i++) {
        let corner = floor(middle) + vec2f(vec2i(i & 1, i >> 1u));
        let share = 1.0 - abs(corner - middle);
        let at = 4u * (level.w + 2u * index_in(vec2i(corner), level));
        if is_within(vec2i(corner), level) && atomicLoad(&sums[at]) < u32(MOST_LAYERS * LAYER_UNIT) {
            let units = floor(layers * share.x * share.y + rounding);
            add_four(at, first * units + rounding);
            add_four(at + 4u, second * units + rounding);
        }
    }
}

@compute @workgroup_size(64)
fn splat_particles(@builtin(global_invocation_id) id: vec3u) {
    let index = item_index(id);
    if index >= notes[surface.draw] / 6u {
        return;
    }
    let item = listed(order[notes[surface.draw + 2u] / 6u + index]);
    if !item.bound {
        return;
    }
    load_entry(notes[row_note(emitter_work(), item.slot)]);
    let body = emitter_bodies[item.slot];
    let seen = particle_of(item.slot, body);
    report_loop();
    let liquid = look.uv; // as mt_add_look packs a surface's
    let given = liquid.x * size_at(seen.part, look.stop_counts.y, 2u, false) * entry.scale;
    let spacing = select(seen.size.x, given, liquid.x > 0.0) * look.billboard_size;
    let color = light_of(in_palette(seen.own_color, seen.key));
    let clip = shot().projection * vec4f(seen.center, 1.0);
    let center = texel_of(clip);
    let size = spacing * texels_per_unit(seen.center.z);
    let reach = size * select(REACH, FLAT_REACH, is_planar());
    let half = vec2f(surface.levels[0].xy) * 0.5;
    if !(body.life > 0.0 && seen.age >= 0.0 && spacing > 0.0 && color.a > 0.0 && clip.z >= 0.0 && clip.z <= clip.w
        && all(abs(center - half) < half + min(4.0 * size, vec2f(1e4)))) {
        return;
    }
    splat_shape(center, seen.center.z, spacing, reach);
    let clarity = liquid.y * select(entry.scale, 1.0, is_planar());
    let ratios = clamp(log2(vec2f(spacing / surface.spacing, clarity / surface.clarity)), vec2f(-16.0), vec2f(16.0));
    splat_matter(
        center, size, vec4f(1.0, min(color.rgb / color.a, vec3f(16.0))),
        vec4f(color.a - 1.0, ratios, liquid.z - surface.refraction), 0.01 + 0.98 * random_unit(seen.key),
    );
}
