// Refuses what is good WGSL, but could never do what its author meant.
#include "program.h"

#include "wgsl/facts.h"
#include "wgsl/splice.h"

// Whether a node is the module's variable of that name, and no local.
static bool is_global(const mt_wgsl *module, uint32_t node, const char *name) {
    return module->facts[node].space == MT_SPACE_PRIVATE &&
           strcmp(mt_node_text(module, node), name) == 0 && mt_node_declaration(module, node) &&
           module->facts[node].number == mt_node_declaration(module, node)->symbol;
}

static void check_place(const mt_program *program, uint32_t place) {
    static const char *const inputs[] = {"time", "pointer", "instance", "parent", "sprite"};
    mt_wgsl *module = program->module;
    const mt_node *nodes = module->nodes;
    const char *member = "";
    for (; nodes[place].kind == MT_NODE_MEMBER || nodes[place].kind == MT_NODE_INDEX;
         place = nodes[place].child) {
        member = mt_node_text(module, place);
    }
    for (size_t i = 0; i < MOTE_COUNT_OF(inputs); i++) {
        if (is_global(module, place, inputs[i]) && mt_given_name(program, inputs[i])) {
            mt_wgsl_error(module, nodes[place].token,
                          "'%s' can only be read. To change it, make a copy with 'var'.",
                          inputs[i]);
        }
    }
    if (is_global(module, place, "particle") &&
        (strcmp(member, "id") == 0 || strcmp(member, "hit") == 0)) {
        mt_wgsl_error(module, nodes[place].token, "'particle.%s' can only be read.", member);
    }
}

void mt_check_read_only(const mt_program *program) {
    const mt_wgsl *module = program->module;
    for (const mt_node *at = module->nodes + 1; at < module->nodes + module->node_count; at++) {
        const mt_token *token = &module->tokens[at->token];
        const bool may_write =
            at->kind == MT_NODE_ASSIGN || (at->kind == MT_NODE_UNARY && token->kind == '&');
        // The last part is Mote's, which sets them.
        if (may_write && token->offset < module->parts[module->part_count - 1].start) {
            check_place(program, at->child);
        }
    }
}

mote_status mt_check_trigger(const mote_trigger *trigger, const mt_program *parent,
                             const mote_field *fields, size_t field_count) {
    bool splashes = false;
    for (size_t i = 0; i < field_count; i++) {
        splashes = splashes || fields[i].type == MOTE_FIELD_LIQUID;
    }
    if (trigger->on != MOTE_ON_EVENT || splashes ||
        (parent && mt_wgsl_first_use(parent->module, MT_STAGE_BIT(MT_UPDATE_STAGE),
                                     mt_given_name(parent, "raise")))) {
        return MOTE_OK;
    }
    return mote_fail(MOTE_ERROR_ARGUMENT,
                     "A child that waits for an 'event' would never give birth: %s.",
                     parent ? "its parent's program does not call raise() in update"
                            : "its parent has no program to call raise(), and is no liquid");
}
