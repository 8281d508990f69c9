// Gives an emitter's particles to a user's shader.
#include "gpu.h"

#include "particles/emitter.h"

extern const mote_part mt_wgsl_particles_gpu_reader;

// Laid out as reader.wgsl reads it.
typedef struct packed_place {
    float to_world[16];
    mote_interval size, rotation;
    uint32_t first_slot, slots, key;
    float scale;
    uint32_t own, own_words, color, turn;
    uint32_t attributes, forms, padding[2];
} packed_place;

mote_part mote_particles_part(void) {
    return mt_wgsl_particles_gpu_reader;
}

mote_status mt_bind_slice(const mt_emitter *self, uint32_t slice, mote_shader shader,
                          uint32_t *slots) {
    packed_place place = {0};
    if (self && !mt_pools_of(self)->renderer) {
        return mote_fail(MOTE_ERROR_STATE,
                         "The %s keeps its particles on the CPU, so no shader can read them.",
                         mote_object_label(mt_pools_of(self)->id));
    }
    const mt_seat *seat = self && slice < mt_part_count(self) ? mt_part_seat(self, slice) : NULL;
    if (seat) {
        const mt_recipe *recipe = self->recipe;
        const mt_own_layout own = mt_layout_of(recipe);
        const mote_transform space = mt_shown_space(self);
        place = (packed_place){.size = recipe->first_forms.size,
                               recipe->first_forms.rotation,
                               seat->first_page * MT_PAGE,
                               seat->known * MT_PAGE,
                               self->key,
                               mt_transform_scale(&space),
                               seat->planes[MT_PLANE_OWN],
                               seat->own_words,
                               own.color,
                               own.rotation,
                               own.attributes,
                               seat->forms ? seat->planes[MT_PLANE_FORMS] : 0};
        mt_write_columns(place.to_world, &space);
    }
    const mt_store *store = seat ? mt_store_of(self, seat) : &(mt_store){0};
    MOTE_TRY(mote_shader_set(shader, "particles_place", mote_bytes(&place, sizeof place)));
    MOTE_TRY(mote_shader_set_buffer(shader, "particles_bodies", store->bodies));
    MOTE_TRY(mote_shader_set_buffer(shader, "particles_tags", store->tags));
    MOTE_TRY(mote_shader_set_buffer(shader, "particles_extras", store->extras));
    if (slots) {
        *slots = place.slots;
    }
    return MOTE_OK;
}

mote_status mt_bind_for_reading(const mt_emitter *self, mote_shader shader, uint32_t *slots) {
    if (self && mt_pools_of(self)->renderer && self->seat.continues) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "An emitter of the %s spans %u bindings, and a shader sees only one. Bind "
                         "each in turn, with mote_%s_bind_slice.",
                         mote_object_label(mt_pools_of(self)->id), mt_part_count(self),
                         mt_pools_of(self)->single ? "emitter" : "instance");
    }
    return mt_bind_slice(self, 0, shader, slots);
}

mote_status mote_emitter_bind_slice(mote_emitter emitter, uint32_t slice, mote_shader shader,
                                    uint32_t *slots) {
    const mt_emitter *self = mt_emitter_find(emitter);
    return self ? mt_bind_slice(self, slice, shader, slots) : mote_error_status();
}

mote_status mote_emitter_bind(mote_emitter emitter, mote_shader shader, uint32_t *slots) {
    const mt_emitter *self = mt_emitter_find(emitter);
    return self ? mt_bind_for_reading(self, shader, slots) : mote_error_status();
}
