// Checks a function's statements, and the ways in which each can end.
#include "wgsl/checker.h"

// The "behaviors" of the WGSL specification.
enum {
    GOES_ON = 1,
    RETURNS = 2,
    BREAKS = 4,
    CONTINUES = 8
};

static unsigned check_statement(mt_checker *c, uint32_t node);

static mt_name *name_of(const mt_checker *c, uint32_t node) {
    return c->module->tokens[c->nodes[node].token].name;
}

static uint32_t present(const mt_checker *c, uint32_t node) {
    return c->nodes[node].kind == MT_NODE_NOTHING ? 0 : node;
}

static void declare(mt_checker *c, uint32_t node, mt_fact fact) {
    mt_name *name = name_of(c, node);
    mt_check_new_name(c, c->nodes[node].token);
    if (name->locals > c->scope) {
        MT_REFUSE(c, node, "'%s' is already declared in this block. Rename it, or assign to it.",
                  name->text);
    }
    fact.number = c->module->symbol_count++;
    c->facts[node] = fact;
    if (mt_wgsl_reserve(c->module, &c->locals, &c->local_capacity, c->local_count + 1,
                        sizeof *c->locals)) {
        c->locals[c->local_count++] = (mt_local){node, name->locals};
        name->locals = (uint32_t)c->local_count;
    }
}

static size_t open_scope(mt_checker *c) {
    const size_t outer = c->scope;
    c->scope = c->local_count;
    return outer;
}

static void close_scope(mt_checker *c, size_t outer) {
    while (c->local_count > c->scope) {
        const mt_local *local = &c->locals[--c->local_count];
        name_of(c, local->node)->locals = local->hidden;
    }
    c->scope = outer;
}

static unsigned check_continuing(mt_checker *c, uint32_t node);

static unsigned check_sequence(mt_checker *c, uint32_t block, bool is_loop) {
    unsigned ends = GOES_ON;
    for (uint32_t node = c->nodes[block].child; node && mt_checking(c);
         node = c->nodes[node].next) {
        if (is_loop && c->nodes[node].kind == MT_NODE_CONTINUING && !c->nodes[node].next) {
            return ends | check_continuing(c, node);
        }
        const size_t local_count = c->local_count;
        const unsigned own = check_statement(c, node);
        if (is_loop && own & CONTINUES && local_count < c->around.first_skipped) {
            c->around.first_skipped = local_count;
        }
        ends = ends & GOES_ON ? (ends & ~GOES_ON) | own : ends;
    }
    return ends;
}

static unsigned check_block(mt_checker *c, uint32_t block, bool is_loop) {
    const size_t outer = open_scope(c);
    const unsigned ends = check_sequence(c, block, is_loop);
    close_scope(c, outer);
    return ends;
}

static void check_condition(mt_checker *c, uint32_t node) {
    const mote_wgsl_type *type = mt_check_expression(c, node)->type;
    if (type != mt_basic(c, MT_BOOL, 1, 1)) {
        MT_REFUSE(c, node, "The condition is %s; expected bool.%s", type->name,
                  mt_scalar_in(type) == MT_BOOL ? " Use all(...) or any(...)." : "");
    }
}

static unsigned check_continuing(mt_checker *c, uint32_t node) {
    const size_t start = c->skipped_start, end = c->skipped_end;
    if (c->around.first_skipped < c->local_count) {
        c->skipped_start = start < end ? start : c->around.first_skipped;
        c->skipped_end = c->local_count;
    }
    c->around = (mt_enclosure){.in_continuing = true};
    const size_t outer = open_scope(c);
    unsigned ends = 0;
    for (uint32_t at = c->nodes[c->nodes[node].child].child; at; at = c->nodes[at].next) {
        if (c->nodes[at].kind == MT_NODE_BREAK && c->nodes[at].child && !c->nodes[at].next) {
            check_condition(c, c->nodes[at].child);
            ends = BREAKS;
        } else {
            check_statement(c, at);
        }
    }
    close_scope(c, outer);
    c->skipped_start = start;
    c->skipped_end = end;
    return ends;
}

