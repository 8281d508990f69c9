#include "effect/programs.h"

#include "effect/format.h"
#include "particles/commons/commons.h"

#include <stdio.h>
#include <string.h>

_Static_assert(MT_PROGRAM_PATH_SIZE == MT_PATH_SIZE, "A texture's file is a file parameter.");

// A setting that a uniform hides goes by "emitter_speed", so that a setting that is added later
// cannot change what an effect's parameters mean.
static mote_status make_way(mt_effect *effect, const mt_program *program, mote_param *row) {
    const mote_param_table *settings = row->table;
    mote_param_table *table = mt_effect_allocate(effect, 1, sizeof *table);
    mote_param *params = mt_effect_allocate(effect, settings->count, sizeof *params);
    for (size_t i = 0; table && params && i < settings->count; i++) {
        uint32_t hiding = 0;
        params[i] = settings->params[i];
        if (mt_program_find(program, params[i].name, &hiding) &&
            !(params[i].name = mt_effect_print(effect, "emitter_%s", params[i].name))) {
            return MOTE_ERROR_MEMORY;
        }
    }
    if (!table || !params) {
        return MOTE_ERROR_MEMORY;
    }
    *table = *settings;
    table->params = params;
    row->table = table;
    return MOTE_OK;
}

static mote_status check_names(const mt_effect *effect, const mt_effect_emitter *emitter) {
    const uint32_t first = emitter->rows[MT_PART_SETTINGS];
    const mote_param_table others = {"emitter", effect->table.values_size, effect->rows + first,
                                     effect->table.count - first};
    const size_t prefix = strlen(effect->rows[first].name);
    const mote_param_table *own = &emitter->program->uniforms.table;
    mote_param_place place = {0};
    for (size_t i = 0; i < own->count; i++) {
        if (prefix + strlen(own->params[i].name) >= sizeof place.name) {
            return mote_fail(MOTE_ERROR_LIMIT,
                             "The parameter's name '%s%s' is longer than %zu bytes.",
                             effect->rows[first].name, own->params[i].name, sizeof place.name - 1);
        }
    }
    for (uint32_t row = 0; mote_params_next(&others, &place);) {
        if (mt_program_find(emitter->program, place.name + prefix, &row)) {
            return mote_fail(MOTE_ERROR_ARGUMENT,
                             "The program declares '%s', and the emitter has a parameter '%s' "
                             "already. Choose another name.",
                             place.name + prefix, place.name);
        }
    }
    return MOTE_OK;
}

static mote_status add_program(mt_effect *effect, mote_parts parts) {
    const uint32_t number = (uint32_t)effect->emitter_count - 1;
    mt_effect_emitter *emitter = &effect->emitters[number];
    const bool child = emitter->generation > 0;
    MOTE_TRY(mt_program_create(parts, child,
                               child ? effect->emitters[emitter->parent].program : NULL,
                               &effect->allocator, &emitter->program));
    mote_param *settings = &effect->rows[emitter->rows[MT_PART_SETTINGS]];
    MOTE_TRY(make_way(effect, emitter->program, settings));
    MOTE_TRY(check_names(effect, emitter));
    emitter->program_row = (uint32_t)effect->table.count;
    return mt_effect_add_part(
        effect, (mt_part){MT_PART_PROGRAM, number},
        (mote_param){settings->name, .table = &emitter->program->uniforms.table});
}

mote_status mt_effect_read_program(mt_effect *effect, const mote_tree_value *map) {
    const mote_tree_value *wgsl = mote_tree_find(map, "wgsl"),
                          *params = mote_tree_find(map, "params");
    if (!wgsl) {
        return params ? mt_effect_refuse(
                            effect, params,
                            "These are values for a program, and the emitter has no \"wgsl\".")
                      : MOTE_OK;
    }
    mote_parts parts;
    MOTE_TRY(mt_effect_read_wgsl(effect, wgsl, &parts));
    const mote_status status = add_program(effect, parts);
    // An error in a file of WGSL says where it is by itself.
    const bool placed = status == MOTE_ERROR_SHADER && mt_names_wgsl_file(wgsl);
    MOTE_TRY(placed ? status : mt_effect_locate(effect, wgsl, status));
    const mt_program *program = effect->emitters[effect->emitter_count - 1].program;
    return mt_effect_read_map(effect, params, &(mt_section){&program->uniforms.table, ""},
                              mt_effect_newest_part(effect));
}

mote_status mt_effect_link_programs(mt_effect *effect, const mote_tree_value *list, size_t first) {
    mt_linked emitters[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS];
    for (size_t i = first; i < effect->emitter_count; i++) {
        emitters[i - first] = (mt_linked){
            effect->emitters[i].name, effect->emitters[i].program,
            (const void *)(effect->values + mt_effect_offset(effect, i, MT_PART_SETTINGS))};
    }
    const mote_status status =
        mt_link_programs(emitters, (uint32_t)(effect->emitter_count - first));
    return status == MOTE_ERROR_SHADER ? status : mt_effect_locate(effect, list, status);
}

