// Checks what the programs of an effect ask of each other.
#include "commons.h"

#include "wgsl/splice.h"

#include <stdio.h>

#define PLANAR_RESOLUTION 256
#define SOLID_RESOLUTION 48

// Thinner than this, a field has no such axis.
#define THINNEST 1e-6f

float mt_deposit_size(const mote_emitter_settings *settings, uint32_t axis) {
    const float size = vec3_part(settings->deposit_extent, axis);
    return size < THINNEST || (axis == 2 && settings->planar) ? 0 : size;
}

mote_status mt_count_cells(const mote_emitter_settings *settings, uint32_t cells[3]) {
    const mote_vec3 extent = {mt_deposit_size(settings, 0), mt_deposit_size(settings, 1),
                              mt_deposit_size(settings, 2)};
    const float longest = vec3_largest(extent);
    if (longest == 0) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The emitter's 'deposit_extent' is %g,%g,%g; expected a size above 0.",
                         extent.x, extent.y, extent.z);
    }
    const bool solid = extent.x > 0 && extent.y > 0 && extent.z > 0;
    const uint32_t given = settings->deposit_resolution;
    const double resolution = given ? given : solid ? SOLID_RESOLUTION : PLANAR_RESOLUTION;
    for (uint32_t axis = 0; axis < 3; axis++) {
        cells[axis] = (uint32_t)fmax(round(resolution * vec3_part(extent, axis) / longest), 1);
    }
    if ((uint64_t)cells[0] * cells[1] * cells[2] > MOTE_PROGRAM_MAX_DEPOSIT_CELLS) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "The emitter's 'deposit_resolution' gives %u x %u x %u cells; the limit "
                         "is %d in all.",
                         cells[0], cells[1], cells[2], MOTE_PROGRAM_MAX_DEPOSIT_CELLS);
    }
    return MOTE_OK;
}

static bool have_same_field(const mote_emitter_settings *a, const mote_emitter_settings *b) {
    return vec3_equals(a->deposit_extent, b->deposit_extent) &&
           a->deposit_resolution == b->deposit_resolution &&
           a->deposit_diffusion == b->deposit_diffusion && a->deposit_decay == b->deposit_decay &&
           a->deposit_wrap == b->deposit_wrap;
}

static const char *label_of(const mt_linked *emitter) {
    return emitter->name ? emitter->name : "unnamed";
}

static uint32_t first_use(const mt_program *program, const char *name) {
    return mt_wgsl_first_use(program->module, MT_STEP_STAGES | MT_DRAW_STAGES,
                             mt_given_name(program, name));
}

static mote_status link_field(const mt_linked *emitters, const mt_linked *end) {
    const mt_linked *keeper = emitters;
    while (keeper < end && !(keeper->program && keeper->program->deposits)) {
        keeper++;
    }
    const mote_emitter_settings defaults = mote_emitter_defaults();
    for (const mt_linked *at = emitters; at < end; at++) {
        if (keeper == end && at->program && at->program->samples) {
            mt_wgsl_error(at->program->module, first_use(at->program, "deposited"),
                          "This would always be 0: no emitter's program calls deposit().");
            return at->program->module->status;
        }
        if (keeper < end && !have_same_field(at->settings, &defaults) &&
            !have_same_field(at->settings, keeper->settings)) {
            return mote_fail(MOTE_ERROR_ARGUMENT,
                             "The emitter '%s' has 'deposit_' settings of its own, but all share "
                             "one field. Give them to '%s', the first that deposits.",
                             label_of(at), label_of(keeper));
        }
    }
    return keeper < end ? mt_count_cells(keeper->settings, (uint32_t[3]){0}) : MOTE_OK;
}

// In WGSL, an underscore stands for a space or a hyphen.
static bool is_called(const char *name, const char *word) {
    for (; name && *name && (*name == *word || (*word == '_' && strchr(" -.", *name))); name++) {
        word++;
    }
    return name && !*name && !*word;
}