static unsigned check_loop(mt_checker *c, uint32_t node) {
    const uint32_t start = c->nodes[node].child, condition = c->nodes[start].next;
    const uint32_t update = c->nodes[condition].next, body = c->nodes[update].next;
    const mt_enclosure around = c->around;
    const size_t outer = open_scope(c);
    c->facts[node].number = c->module->symbol_count++;
    check_statement(c, start);
    if (present(c, condition)) {
        check_condition(c, condition);
    }
    if (c->nodes[update].kind >= MT_NODE_VAR && c->nodes[update].kind <= MT_NODE_CONST) {
        MT_REFUSE(c, update, "The last part of a 'for' cannot declare anything.");
    }
    check_statement(c, update);
    c->around = (mt_enclosure){true, true, around.in_continuing, SIZE_MAX};
    const bool is_plain = c->module->tokens[c->nodes[node].token].kind == MT_LOOP;
    const unsigned ends = check_block(c, body, is_plain);
    c->around = around;
    close_scope(c, outer);
    return (ends & RETURNS) | (ends & BREAKS || present(c, condition) ? GOES_ON : 0);
}

// Checks each value of each case, and gives the kind of number that they and the selector share.
static mt_number_type check_cases(mt_checker *c, uint32_t clauses, mt_number_type scalar) {
    for (uint32_t clause = clauses; clause; clause = c->nodes[clause].next) {
        for (uint32_t node = c->nodes[c->nodes[clause].child].next; node;
             node = c->nodes[node].next) {
            if (present(c, node)) {
                scalar = mt_common_scalar(scalar, mt_scalar_in(mt_check_expression(c, node)->type));
            }
        }
    }
    return scalar == MT_U32 ? MT_U32 : MT_I32;
}

static bool is_repeated(const mt_checker *c, uint32_t clauses, uint32_t node) {
    const mt_constant *value = c->facts[node].value;
    for (uint32_t clause = clauses;; clause = c->nodes[clause].next) {
        for (uint32_t other = c->nodes[c->nodes[clause].child].next; other;
             other = c->nodes[other].next) {
            const mt_constant *earlier = c->facts[other].value;
            if (other == node) {
                return false;
            }
            if (value && earlier ? value->lanes[0].whole == earlier->lanes[0].whole
                                 : !present(c, node) && !present(c, other)) {
                return true;
            }
        }
    }
}

static unsigned check_switch(mt_checker *c, uint32_t node) {
    const uint32_t selector = c->nodes[node].child;
    const uint32_t clauses = c->nodes[c->nodes[selector].next].child;
    const mt_number_type own = mt_scalar_in(mt_check_expression(c, selector)->type);
    const mote_wgsl_type *type = mt_basic(c, check_cases(c, clauses, own), 1, 1);
    mt_coerce(c, selector, type, "The selector", NULL);
    const bool may_break = c->around.may_break;
    c->around.may_break = true;
    bool has_default = false;
    unsigned ends = 0, count = 0;
    for (uint32_t clause = clauses; clause; clause = c->nodes[clause].next) {
        const uint32_t body = c->nodes[clause].child;
        for (uint32_t at = c->nodes[body].next; at && mt_checking(c); at = c->nodes[at].next) {
            has_default |= !present(c, at);
            if (present(c, at)) {
                mt_coerce(c, at, type, "This case", NULL);
            }
            if (++count > MOTE_WGSL_MAX_ITEMS) {
                mt_wgsl_past_limit(c->module, c->nodes[at].token, "The number of cases",
                                   MOTE_WGSL_MAX_ITEMS);
            } else if (c->facts[at].phase != MT_PHASE_CONST) {
                MT_REFUSE(c, at, "A case must be a constant.");
            } else if (is_repeated(c, clauses, at)) {
                MT_REFUSE(c, at, "The switch has this case already.");
            }
        }
        ends |= check_block(c, body, false);
    }
    if (!has_default) {
        MT_REFUSE(c, node, "A switch needs a 'default', even if it is empty.");
    }
    c->around.may_break = may_break;
    return ends & BREAKS ? (ends & ~BREAKS) | GOES_ON : ends;
}