mote_status mt_effect_blame_stray_uniform(mt_effect *effect, const mote_tree_value *map) {
    char refusal[MOTE_MESSAGE_SIZE];
    snprintf(refusal, sizeof refusal, "%s", mote_error());
    const mote_tree_value *wgsl = mote_tree_find(map, "wgsl");
    mote_parts parts;
    if (wgsl && mt_effect_read_wgsl(effect, wgsl, &parts) == MOTE_OK &&
        add_program(effect, parts) == MOTE_OK) {
        const mt_program *program = effect->emitters[effect->emitter_count - 1].program;
        for (const mote_tree_value *entry = map->first; entry; entry = entry->next) {
            char blamed[128];
            snprintf(blamed, sizeof blamed, "].%.64s: There is no such key", entry->key);
            if (strstr(refusal, blamed) && mt_program_find(program, entry->key, &(uint32_t){0})) {
                return mt_effect_refuse(effect, entry,
                                        "This is a value for the program. Put it in \"params\": "
                                        "{\"%s\": ...}.",
                                        entry->key);
            }
        }
    }
    return mote_fail(MOTE_ERROR_FORMAT, "%s", refusal);
}

mote_status mt_effect_copy_program(mt_effect *effect, const mote_emitter_desc *desc) {
    MOTE_TRY(desc->wgsl.count > 0 ? add_program(effect, desc->wgsl) : MOTE_OK);
    mt_program *program = effect->emitters[effect->emitter_count - 1].program;
    for (size_t i = 0; i < desc->param_count; i++) {
        const mote_program_param *param = desc->params ? &desc->params[i] : NULL;
        uint32_t row = 0;
        bool is_texture = false;
        MOTE_TRY(mt_program_accept(program, param, &row, &is_texture));
        MOTE_TRY(is_texture || !param
                     ? MOTE_OK
                     : mote_params_set(&program->uniforms.table, mt_effect_newest_part(effect),
                                       param->name, param->value));
    }
    return MOTE_OK;
}

// With no file, it takes what the effect was given from C.
static mote_status give_texture(const mt_program_texture *own, mt_program *program,
                                const char *path, const mote_files *files, bool on_gpu) {
    mt_program_texture *texture = mt_program_texture_at(program, own->row);
    const mote_texture lent = on_gpu ? mt_host_texture(files, path) : (mote_texture){0};
    if (lent.id) {
        return mt_program_set_texture(program, texture, NULL, lent);
    }
    if (!*path && (own->image.pixels || own->given.id)) {
        return mt_program_set_texture(program, texture, own->given.id ? NULL : &own->image,
                                      own->given);
    }
    if (!*path) {
        return own->stages
                   ? mote_fail(MOTE_ERROR_ARGUMENT,
                               "The program's texture '%s' has no image. Name a file for it, as "
                               "in \"params\": {\"%s\": \"picture.png\"}.",
                               own->name, own->name)
                   : MOTE_OK;
    }
    if (!files || !files->read_image) {
        return mote_fail(MOTE_ERROR_UNSUPPORTED,
                         "'%s' cannot be read: the effect was given no way to read images.", path);
    }
    mote_image image = {0};
    MOTE_TRY(files->read_image(path, &program->allocator, &image, files->user));
    const mote_status status = mt_program_set_texture(program, texture, &image, (mote_texture){0});
    mote_release(&program->allocator, image.pixels);
    return status;
}

static mote_status take_row(const mt_effect_emitter *emitter, mt_program *program, void *values,
                            uint32_t row, const char *part, const mote_files *files, bool on_gpu) {
    const mt_program_texture *texture = mt_program_texture_at(emitter->program, row);
    const char *field = part + program->uniforms.table.params[row].offset;
    return texture ? give_texture(texture, program, field, files, on_gpu)
                   : mt_program_take_value(program, values, row, field);
}

mote_status mt_dress_programs(const mt_effect *effect, const void *values, const mote_files *files,
                              mt_recipe *const *recipes, uint32_t first, uint32_t count,
                              bool on_gpu) {
    for (size_t i = 0; i < count; i++) {
        const mt_effect_emitter *emitter = &effect->emitters[first + i];
        const char *part = (const char *)values + effect->parts[emitter->program_row].offset;
        for (uint32_t row = 0; emitter->program && row < emitter->program->uniforms.table.count;
             row++) {
            MOTE_TRY(take_row(emitter, recipes[i]->program, recipes[i]->values, row, part, files,
                              on_gpu));
        }
    }
    return MOTE_OK;
}

mote_status mt_follow_program(const mt_effect_emitter *written, mt_emitter *emitter,
                              const void *part, size_t offset, const mote_files *files) {
    mt_recipe *recipe = emitter->recipe;
    const mote_param_table *table = &recipe->program->uniforms.table;
    uint32_t row = 0;
    while (row + 1 < table->count && table->params[row + 1].offset <= offset) {
        row++;
    }
    MOTE_TRY(take_row(written, recipe->program, recipe->values, row, part, files,
                      mt_pools_of(emitter)->renderer));
    mt_note_change(emitter);
    return MOTE_OK;
}
