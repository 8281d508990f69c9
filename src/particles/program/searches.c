// Finds out which emitters a program searches, and what it reads of their particles.
#include "program.h"

#include "wgsl/facts.h"

#define ATTRIBUTES_TYPE "EmitterNeighbourAttributes"

static bool is_named(const mt_wgsl *module, uint32_t token, const char *text) {
    return strcmp(mt_token_text(module, token), text) == 0;
}

static bool is_local(const mt_wgsl *own, uint32_t token) {
    bool is = true;
    for (size_t i = 0; i < own->use_count; i++) {
        is = is && own->uses[i] != token;
    }
    return is;
}

// `call` is a token that says neighbours_in.
static void add_search(mt_program *program, mt_wgsl *own, uint32_t call) {
    const mt_token *next = &own->tokens[call + 1];
    if (next[0].kind != '(' || next[1].kind != MT_NAME || next[2].kind != ',') {
        mt_wgsl_error(own, call,
                      "Give the name of an emitter and a radius, as in: neighbours_in(prey, 0.5)");
        return;
    }
    const char *name = next[1].name->text;
    if (next[1].name->declaration || is_local(own, call + 2) || strcmp(name, "particle") == 0) {
        mt_wgsl_error(own, call + 2,
                      "Expected the name of an emitter, but in this program '%s' means something "
                      "else. Rename one of the two.",
                      name);
    }
    for (uint32_t i = 0; i < program->search_count; i++) {
        if (program->searches[i].name == name) {
            return;
        }
    }
    if (program->search_count == MOTE_PROGRAM_MAX_SEARCHES) {
        mt_wgsl_past_limit(own, call + 2, "The number of emitters that a program searches",
                           MOTE_PROGRAM_MAX_SEARCHES);
        return;
    }
    program->searches[program->search_count++].name = name;
}

// The first `attributes` that is a member of anything but `parent`; or 0.
static uint32_t first_reading(const mt_wgsl *own) {
    for (uint32_t token = 2; token < own->token_count; token++) {
        if (is_named(own, token, "attributes") && own->tokens[token - 1].kind == '.' &&
            !is_named(own, token - 2, "parent")) {
            return token;
        }
    }
    return 0;
}

static const char *attributes_name(const mt_wgsl *own) {
    return !first_reading(own)                       ? NULL
           : mt_declared(own, "NeighbourAttributes") ? "NeighbourAttributes"
           : mt_declared(own, "Attributes")          ? "Attributes"
                                                     : NULL;
}

void mt_find_searches(mt_program *program, mt_wgsl *own) {
    program->search_count = mt_wants(own, "neighbours") > 0;
    for (size_t i = 0; mt_wants(own, "neighbours_in") && i < own->use_count; i++) {
        if (is_named(own, own->uses[i], "neighbours_in")) {
            add_search(program, own, own->uses[i]);
        }
    }
    if (program->search_count > 0 && first_reading(own) && !attributes_name(own)) {
        mt_wgsl_error(own, first_reading(own),
                      "A neighbour's `attributes` need a struct that lists those to read, such as: "
                      "struct NeighbourAttributes { health: f32 }");
    }
}

void mt_write_searches(mt_writer *out, const mt_program *program, const mt_wgsl *own,
                       const mote_wgsl_type *attributes) {
    if (program->search_count == 0) {
        return;
    }
    for (uint32_t i = 0; i < program->search_count; i++) {
        if (program->searches[i].name) {
            mt_print(out, "const %s = %uu;\n", program->searches[i].name, i);
        }
    }
    mt_print(out, mt_wants(own, "Neighbour") ? "alias Neighbour = EmitterNeighbour;\n" : "\n");
    mt_print(out,
             "alias " ATTRIBUTES_TYPE " = %s;\n"
             "fn emitter_read_attributes(emitter_near: ptr<function, EmitterNeighbour>) {\n",
             attributes_name(own) ? attributes_name(own) : "u32");
    if (attributes) {
        mt_copier copier = {out, "(*emitter_near).", "emitter_neighbour_word(emitter_near, ", ")"};
        mt_copy_value(&copier, attributes, &(mt_path){.name = "attributes"});
    }
    mt_print(out, "}\n");
}

const mote_wgsl_type *mt_neighbour_attributes(const mt_program *program) {
    mt_wgsl *module = program->module;
    const mt_declaration *alias = mt_given_name(program, ATTRIBUTES_TYPE);
    const mote_wgsl_type *type = alias ? mt_wgsl_require_type(module, alias->type_node) : NULL;
    if (type && mt_type_of(type)->numbers > MOTE_PROGRAM_MAX_ATTRIBUTES) {
        mt_wgsl_past_limit(module, mt_node_declaration(module, alias->type_node)->name,
                           "The count of numbers in a neighbour's attributes",
                           MOTE_PROGRAM_MAX_ATTRIBUTES);
    }
    return type && type->members ? type : NULL;
}

// The name of the member, if a node takes one of a neighbour in the user's text.
static const char *member_at(const mt_wgsl *module, uint32_t node) {
    const mt_node *at = &module->nodes[node];
    const mote_wgsl_type *type = at->kind == MT_NODE_MEMBER ? module->facts[at->child].type : NULL;
    type = type && type->kind == MT_TYPE_POINTER ? type->element : type;
    if (!type || strcmp(type->name, "EmitterNeighbour") != 0) {
        return "";
    }
    const mt_source_part *part = mt_wgsl_part_at(module, module->tokens[at->token].offset);
    return part->sealed || part == &module->parts[module->part_count - 1]
               ? ""
               : mt_token_text(module, at->token);
}

void mt_note_neighbour_lines(mt_program *program) {
    static const struct {
        const char *name;
        uint8_t line;
    } members[] = {{"velocity", MT_LINE_VELOCITY}, {"age", MT_LINE_VELOCITY},
                   {"size", MT_LINE_SIZE},         {"rotation", MT_LINE_SIZE},
                   {"life", MT_LINE_SIZE},         {"color", MT_LINE_COLOR}};
    const mt_declaration *begins = mt_given_name(program, "emitter_neighbours");
    program->search_count = begins && begins->reached ? program->search_count : 0;
    if (!begins) {
        return;
    }
    const mote_wgsl_type *type = program->neighbour_attributes = mt_neighbour_attributes(program);
    const uint32_t lines = type ? (mt_type_of(type)->numbers + 3) / 4 : 0;
    program->neighbour_lines = 1U << MT_LINE_POSITION | ((1U << lines) - 1) << MT_LINE_ATTRIBUTES;
    for (uint32_t node = 1; node < program->module->node_count; node++) {
        const char *member = member_at(program->module, node);
        for (size_t i = 0; *member && i < MOTE_COUNT_OF(members); i++) {
            program->neighbour_lines |= (uint32_t)(strcmp(member, members[i].name) == 0)
                                        << members[i].line;
        }
    }
}

uint32_t mt_next_neighbour_attribute(const mt_program *program, uint32_t *after) {
    const mt_wgsl *module = program->module;
    while (++*after < module->node_count) {
        const mt_node *at = &module->nodes[*after];
        if (at->kind == MT_NODE_MEMBER && strcmp(member_at(module, at->child), "attributes") == 0) {
            return at->token;
        }
    }
    return 0;
}
