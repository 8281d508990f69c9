// needs: random/counter
// Lets a user's shader read an emitter's particles. See mote/program.h, and reader.c.

struct StoredParticle {
    position: vec3f, // in the world
    velocity: vec3f,
    color: vec4f, // these three are its own, before any ramp, spin or `appear`
    size: f32,
    rotation: f32,
    age: f32,
    life: f32,
    id: u32,
    alive: bool,
}

struct ParticlesPlace {
    to_world: mat4x3f,
    size: vec2f,
    rotation: vec2f,
    first_slot: u32,
    slots: u32,
    key: u32,
    scale: f32,
    own: u32, // the word of the extras where their own words start, and how many each has
    own_words: u32,
    color: u32, // the places of these among them, or 0
    turn: u32,
    attributes: u32,
    forms: u32, // the word where those start, or 0
}

@group(3) @binding(8) var<uniform> particles_place: ParticlesPlace;
@group(3) @binding(9) var<storage, read> particles_bodies: array<array<vec4f, 2>>;
@group(3) @binding(10) var<storage, read> particles_tags: array<vec2u>;
@group(3) @binding(11) var<storage, read> particles_extras: array<f32>;

fn particles_slots() -> u32 {
    return particles_place.slots;
}

fn particles_word(slot: u32, word: u32) -> f32 {
    return particles_extras[particles_place.own + (slot / 32u * particles_place.own_words + word) * 32u + slot % 32u];
}

fn particles_attribute(slot: u32, index: u32) -> f32 {
    let word = particles_place.attributes + index;
    return select(0.0, particles_word(slot, word), particles_place.attributes > 0u && word < particles_place.own_words);
}

// As emitter_draw_between.
fn particles_draw(range: vec2f, id: u32, purpose: u32) -> f32 {
    return mix(range.x, range.y, random_unit(random_mix(random_keyed(particles_place.key, id) + purpose * 0x9e3779b9u)));
}

fn particles_at(slot: u32) -> StoredParticle {
    let place = particles_place;
    let body = particles_bodies[place.first_slot + slot];
    if slot >= place.slots || body[1].w <= 0.0 {
        return StoredParticle();
    }
    let tag = particles_tags[place.first_slot + slot];
    var color = unpack4x8unorm(tag.y);
    if place.color > 0u {
        color = vec4f(particles_word(slot, 1u), particles_word(slot, 2u), particles_word(slot, 3u), particles_word(slot, 4u));
    }
    let given = select(0.0, particles_word(slot, 0u), place.own_words > 0u);
    var drawn = vec2f(particles_draw(place.size, tag.x, 11u), particles_draw(place.rotation, tag.x, 12u));
    let form = place.forms + slot / 32u * 128u + slot % 32u;
    if place.forms > 0u && particles_extras[form + 32u] != 0.0 {
        drawn = vec2f(particles_extras[form], particles_extras[form + 64u]);
    }
    return StoredParticle(
        place.to_world * vec4f(body[0].xyz, 1.0),
        place.to_world * vec4f(body[1].xyz, 0.0),
        color,
        select(drawn.x * select(1.0, -given, given < 0.0), given, given > 0.0) * place.scale,
        select(drawn.y, particles_word(slot, place.turn), place.turn > 0u),
        body[0].w,
        body[1].w,
        tag.x,
        true,
    );
}
