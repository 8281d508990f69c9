// Writes a guest's functions. See splicer.h.
#include "wgsl/splicer.h"

static void write_statement(mt_splicer *self, uint32_t node);

static bool is_present(const mt_splicer *self, uint32_t node) {
    return node && self->nodes[node].kind != MT_NODE_NOTHING;
}

// Gives the last. Each local has a name of its own, so no braces are needed.
static uint32_t write_statements(mt_splicer *self, uint32_t block) {
    uint32_t last = 0;
    for (uint32_t node = self->nodes[block].child; node; node = self->nodes[node].next) {
        write_statement(self, node);
        last = node;
    }
    return last;
}

// `format` holds its value, if it has one.
static void write_with_value(mt_splicer *self, const char *format, uint32_t node) {
    mt_splice_value(self, node);
    mt_spell(self, format, node);
}

static void write_variable(mt_splicer *self, uint32_t node) {
    const uint32_t value = self->nodes[self->nodes[node].child].next;
    const uint32_t symbol = self->facts[node].number;
    if (!is_present(self, value)) {
        mt_spell(self, "var v$d = $t();\n", symbol, node);
    } else if (!self->facts[node].value) {
        mt_splice_value(self, value);
        mt_spell(self,
                 self->nodes[node].kind == MT_NODE_VAR ? "var v$d = $v;\n" : "let v$d = $v;\n",
                 symbol, value);
    }
}

static void write_assignment(mt_splicer *self, uint32_t node) {
    const uint32_t place = self->nodes[node].child, value = self->nodes[place].next;
    const mt_token *token = &self->module->tokens[self->nodes[node].token];
    if (!self->facts[place].type) { // it is `_`
        mt_splice_value(self, value);
        return;
    }
    mt_splice_indices(self, place);
    if (token->kind == '=') {
        mt_splice_value(self, value);
        mt_spell(self, "$p = $v;\n", place, value);
        return;
    }
    mt_spell(self, "let e$d = $p;\n", place, place);
    if (value) {
        mt_splice_value(self, value);
    }
    mt_spell(self, "$p = e$d ", place, place);
    mt_print(self->out, "%.*s", token->length - 1, self->module->source + token->offset);
    mt_spell(self, value ? " $v;\n" : " 1;\n", value);
}

static void write_if(mt_splicer *self, uint32_t node) {
    const uint32_t condition = self->nodes[node].child, block = self->nodes[condition].next;
    write_with_value(self, "if $v {\n", condition);
    write_statements(self, block);
    if (self->nodes[block].next) {
        mt_spell(self, "} else {\n");
        write_statement(self, self->nodes[block].next);
    }
    mt_spell(self, "}\n");
}

static void write_switch(mt_splicer *self, uint32_t node) {
    const uint32_t selector = self->nodes[node].child;
    write_with_value(self, "switch $v {\n", selector);
    for (uint32_t clause = self->nodes[self->nodes[selector].next].child; clause;
         clause = self->nodes[clause].next) {
        const uint32_t body = self->nodes[clause].child;
        mt_spell(self, "case");
        for (uint32_t value = self->nodes[body].next; value; value = self->nodes[value].next) {
            mt_spell(self, is_present(self, value) ? " $v," : " default,", value);
        }
        mt_spell(self, " {\n");
        write_statements(self, body);
        mt_spell(self, "}\n");
    }
    mt_spell(self, "}\n");
}

static void write_loop(mt_splicer *self, uint32_t node) {
    const uint32_t start = self->nodes[node].child, condition = self->nodes[start].next;
    const uint32_t update = self->nodes[condition].next;
    write_statement(self, start);
    mt_spell(self, "var turns$d = 0u;\nloop {\n", node);
    if (is_present(self, condition)) {
        write_with_value(self, "if !$v { break; }\n", condition);
    }
    mt_spell(self, "if emitter_is_cut(&turns$d, $du) { break; }\n", node,
             self->how->loop_code + self->nodes[node].token);
    write_statements(self, self->nodes[update].next);
    if (is_present(self, update)) {
        mt_spell(self, "continuing {\n");
        write_statement(self, update);
        mt_spell(self, "}\n");
    }
    mt_spell(self, "}\n");
}

static void write_statement(mt_splicer *self, uint32_t node) {
    const mt_node *at = &self->nodes[node];
    switch (at->kind) {
    case MT_NODE_BLOCK:
        write_statements(self, node);
        break;
    case MT_NODE_VAR:
    case MT_NODE_LET:
    case MT_NODE_CONST:
        write_variable(self, node);
        break;
    case MT_NODE_ASSIGN:
        write_assignment(self, node);
        break;
    case MT_NODE_CALL:
        mt_splice_value(self, node);
        break;
    case MT_NODE_IF:
        write_if(self, node);
        break;
    case MT_NODE_SWITCH:
        write_switch(self, node);
        break;
    case MT_NODE_LOOP:
        write_loop(self, node);
        break;
    case MT_NODE_CONTINUING:
        mt_spell(self, "continuing {\n");
        write_statements(self, at->child);
        mt_spell(self, "}\n");
        break;
    case MT_NODE_BREAK:
    case MT_NODE_RETURN:
    case MT_NODE_CONTINUE:
    case MT_NODE_DISCARD:
        if (at->child) {
            write_with_value(self, at->kind == MT_NODE_BREAK ? "break if $v;\n" : "return $v;\n",
                             at->child);
        } else {
            mt_spell(self, "$o;\n", node);
        }
        break;
    default:
        break;
    }
}

void mt_splice_function(mt_splicer *self, const mt_declaration *function) {
    self->function = function;
    mt_spell(self, "fn $n(", function);
    for (uint32_t field = function->fields; field; field = self->nodes[field].next) {
        mt_spell(self, "v$d: $t, ", self->facts[field].number, field);
    }
    mt_spell(self, function->type_node ? ") -> $t {\n" : ") {\n", function->type_node);
    const uint32_t last = write_statements(self, function->body);
    // A loop that is cut off may lead to the end of a function that had no way there.
    const bool may_end = function->type_node && self->nodes[last].kind != MT_NODE_RETURN &&
                         mt_has_loop(self->module, function);
    mt_spell(self, may_end ? "return $t();\n}\n" : "}\n", function->type_node);
}
