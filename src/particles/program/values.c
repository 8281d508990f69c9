// Sets a program's uniforms and textures.
#include "program.h"

#include "params/param_value.h"
#include "wgsl/syntax.h"

#include <stdio.h>

#define LARGEST_SIDE 16384

bool mt_program_find(const mt_program *program, const char *name, uint32_t *row) {
    for (*row = 0; program && name && *row < program->uniforms.table.count; ++*row) {
        if (strcmp(program->uniforms.table.params[*row].name, name) == 0) {
            return true;
        }
    }
    return false;
}

mote_status mt_program_take_value(const mt_program *program, void *values, uint32_t row,
                                  const void *field) {
    const mote_param *param = &program->uniforms.table.params[row];
    const mt_wgsl_place *place = &program->uniforms.places[row];
    const mote_value numbers = mt_wgsl_param_numbers(param, field, place->type);
    size_t size;
    MOTE_TRY(mt_wgsl_check(place->type, numbers, param->name, &size));
    char *to = (char *)values + program->uniforms.starts[place->binding] + place->offset;
    memset(to, 0, place->type->size); // a shorter list leaves nothing of the last
    mt_wgsl_pack(place->type, numbers, to);
    return MOTE_OK;
}

mote_status mt_program_set_value(const mt_program *program, void *values, uint32_t row,
                                 mote_value value) {
    mote_param_place place = {&program->uniforms.table.params[row]};
    snprintf(place.name, sizeof place.name, "%s", place.param->name);
    if (!program->uniforms.places[row].type) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "'%s' is a texture. Give it an image, with mote_emitter_set_param.",
                         place.name);
    }
    uint32_t field[1 + 1024]; // the longest list
    MOTE_TRY(mt_param_set(&place, field, value));
    return mt_program_take_value(program, values, row, field);
}

mt_program_texture *mt_program_texture_at(mt_program *program, uint32_t row) {
    for (uint32_t i = 0; i < program->texture_count; i++) {
        if (program->textures[i].row == row) {
            return &program->textures[i];
        }
    }
    return NULL;
}

mote_status mt_program_set_texture(mt_program *program, mt_program_texture *which,
                                   const mote_image *image, mote_texture texture) {
    mote_image copy = {0};
    if (image) {
        if (!image->pixels || image->width - 1 >= LARGEST_SIDE ||
            image->height - 1 >= LARGEST_SIDE) {
            return mote_fail(MOTE_ERROR_ARGUMENT,
                             "The image for '%s' is %u x %u%s; expected 1 to %d pixels a side.",
                             which->name, image->width, image->height,
                             image->pixels ? "" : ", with no pixels", LARGEST_SIDE);
        }
        const size_t size = (size_t)image->width * image->height * 4;
        copy =
            (mote_image){image->width, image->height, mote_allocate(&program->allocator, size, 1)};
        if (!copy.pixels) {
            return MOTE_ERROR_MEMORY;
        }
        memcpy(copy.pixels, image->pixels, size);
    } else {
        MOTE_TRY(mote_check(texture.id));
    }
    mote_release(&program->allocator, which->image.pixels);
    mote_destroy(which->made.id);
    which->image = copy;
    which->given = image ? (mote_texture){0} : texture;
    which->made = (mote_texture){0};
    return MOTE_OK;
}

mote_status mt_program_accept(mt_program *program, const mote_program_param *param, uint32_t *row,
                              bool *is_texture) {
    if (!param || !param->name) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "A program's parameter needs a name.");
    }
    if (!program) {
        return mote_fail(MOTE_ERROR_NOT_FOUND, "The emitter has no program, and so no '%.80s'.",
                         param->name);
    }
    mote_param_place place;
    MOTE_TRY(mote_params_find(&program->uniforms.table, param->name, &place));
    *row = (uint32_t)(place.param - program->uniforms.table.params);
    mt_program_texture *texture = mt_program_texture_at(program, *row);
    *is_texture = texture;
    if (*is_texture != (param->image || param->texture.id)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The program's '%s' takes %s.", place.name,
                         texture ? "an `image` or a `texture`" : "a `value`");
    }
    return texture ? mt_program_set_texture(program, texture, param->image, param->texture)
                   : MOTE_OK;
}

mote_status mt_program_check_textures(const mt_program *program, uint32_t stages, bool on_cpu) {
    for (uint32_t i = 0; program && i < program->texture_count; i++) {
        const mt_program_texture *texture = &program->textures[i];
        if ((texture->stages & stages) && !texture->image.pixels &&
            (on_cpu || !texture->given.id)) {
            return mote_fail(MOTE_ERROR_STATE, "The program's texture '%s' has no image. %s",
                             texture->name,
                             texture->given.id ? "The CPU cannot read a `texture`; give an `image`."
                                               : "Give it one in the emitter's `params`.");
        }
    }
    return MOTE_OK;
}

mote_status mt_program_name_loop(const mt_program *program, uint32_t token) {
    char message[160];
    snprintf(message, sizeof message,
             "This loop was cut off. For each particle, a call's loops may take %d turns in all.",
             MOTE_PROGRAM_MAX_TURNS);
    return mt_wgsl_raise(program->module, MOTE_ERROR_LIMIT, program->module->tokens[token].offset,
                         message);
}
