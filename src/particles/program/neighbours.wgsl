// A program's loop over the particles near its own. searches.c writes the rest.
//
// `search` is an mt_search_inputs. A cursor is the host's own, but for its first vector: the place
// of the particle that it has come to, whether there is one, and the weight.

// These are the CPU's, where each particle's list has been made already: its end, its weight,
// and the places. The GPU's are in particles/commons.
@group(0) @binding(1001) var<storage> emitter_host_found: array<vec4u>;
@group(0) @binding(1002) var<storage> emitter_host_lists: array<u32>; // the same memory

fn emitter_host_note(search: u32, radius: f32) {}

fn emitter_host_line(search: vec4u, index: u32, line: u32) -> vec4u {
    return emitter_host_found[search.x + index * countOneBits(search.z) + line];
}

fn emitter_host_begin(search: vec4u, list: u32) -> array<vec4u, 4> {
    return array(vec4u(0u, 0u, emitter_host_lists[list + 1u], 0u), vec4u(list + 2u, emitter_host_lists[list], 0u, 0u), vec4u(), vec4u());
}

fn emitter_host_next(search: vec4u, cursor: array<vec4u, 4>) -> array<vec4u, 4> {
    let list = cursor[1];
    return array(vec4u(emitter_host_lists[list.x], u32(list.x < list.y), cursor[0].zw), list + vec4u(1u, 0u, 0u, 0u), vec4u(), vec4u());
}

struct EmitterNeighbour {
    position: vec3f,
    velocity: vec3f,
    color: vec4f,
    size: f32,
    rotation: f32,
    age: f32,
    life: f32,
    id: u32,
    attributes: EmitterNeighbourAttributes,
    offset: vec3f,
    distance: f32,
    weight: f32,
    emitter_search: vec4u,
    emitter_reach: f32, // the square of its radius
    emitter_cursor: array<vec4u, 4>,
}

fn emitter_neighbours(which: u32, radius: f32) -> EmitterNeighbour {
    emitter_host_note(which, radius);
    var near: EmitterNeighbour;
    near.emitter_search = emitter_inputs.searches[which];
    near.emitter_reach = select(0.0, radius * radius, radius > 0.0);
    near.emitter_cursor = emitter_host_begin(near.emitter_search, emitter_outcome.lists[which]);
    near.weight = f32(near.emitter_cursor[0].z);
    return near;
}

fn neighbours(radius: f32) -> EmitterNeighbour {
    return emitter_neighbours(0u, radius);
}

fn neighbours_in(which: u32, radius: f32) -> EmitterNeighbour {
    return emitter_neighbours(which, radius);
}

// One that is not kept reads as another, and is never used.
fn emitter_neighbour_line(near: ptr<function, EmitterNeighbour>, line: u32) -> vec4u {
    let search = (*near).emitter_search;
    return emitter_host_line(search, (*near).emitter_cursor[0].x, countOneBits(search.z & ((1u << line) - 1u)));
}

fn emitter_neighbour_word(near: ptr<function, EmitterNeighbour>, word: u32) -> u32 {
    return emitter_neighbour_line(near, 4u + word / 4u)[word % 4u];
}

fn next_neighbour(near: ptr<function, EmitterNeighbour>) -> bool {
    var found = false;
    loop {
        (*near).emitter_cursor = emitter_host_next((*near).emitter_search, (*near).emitter_cursor);
        let first = emitter_neighbour_line(near, 0u);
        (*near).position = bitcast<vec3f>(first.xyz);
        (*near).id = first.w;
        (*near).offset = (*near).position - emitter_outcome.before;
        let there = (*near).emitter_cursor[0].y != 0u;
        found = there & (dot((*near).offset, (*near).offset) < (*near).emitter_reach);
        if found | !there {
            break;
        }
    }
    (*near).distance = length((*near).offset);
    let motion = bitcast<vec4f>(emitter_neighbour_line(near, 1u));
    (*near).velocity = motion.xyz;
    (*near).age = motion.w;
    let form = bitcast<vec4f>(emitter_neighbour_line(near, 2u));
    (*near).size = form.x;
    (*near).rotation = form.y;
    (*near).life = form.z;
    (*near).color = bitcast<vec4f>(emitter_neighbour_line(near, 3u));
    emitter_read_attributes(near);
    return found;
}