static void refuse_name(const mt_program *program, const char *name, const mt_linked *emitters,
                        uint32_t count) {
    char known[160] = "";
    for (size_t i = 0, length = 0; i < count && length < sizeof known; i++) {
        if (emitters[i].name) {
            length += (size_t)snprintf(known + length, sizeof known - length, "%s%s",
                                       length ? ", " : " There are: ", emitters[i].name);
        }
    }
    mt_wgsl *module = program->module;
    const mt_declaration *number = mt_wgsl_lookup(module, name, strlen(name))->declaration;
    const uint32_t *use = module->uses;
    while (mt_token_declaration(module, *use) != number) {
        use++;
    }
    mt_wgsl_error(module, *use, "No emitter is named '%s'.%s", name, known);
}

// Gives the place of its first number too.
static const mote_wgsl_type *member_of(const mote_wgsl_type *type, const char *name,
                                       uint32_t *first) {
    *first = 0;
    for (uint32_t i = 0; type && i < type->member_count; i++) {
        if (strcmp(type->members[i]->name, name) == 0) {
            return type->members[i]->type;
        }
        *first += mt_type_of(type->members[i]->type)->numbers;
    }
    return NULL;
}

// They are of two modules.
static bool are_alike(const mote_wgsl_type *a, const mote_wgsl_type *b) {
    bool alike = a->kind == b->kind && a->length == b->length && a->member_count == b->member_count;
    for (uint32_t i = 0; alike && i < a->member_count; i++) {
        alike = are_alike(a->members[i]->type, b->members[i]->type);
    }
    return alike && (a->kind == MOTE_TYPE_ARRAY ? are_alike(a->element, b->element)
                                                : a->members || strcmp(a->name, b->name) == 0);
}

static void match_attributes(const mote_wgsl_type *wanted, const mt_program *target,
                             mt_searched *search) {
    for (uint32_t i = 0, to = 0; wanted && target && i < wanted->member_count; i++) {
        const mote_wgsl_type *type = wanted->members[i]->type;
        uint32_t from = 0;
        const mote_wgsl_type *own = member_of(target->attributes, wanted->members[i]->name, &from);
        for (uint32_t k = 0; k < mt_type_of(type)->numbers; k++) {
            search->words[to++] =
                own && are_alike(own, type) ? (uint8_t)(target->own.attributes + from + k) : 0;
        }
    }
}

static void check_attribute(const mt_program *program, uint32_t token, const mt_linked *emitters) {
    const char *name = mt_token_text(program->module, token);
    uint32_t first = 0;
    const mote_wgsl_type *wanted = member_of(program->neighbour_attributes, name, &first);
    bool found = false;
    for (uint32_t i = 0; wanted && i < program->search_count; i++) {
        const mt_linked *target = &emitters[program->searches[i].emitter];
        const mote_wgsl_type *own =
            target->program ? member_of(target->program->attributes, name, &first) : NULL;
        if (own && !are_alike(own, wanted)) {
            mt_wgsl_error(program->module, token,
                          "Here '%s' is %s, but in the emitter '%s' it is %s.", name, wanted->name,
                          label_of(target), own->name);
        }
        found = found || own;
    }
    if (!found) {
        mt_wgsl_error(program->module, token,
                      "No emitter that this program searches has '%s' in its Attributes.", name);
    }
}

static mote_status link_searches(const mt_linked *emitters, uint32_t count, uint32_t reader) {
    mt_program *program = emitters[reader].program;
    for (mt_searched *at = program->searches; at < program->searches + program->search_count;
         at++) {
        at->emitter = at->name ? 0 : reader;
        while (at->name && at->emitter < count &&
               !is_called(emitters[at->emitter].name, at->name)) {
            at->emitter++;
        }
        if (at->emitter == count) {
            refuse_name(program, at->name, emitters, count);
            return program->module->status;
        }
        match_attributes(program->neighbour_attributes, emitters[at->emitter].program, at);
    }
    for (uint32_t node = 0, token; (token = mt_next_neighbour_attribute(program, &node));) {
        check_attribute(program, token, emitters);
    }
    return program->module->status;
}

mote_status mt_link_programs(const mt_linked *emitters, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const bool searches = emitters[i].program && emitters[i].program->search_count > 0;
        MOTE_TRY(searches ? link_searches(emitters, count, i) : MOTE_OK);
    }
    return link_field(emitters, emitters + count);
}
