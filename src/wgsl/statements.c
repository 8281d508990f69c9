// Walks a function's body with its scopes, to learn which module-scope names it uses.
#include "wgsl/parser.h"

static void parse_statement(mt_parser *parser);

static void declare_local(mt_parser *parser, uint32_t token) {
    if (mt_wgsl_reserve(parser->module, &parser->locals, &parser->local_capacity,
                        parser->local_count + 1, sizeof *parser->locals)) {
        parser->locals[parser->local_count++] = token;
        parser->module->tokens[token].name->locals++;
    }
}

static void close_scope(mt_parser *parser, size_t local_count) {
    while (parser->local_count > local_count) {
        parser->module->tokens[parser->locals[--parser->local_count]].name->locals--;
    }
}

static void deepen(mt_parser *parser) {
    if (++parser->block_depth > MOTE_WGSL_MAX_BLOCKS) {
        mt_wgsl_past_limit(parser->module, parser->at, "The nesting of blocks and 'else if'",
                           MOTE_WGSL_MAX_BLOCKS);
    }
}

static void parse_braces(mt_parser *parser, void (*parse_item)(mt_parser *)) {
    const size_t local_count = parser->local_count;
    mt_parse_attributes(parser);
    deepen(parser);
    mt_parse_expect(parser, '{');
    while (mt_peek(parser) != '}' && mt_peek(parser) != MT_END) {
        parse_item(parser);
    }
    mt_parse_expect(parser, '}');
    parser->block_depth--;
    close_scope(parser, local_count);
}

static void parse_block(mt_parser *parser) {
    parse_braces(parser, parse_statement);
}

// What follows var, let, const or override, up to the semicolon.
void mt_parse_variable(mt_parser *parser, mt_declaration *declaration) {
    if (declaration->kind == MT_VAR && mt_accept(parser, MT_TEMPLATE_OPEN)) {
        declaration->space = mt_parse_words(parser, MT_TEMPLATE_CLOSE);
    }
    declaration->name = mt_parse_word(parser);
    if (mt_accept(parser, ':')) {
        declaration->type_node = mt_parse_type(parser);
    }
    const bool needs_value = declaration->kind == MT_CONST || declaration->kind == MT_LET;
    if (mt_peek(parser) == '=' || needs_value || !declaration->type_node) {
        mt_parse_expect(parser, '=');
        declaration->initializer = mt_parse_expression(parser);
    }
}

// A declaration, an assignment or a call.
static void parse_simple(mt_parser *parser) {
    const int kind = mt_peek(parser);
    if (kind == MT_VAR || kind == MT_LET || kind == MT_CONST) {
        mt_declaration local = {.kind = (uint8_t)kind};
        parser->at++;
        mt_parse_variable(parser, &local);
        declare_local(parser, local.name);
        return;
    }
    const uint32_t left = mt_parse_expression(parser);
    if (mt_accept(parser, '=') || mt_accept(parser, MT_UPDATE)) {
        mt_parse_expression(parser);
    } else if (!mt_accept(parser, MT_INCREMENT) &&
               parser->module->nodes[left].kind != MT_NODE_CALL) {
        mt_parse_unexpected(parser, "an assignment or a call");
    }
}

static void parse_if(mt_parser *parser) {
    const uint32_t block_depth = parser->block_depth;
    mt_parse_expression(parser);
    parse_block(parser);
    while (mt_accept(parser, MT_ELSE)) {
        if (!mt_accept(parser, MT_IF)) {
            parse_block(parser);
            break;
        }
        deepen(parser); // compilers nest each one inside the last
        mt_parse_expression(parser);
        parse_block(parser);
    }
    parser->block_depth = block_depth;
}

static void parse_clause(mt_parser *parser) {
    if (mt_accept(parser, MT_CASE)) {
        do {
            if (!mt_accept(parser, MT_DEFAULT)) {
                mt_parse_expression(parser);
            }
        } while (mt_accept(parser, ',') && mt_peek(parser) != ':' && mt_peek(parser) != '{' &&
                 mt_peek(parser) != '@');
    } else if (!mt_accept(parser, MT_DEFAULT)) {
        mt_parse_unexpected(parser, "'case' or 'default'");
    }
    mt_accept(parser, ':');
    parse_block(parser);
}

static void parse_for(mt_parser *parser) {
    const size_t local_count = parser->local_count;
    mt_parse_expect(parser, '(');
    if (mt_peek(parser) != ';') {
        parse_simple(parser);
    }
    mt_parse_expect(parser, ';');
    if (mt_peek(parser) != ';') {
        mt_parse_expression(parser);
    }
    mt_parse_expect(parser, ';');
    if (mt_peek(parser) != ')') {
        parse_simple(parser);
    }
    mt_parse_expect(parser, ')');
    parse_block(parser);
    close_scope(parser, local_count);
}

static void parse_up_to_semicolon(mt_parser *parser) {
    if (mt_accept(parser, MT_RETURN)) {
        if (mt_peek(parser) != ';') {
            mt_parse_expression(parser);
        }
    } else if (mt_accept(parser, MT_BREAK)) {
        if (mt_accept(parser, MT_IF)) {
            mt_parse_expression(parser);
        }
    } else if (mt_accept(parser, MT_CONST_ASSERT)) {
        mt_parse_expression(parser);
    } else if (!mt_accept(parser, MT_CONTINUE) && !mt_accept(parser, MT_DISCARD) &&
               mt_peek(parser) != ';') {
        parse_simple(parser);
    }
    mt_parse_expect(parser, ';');
}

static void parse_statement(mt_parser *parser) {
    const size_t node_count = parser->module->node_count;
    mt_parse_attributes(parser);
    if (mt_accept(parser, MT_IF)) {
        parse_if(parser);
    } else if (mt_accept(parser, MT_FOR)) {
        parse_for(parser);
    } else if (mt_accept(parser, MT_SWITCH)) {
        mt_parse_expression(parser);
        parse_braces(parser, parse_clause);
    } else if (mt_accept(parser, MT_WHILE)) {
        mt_parse_expression(parser);
        parse_block(parser);
    } else if (mt_accept(parser, MT_LOOP) || mt_accept(parser, MT_CONTINUING) ||
               mt_peek(parser) == '{') {
        parse_block(parser);
    } else {
        parse_up_to_semicolon(parser);
    }
    parser->module->node_count = node_count; // only the uses are kept
}

void mt_parse_body(mt_parser *parser, uint32_t parameters) {
    for (uint32_t node = parameters; node; node = parser->module->nodes[node].next) {
        declare_local(parser, parser->module->nodes[node].token);
    }
    parse_block(parser);
    close_scope(parser, 0);
}
