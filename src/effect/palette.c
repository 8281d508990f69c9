#include "effect/palette.h"

#include <string.h>

bool mt_effect_has_other_palette(const mt_effect *effect) {
    for (mote_param_place place = {0}; mote_params_next(&effect->table, &place);) {
        if (!mt_is_named_palette(place.name)) {
            continue;
        }
        const mt_part part = mt_effect_part_at(effect, place.offset);
        const char *help = place.param->help;
        // That of a layer's scene, or one that its passes were given, follows the effect's.
        const bool follows = part.kind == MT_PART_CONTENT &&
                             *effect->layers[part.layer - 1].prefix &&
                             (!effect->layers[part.layer - 1].sketch ||
                              (help && strcmp(help, MT_PALETTE_HELP) == 0));
        if (!follows) {
            return true;
        }
    }
    return false;
}

const mt_palette *mt_effect_palette(const mt_effect *effect, const void *values) {
    const size_t exposure = effect->parts[effect->exposure_row].offset;
    return (const void *)((const char *)values + exposure + offsetof(mt_exposure, palette));
}

static bool is_image(const mt_held_source *held) {
    return held && held->source->kind == MT_SOURCE_IMAGE;
}

static bool has_image(const mt_recipe *recipe) {
    return recipe->look.image.id || recipe->image.size[0];
}

// Whether its particles' colours may be those of a photograph.
static bool keeps_colors(const mt_recipe *recipe) {
    bool keeps = is_image(recipe->source) || (recipe->program && recipe->program->texture_count) ||
                 (has_image(recipe) && mt_has_stage(recipe->program, MT_SHADE));
    for (uint32_t i = 0; i < recipe->field_count; i++) {
        keeps |= recipe->fields[i].type == MOTE_FIELD_TARGET && is_image(recipe->field_sources[i]);
    }
    return keeps;
}

static bool makes_colors(const mt_program *program) {
    return program && (mt_has_stage(program, MT_SHADE) || program->own.color ||
                       mt_writes(program, MT_SPAWN, MT_PORT_COLOR, 3) ||
                       mt_writes(program, MT_APPEAR, MT_PORT_COLOR, 3));
}

static mt_color_survey survey_of(const mt_recipe *recipe) {
    mt_color_survey survey = {0};
    const mote_color_ramp *ramps[] = {&recipe->settings.color_ramp,
                                      &recipe->settings.color_by_speed};
    for (uint32_t i = 0; i < recipe->births.color_count; i++) {
        const mote_color born = recipe->births.colors[i];
        if (!ramps[0]->count && !ramps[1]->count) {
            mt_survey_color(&survey, born);
        }
        for (size_t r = 0; r < MOTE_COUNT_OF(ramps); r++) {
            for (uint32_t k = 0; k < ramps[r]->count; k++) {
                mt_survey_color(&survey, color_multiply(born, ramps[r]->stops[k].color));
            }
        }
    }
    return survey;
}

// Each emitter spreads its own hues over the whole palette, but for a child that takes its
// parent's.
static mt_recoloring recoloring_for(mt_recipe *const *recipes, uint32_t index,
                                    const mt_palette *palette) {
    const mt_recipe *recipe = recipes[index], *giver = recipe;
    while (giver->generation > 0 && giver->trigger.inherit_color) {
        giver = recipes[giver->parent];
    }
    if (palette->count == 0 || keeps_colors(recipe) || keeps_colors(giver)) {
        return (mt_recoloring){0};
    }
    const mt_color_survey survey = survey_of(giver);
    mt_recoloring how = mt_recoloring_of(
        palette, &survey, recipe->look.blend == MOTE_LOOK_ADD && !recipe->look.surface);
    how.distinct = giver->settings.distinct_colors;
    if (recipe->settings.distinct_colors && recipe->child_count == 0) {
        how.hue_span = 0; // so that each of the palette's colours has an even share
    } else if (makes_colors(recipe->program) && survey.saturation == 0) {
        how.hue_span = 0.5f;
        how.saturation = 0.7f;
        how.least_share = 0.35f;
    }
    if (has_image(recipe)) { // white lets the image's own colours through
        how.saturation = fmaxf(how.saturation, 0.7f);
        how.least_share = 0;
    }
    return how;
}

void mt_recolor_design(mt_design *design, const mt_palette *palette) {
    for (uint32_t i = 0; i < design->count; i++) {
        design->recipes[i]->recoloring = recoloring_for(design->recipes, i, palette);
    }
}

mote_status mt_recolor_instance(mt_instance *instance, const mt_palette *palette) {
    const uint32_t count = instance->design->count;
    mt_recipe *recipes[MOTE_PARTICLE_SYSTEM_MAX_EMITTERS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        MOTE_TRY(mt_make_own(&instance->emitters[i]));
        recipes[i] = instance->emitters[i].recipe;
    }
    for (uint32_t i = 0; i < count; i++) {
        const mt_recoloring how = recoloring_for(recipes, i, palette);
        if (memcmp((const char *)&how, (const char *)&recipes[i]->recoloring, sizeof how) != 0) {
            recipes[i]->recoloring = how;
            mt_end_change(&instance->emitters[i], MT_CHANGED_LOOK);
        }
    }
    return MOTE_OK;
}