static void refuse_assignment(mt_checker *c, uint32_t place) {
    uint32_t root = place;
    while (c->nodes[root].kind == MT_NODE_MEMBER || c->nodes[root].kind == MT_NODE_INDEX) {
        root = c->nodes[root].child;
    }
    const char *name = mt_node_text(c->module, root);
    const mt_fact *whole = &c->facts[root];
    if (c->facts[place].space) {
        MT_REFUSE(c, root, "'%s' is given from outside, so it cannot be changed.", name);
    } else if (whole->space || whole->type->kind == MT_TYPE_POINTER) {
        MT_REFUSE(c, place, "%s",
                  root == place
                      ? "A pointer cannot be changed. For what it points to, put '*' first."
                      : "A swizzle cannot be assigned to. Set each component, or the "
                        "whole vector.");
    } else if (c->nodes[root].kind == MT_NODE_NAME) {
        MT_REFUSE(c, root,
                  "'%s' cannot be changed, as it is not a var. Declare it, or a copy, "
                  "with 'var'.",
                  name);
    } else {
        MT_REFUSE(c, place, "This is not a variable, so it cannot be assigned to.");
    }
}

static void check_assignment(mt_checker *c, uint32_t node) {
    const uint32_t place = c->nodes[node].child, value = c->nodes[place].next;
    const uint32_t token = c->nodes[node].token;
    const bool is_plain = c->module->tokens[token].kind == '=';
    if (is_plain && c->nodes[place].kind == MT_NODE_NAME &&
        strcmp(mt_node_text(c->module, place), "_") == 0) {
        mt_check_expression(c, value);
        return;
    }
    const mt_fact *left = mt_check_expression(c, place);
    if (mt_checking(c) && left->space != MT_SPACE_FUNCTION && left->space != MT_SPACE_PRIVATE) {
        refuse_assignment(c, place);
    }
    if (!value) {
        if (left->type->kind != MOTE_TYPE_SCALAR || !mt_is_whole(mt_scalar_in(left->type))) {
            MT_REFUSE(c, node, "'++' and '--' need an integer, but this is %s. Use += or -=.",
                      left->type->name);
        }
        return;
    }
    mt_check_expression(c, value);
    if (is_plain) {
        mt_coerce(c, value, left->type, "The value", NULL);
        return;
    }
    const mote_wgsl_type *result =
        mt_check_operator(c, node, mt_updating_operator(c->module, token), place, value);
    if (result != left->type) {
        MT_REFUSE(c, node, "The result is %s, which cannot be stored in %s.", result->name,
                  left->type->name);
    }
}

static void check_return(mt_checker *c, uint32_t node) {
    const uint32_t value = c->nodes[node].child, result = c->function->type_node;
    const char *name = mt_token_text(c->module, c->function->name);
    if (c->around.in_continuing) {
        MT_REFUSE(c, node, "A 'continuing' block cannot return.");
    } else if (value && result) {
        mt_check_expression(c, value);
        mt_coerce(c, value, c->facts[result].type, "The result of", name);
    } else if (value) {
        MT_REFUSE(c, node, "'%s' has no result type, so it cannot return a value.", name);
    } else if (result) {
        MT_REFUSE(c, node, "'%s' must return %s.", name, c->facts[result].type->name);
    }
}

static void check_call_statement(mt_checker *c, uint32_t node) {
    mt_check_call(c, node);
    const mt_declaration *named = mt_node_declaration(c->module, c->nodes[node].child);
    if (!named || named->kind != MT_FN ||
        mt_wgsl_attribute(c->module, named->attributes, "must_use")) {
        MT_REFUSE(c, node, "The result of '%s' is not used. Assign it to something.",
                  mt_node_text(c->module, node));
    }
}

