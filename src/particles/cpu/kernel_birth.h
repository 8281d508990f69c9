// Places and aims newborn particles, for one vector width, by formulas/shapes.wgsl.
#ifndef MT_EMITTER_KERNEL_BIRTH_H
#define MT_EMITTER_KERNEL_BIRTH_H

#include "lanes.h"
#include "particles/model/births.h"

#include "births_wgsl.h"

static TARGET void launch(const mt_births *births, uint32_t emitter_key,
                          const mt_particle_block *block) {
    const mt_source *source = births->source ? births->source->source : NULL;
    const uints shared_key = (uints)all_bits(emitter_key);
    for (size_t i = 0; i < block->count; i += LANES) {
        const uints id = (uints)load(block->id + i), key = random_keyed(shared_key, id);
        EmitterSourcePoint point;
        if (source) {
            const mt_vm_binding lines = {
                .buffer = {source->lines, source->line_count * sizeof *source->lines}};
            point = emitter_point_in_source(&lines, births, 0, id, shared_key);
            store(block->color + i,
                  (floats)emitter_tinted((uints)load(block->color + i), point.color));
        } else {
            point = emitter_point_in_shape(births, key);
        }
        const EmitterNewborn newborn = emitter_launch(births, key, point);
        store3(block->position, i, plus(newborn.position, load3(block->position, i)));
        store3(block->velocity, i, plus(newborn.velocity, load3(block->velocity, i)));
        store(block->life + i, newborn.life);
    }
}

#endif
