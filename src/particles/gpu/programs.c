// Gives programs on the GPU their inputs and textures, and hears of their loops.
#include "programs.h"

#include "wgsl/splice.h"

#include <stdio.h>

#define POLLS_BETWEEN_ASKING 8

void mt_add_inputs(mt_table *table, const mt_emitter *self, float offset, float dt, bool shared) {
    mt_recipe *recipe = self->recipe;
    const size_t size = recipe->program->input_size;
    const uint32_t at = (uint32_t)table->count;
    const bool known = shared && recipe->values_place.table == table->number;
    const uint32_t values = known ? recipe->values_place.at : at + (uint32_t)MT_LINES(size);
    mt_program_inputs inputs;
    mt_fill_inputs(self, offset, dt, &inputs);
    inputs.values = values - at;
    mt_table_add(table, &inputs, size);
    if (!known) {
        mt_table_add(table, recipe->values, mt_values_size(recipe));
    }
    if (shared) {
        recipe->values_place = (mt_table_place){table->number, values};
    }
}

mote_status mt_need_program_textures(mote_renderer gpu, mt_program *program, uint32_t stages) {
    MOTE_TRY(mt_program_check_textures(program, stages, false));
    for (mt_program_texture *at = program->textures;
         at < program->textures + program->texture_count; at++) {
        const mote_image *image = &at->image;
        if (!(at->stages & stages) || !image->pixels || (at->made.id && at->made_for == gpu.id)) {
            continue;
        }
        const mote_texture made = mote_texture_create(
            gpu, MOTE_TEXTURE(.name = at->name, .width = image->width, .height = image->height,
                              .pixels = image->pixels,
                              .pixels_size = (size_t)image->width * image->height * 4));
        MOTE_TRY(mote_check(made.id));
        mote_texture_destroy(at->made);
        at->made = made;
        at->made_for = gpu.id;
    }
    return MOTE_OK;
}

mote_status mt_bind_program(mt_loop_watch *watch, mote_shader shader, mt_program *program,
                            uint32_t stages) {
    MOTE_TRY(mt_need_program_textures(watch->gpu, program, stages));
    for (const mt_program_texture *at = program->textures;
         at < program->textures + program->texture_count; at++) {
        char name[MT_PREFIX_SIZE + MOTE_WGSL_MAX_NAME];
        if (at->stages & stages) {
            mt_program_prefix(program, stages, name);
            snprintf(name + strlen(name), MOTE_WGSL_MAX_NAME, "%s", at->name);
            MOTE_TRY(mt_set_texture(shader, name, at->image.pixels ? at->made : at->given));
        }
    }
    if (!(program->loops & stages)) {
        return MOTE_OK;
    }
    watch->used = true;
    MOTE_TRY(mt_need_buffer(watch->gpu, watch->owner, "cut loops", 4, &watch->buffer));
    return mote_shader_set_buffer(shader, "emitter_cut_loop", watch->buffer);
}

// A program that has been unloaded since needs no word.
static mote_status name_loop(const mt_loop_watch *watch, const mt_pools *pools, uint32_t code) {
    MOTE_TRY(code ? mote_buffer_clear(watch->buffer, 0, 4) : MOTE_OK);
    for (const mt_design *design = pools->designs; code && design; design = design->next) {
        for (uint32_t i = 0; i < design->count; i++) {
            const mt_program *program = design->recipes[i]->program;
            if (program && mt_wgsl_starts_a_loop(program->module, code - mt_loop_code(program))) {
                return mt_program_name_loop(program, code - mt_loop_code(program));
            }
        }
    }
    return MOTE_OK;
}

static void forget(mt_loop_watch *watch) {
    mote_readback_destroy(watch->readback);
    watch->readback = (mote_readback){0};
}

mote_status mt_poll_loops(mt_loop_watch *watch, const mt_pools *pools) {
    if (watch->readback.id) {
        uint32_t code = 0;
        const mote_status status = mote_readback_poll(watch->readback, &code, sizeof code);
        if (status != MOTE_PENDING) {
            forget(watch);
        }
        return status == MOTE_OK ? name_loop(watch, pools, code) : MOTE_OK;
    }
    if (!watch->used || (watch->rest > 0 && watch->rest--)) {
        return MOTE_OK;
    }
    const mote_readback readback = mote_buffer_read(watch->buffer, 0, 4);
    MOTE_TRY(mote_owner_take(watch->owner, readback.id));
    *watch =
        (mt_loop_watch){watch->gpu, watch->owner, watch->buffer, readback, POLLS_BETWEEN_ASKING};
    return MOTE_OK;
}

mote_status mt_wait_for_loops(mt_loop_watch *watch, const mt_pools *pools) {
    uint32_t code = 0;
    forget(watch);
    MOTE_TRY(watch->buffer.id ? mote_buffer_read_wait(watch->buffer, 0, &code, 4) : MOTE_OK);
    return name_loop(watch, pools, code);
}