void mt_check_assertion(mt_checker *c, uint32_t node) {
    check_condition(c, node);
    const mt_fact *fact = &c->facts[node];
    if (fact->phase != MT_PHASE_CONST) {
        MT_REFUSE(c, node, "A const_assert needs a constant.");
    } else if (fact->value && !fact->value->lanes[0].whole) {
        MT_REFUSE(c, node, "This const_assert is false.");
    }
}

static unsigned check_jump(mt_checker *c, uint32_t node) {
    if (c->nodes[node].kind == MT_NODE_CONTINUE) {
        if (!c->around.in_loop) {
            MT_REFUSE(c, node, "'continue' must be in the body of a loop.");
        }
        return CONTINUES;
    }
    if (c->nodes[node].child) {
        MT_REFUSE(c, node, "'break if' must end a 'continuing' block. Write: if ... { break; }");
    } else if (!c->around.may_break) {
        MT_REFUSE(c, node, "'break' must be in the body of a loop, or in a switch.");
    }
    return BREAKS;
}

static unsigned check_statement(mt_checker *c, uint32_t node) {
    static const uint8_t keywords[] = {MT_VAR, MT_LET, MT_CONST};
    const mt_node *at = &c->nodes[node];
    const uint32_t second = c->nodes[at->child].next;
    switch (mt_checking(c) ? at->kind : MT_NODE_NOTHING) {
    case MT_NODE_BLOCK:
        return check_block(c, node, false);
    case MT_NODE_VAR:
    case MT_NODE_LET:
    case MT_NODE_CONST:
        declare(c, node,
                mt_check_variable(c, keywords[at->kind - MT_NODE_VAR], at->token,
                                  present(c, at->child), present(c, second)));
        break;
    case MT_NODE_ASSIGN:
        check_assignment(c, node);
        break;
    case MT_NODE_CALL:
        check_call_statement(c, node);
        break;
    case MT_NODE_IF: {
        check_condition(c, at->child);
        const unsigned ends = check_block(c, second, false);
        return ends | (c->nodes[second].next ? check_statement(c, c->nodes[second].next) : GOES_ON);
    }
    case MT_NODE_SWITCH:
        return check_switch(c, node);
    case MT_NODE_LOOP:
        return check_loop(c, node);
    case MT_NODE_CONTINUING:
        MT_REFUSE(c, node, "'continuing' must be the last statement of a 'loop'.");
        break;
    case MT_NODE_BREAK:
    case MT_NODE_CONTINUE:
        return check_jump(c, node);
    case MT_NODE_RETURN:
        check_return(c, node);
        return RETURNS;
    case MT_NODE_ASSERT:
        mt_check_assertion(c, at->child);
        break;
    default:
        break;
    }
    return GOES_ON;
}

void mt_check_function(mt_checker *c, const mt_declaration *function) {
    const uint32_t result = function->type_node;
    c->function = function;
    if (result) {
        c->facts[result].type = mt_check_type(c, c->nodes[result].child);
        if (!mt_is_storable(c->facts[result].type)) {
            MT_REFUSE(c, result, "A function cannot return %s.", c->facts[result].type->name);
        }
    }
    for (uint32_t field = function->fields; field; field = c->nodes[field].next) {
        const mote_wgsl_type *type = c->facts[field].type = mt_check_type(c, c->nodes[field].child);
        if (type->kind == MT_TYPE_POINTER ? type->length > MT_SPACE_PRIVATE
                                          : type->kind != MT_TYPE_HANDLE && !mt_is_storable(type)) {
            MT_REFUSE(c, field, "A function cannot take %s.", type->name);
        }
    }
    for (uint32_t field = function->fields; field; field = c->nodes[field].next) {
        declare(c, field, (mt_fact){c->facts[field].type, .phase = MT_PHASE_RUN});
    }
    if (check_sequence(c, function->body, false) & GOES_ON && result) {
        mt_wgsl_error(c->module, function->end - 1, "'%s' can end here without returning %s.",
                      mt_token_text(c->module, function->name), c->facts[result].type->name);
    }
    close_scope(c, 0);
}
