// A custom field may depend on the velocity, so it is sampled again at that of a leg's middle.
// What it does against the change counts as drag, which is then stable at any strength, and the
// rest as a turn. emitter_air_at in legs.wgsl does the same.
#include "cpu.h"

// A leg may turn a velocity this many radians, or have a drag change this part of it.
#define MOST_CHANGE 0.25f

static mote_vec3 item_of(mt_block_column columns[3], size_t i) {
    return (mote_vec3){columns[0][i], columns[1][i], columns[2][i]};
}

static void set_item(mt_block_column columns[3], size_t i, mote_vec3 v) {
    columns[0][i] = v.x;
    columns[1][i] = v.y;
    columns[2][i] = v.z;
}

static mote_vec3 velocity_of(const mt_particle_block *block, size_t i) {
    return (mote_vec3){block->velocity[0][i], block->velocity[1][i], block->velocity[2][i]};
}

void mt_probe_plan(mt_probe *probe, const mt_particle_block *block, mt_legs *legs) {
    probe->block = *block;
    for (int axis = 0; axis < 3; axis++) {
        probe->block.velocity[axis] = probe->velocity[axis];
    }
    for (size_t i = 0; i < block->count; i++) {
        const mote_vec3 v = velocity_of(block, i), push = item_of(legs->push, i);
        const float half = legs->span[i] / 2;
        const mote_vec3 whole = vec3_subtract(
            vec3_scale(vec3_add(v, vec3_scale(push, half)), 1 / (1 + legs->damping[i] * half)), v);
        // Just past a standstill, a dry friction shows. Far past it, air resistance would seem to
        // push backwards.
        const float speed = vec3_dot(v, v), back = -0.999f * vec3_dot(whole, v);
        set_item(probe->velocity, i,
                 vec3_add(v, vec3_scale(whole, back > speed ? speed / back : 1)));
        set_item(probe->push, i, push);
        probe->change[i] = vec3_dot(whole, whole);
    }
    for (size_t i = block->count; i % MT_MOST_LANES != 0; i++) {
        set_item(probe->velocity, i, (mote_vec3){0});
        legs->longest[i] = INFINITY;
    }
}

void mt_probe_apply(mt_probe *probe, const mt_particle_block *block, mt_legs *legs) {
    for (size_t i = 0; i < block->count; i++) {
        const mote_vec3 v = velocity_of(block, i), halfway = item_of(probe->velocity, i);
        const mote_vec3 change = vec3_subtract(halfway, v);
        const float squared = vec3_dot(change, change), speed = vec3_dot(v, v),
                    span = legs->span[i];
        legs->longest[i] = INFINITY;
        if (!(squared > 1e-30f)) {
            continue;
        }
        mote_vec3 push = item_of(legs->push, i);
        const mote_vec3 response = vec3_subtract(push, item_of(probe->push, i));
        const float against = -vec3_dot(response, change),
                    drag = against > 0 ? against / squared : 0;
        const mote_vec3 rest = vec3_add(response, vec3_scale(change, drag));
        const float turn = squared > 1e-8f * speed ? sqrtf(vec3_dot(rest, rest) / squared) : 0;
        const float by_rate = 1 / (drag + 1e-18f), by_turn = 1 / (turn + 1e-18f);
        const float by_speed = span * sqrtf(speed / probe->change[i]);
        const float by_drag = by_rate > by_speed ? by_rate : by_speed;
        legs->longest[i] = MOST_CHANGE * (by_drag < by_turn ? by_drag : by_turn);

        legs->damping[i] += drag;
        push = vec3_add(push, vec3_scale(halfway, drag));
        if (turn > drag) {
            // Cayley's form of a rotation, which keeps the speed at any angle.
            const mote_vec3 drawn = vec3_scale(v, legs->damping[i]);
            const float eased = 1 / (1 + turn * turn * span * span / 4);
            push = vec3_add(drawn, vec3_scale(vec3_subtract(push, drawn), eased));
        }
        set_item(legs->push, i, push);
    }
}
