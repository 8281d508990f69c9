// Walks a function's body with its scopes, to learn which module-scope names it uses. Its
// statements become nodes only on a second reading, which ordinary shaders never have.
#include "wgsl/parser.h"

static uint32_t parse_statement(mt_parser *parser);

static uint32_t statement(mt_parser *parser, mt_node_kind kind, uint32_t token, uint32_t children) {
    return parser->keeps_bodies ? mt_parse_node(parser, kind, token, children) : 0;
}

static void add(mt_parser *parser, mt_list *list, uint32_t node) {
    if (parser->keeps_bodies) {
        mt_parse_append(parser, list,
                        node ? node : statement(parser, MT_NODE_NOTHING, parser->at - 1, 0));
    }
}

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

static uint32_t parse_braces(mt_parser *parser, uint32_t (*parse_item)(mt_parser *)) {
    const size_t local_count = parser->local_count;
    mt_list items = {0};
    mt_parse_attributes(parser);
    deepen(parser);
    const uint32_t token = parser->at;
    mt_parse_expect(parser, '{');
    while (mt_peek(parser) != '}' && mt_peek(parser) != MT_END) {
        if (!mt_accept(parser, ';')) {
            add(parser, &items, parse_item(parser));
        }
    }
    mt_parse_expect(parser, '}');
    parser->block_depth--;
    close_scope(parser, local_count);
    return statement(parser, MT_NODE_BLOCK, token, items.first);
}

static uint32_t parse_block(mt_parser *parser) {
    return parse_braces(parser, parse_statement);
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

static uint32_t parse_local(mt_parser *parser, int kind) {
    mt_declaration local = {.kind = (uint8_t)kind};
    mt_list parts = {0};
    mt_parse_variable(parser, &local);
    declare_local(parser, local.name);
    if (local.space && strcmp(mt_node_text(parser->module, local.space), "function") != 0) {
        mt_wgsl_error(parser->module, local.name, "A var<%s> must be declared outside functions.",
                      mt_node_text(parser->module, local.space));
    }
    add(parser, &parts, local.type_node);
    add(parser, &parts, local.initializer);
    return statement(parser,
                     kind == MT_VAR   ? MT_NODE_VAR
                     : kind == MT_LET ? MT_NODE_LET
                                      : MT_NODE_CONST,
                     local.name, parts.first);
}

// A declaration, an assignment or a call.
static uint32_t parse_simple(mt_parser *parser) {
    const int kind = mt_peek(parser);
    if (mt_accept(parser, MT_VAR) || mt_accept(parser, MT_LET) || mt_accept(parser, MT_CONST)) {
        return parse_local(parser, kind);
    }
    const uint32_t left = mt_parse_expression(parser);
    const uint32_t token = parser->at;
    mt_list sides = {0};
    add(parser, &sides, left);
    if (mt_accept(parser, '=') || mt_accept(parser, MT_UPDATE)) {
        add(parser, &sides, mt_parse_expression(parser));
    } else if (!mt_accept(parser, MT_INCREMENT)) {
        if (parser->module->status == MOTE_OK && parser->module->nodes[left].kind != MT_NODE_CALL) {
            mt_parse_unexpected(parser, "an assignment or a call");
        }
        return left;
    }
    return statement(parser, MT_NODE_ASSIGN, token, sides.first);
}

static uint32_t parse_if(mt_parser *parser) {
    const uint32_t token = parser->at - 1;
    mt_list parts = {0};
    add(parser, &parts, mt_parse_expression(parser));
    add(parser, &parts, parse_block(parser));
    if (mt_accept(parser, MT_ELSE)) {
        if (mt_accept(parser, MT_IF)) {
            deepen(parser); // compilers nest each one inside the last
            add(parser, &parts, parse_if(parser));
            parser->block_depth--;
        } else {
            add(parser, &parts, parse_block(parser));
        }
    }
    return statement(parser, MT_NODE_IF, token, parts.first);
}

static uint32_t parse_clause(mt_parser *parser) {
    const uint32_t token = parser->at;
    mt_list values = {0}, parts = {0};
    if (mt_accept(parser, MT_CASE)) {
        do {
            add(parser, &values, mt_accept(parser, MT_DEFAULT) ? 0 : mt_parse_expression(parser));
        } while (mt_accept(parser, ',') && mt_peek(parser) != ':' && mt_peek(parser) != '{' &&
                 mt_peek(parser) != '@');
    } else if (mt_accept(parser, MT_DEFAULT)) {
        add(parser, &values, 0);
    } else {
        mt_parse_unexpected(parser, "'case' or 'default'");
    }
    mt_accept(parser, ':');
    add(parser, &parts, parse_block(parser));
    add(parser, &parts, values.first);
    return statement(parser, MT_NODE_CLAUSE, token, parts.first);
}

static uint32_t parse_loop(mt_parser *parser, int kind) {
    const uint32_t token = parser->at - 1;
    const size_t local_count = parser->local_count;
    uint32_t header[3] = {0};
    if (kind == MT_FOR) {
        mt_parse_expect(parser, '(');
        header[0] = mt_peek(parser) != ';' ? parse_simple(parser) : 0;
        mt_parse_expect(parser, ';');
        header[1] = mt_peek(parser) != ';' ? mt_parse_expression(parser) : 0;
        mt_parse_expect(parser, ';');
        header[2] = mt_peek(parser) != ')' ? parse_simple(parser) : 0;
        mt_parse_expect(parser, ')');
    } else if (kind == MT_WHILE) {
        header[1] = mt_parse_expression(parser);
    }
    mt_list parts = {0};
    for (size_t i = 0; i < MOTE_COUNT_OF(header); i++) {
        add(parser, &parts, header[i]);
    }
    add(parser, &parts, parse_block(parser));
    close_scope(parser, local_count);
    return statement(parser, MT_NODE_LOOP, token, parts.first);
}

static uint32_t parse_up_to_semicolon(mt_parser *parser) {
    const uint32_t token = parser->at;
    if (mt_accept(parser, MT_RETURN)) {
        return statement(parser, MT_NODE_RETURN, token,
                         mt_peek(parser) != ';' ? mt_parse_expression(parser) : 0);
    }
    if (mt_accept(parser, MT_BREAK)) {
        return statement(parser, MT_NODE_BREAK, token,
                         mt_accept(parser, MT_IF) ? mt_parse_expression(parser) : 0);
    }
    if (mt_accept(parser, MT_CONST_ASSERT)) {
        return statement(parser, MT_NODE_ASSERT, token, mt_parse_expression(parser));
    }
    if (mt_accept(parser, MT_CONTINUE)) {
        return statement(parser, MT_NODE_CONTINUE, token, 0);
    }
    return mt_accept(parser, MT_DISCARD) ? statement(parser, MT_NODE_DISCARD, token, 0)
                                         : parse_simple(parser);
}

static uint32_t parse_statement(mt_parser *parser) {
    const size_t node_count = parser->module->node_count;
    mt_parse_attributes(parser);
    const uint32_t token = parser->at;
    const int kind = mt_peek(parser);
    uint32_t node = 0;
    if (mt_accept(parser, MT_IF)) {
        node = parse_if(parser);
    } else if (mt_accept(parser, MT_FOR) || mt_accept(parser, MT_WHILE) ||
               mt_accept(parser, MT_LOOP)) {
        node = parse_loop(parser, kind);
    } else if (mt_accept(parser, MT_SWITCH)) {
        mt_list parts = {0};
        add(parser, &parts, mt_parse_expression(parser));
        add(parser, &parts, parse_braces(parser, parse_clause));
        node = statement(parser, MT_NODE_SWITCH, token, parts.first);
    } else if (mt_accept(parser, MT_CONTINUING)) {
        node = statement(parser, MT_NODE_CONTINUING, token, parse_block(parser));
    } else if (kind == '{') {
        node = parse_block(parser);
    } else {
        node = parse_up_to_semicolon(parser);
        mt_parse_expect(parser, ';');
    }
    if (!parser->keeps_bodies) {
        parser->module->node_count = node_count;
    }
    return node;
}

uint32_t mt_parse_body(mt_parser *parser, uint32_t parameters) {
    for (uint32_t node = parameters; node; node = parser->module->nodes[node].next) {
        declare_local(parser, parser->module->nodes[node].token);
    }
    const uint32_t body = parse_block(parser);
    close_scope(parser, 0);
    return body;
}

void mt_wgsl_keep_bodies(mt_wgsl *module) {
    mt_parser parser = {.module = module, .keeps_bodies = true};
    for (mt_declaration *at = module->ordered; at && module->status == MOTE_OK;
         at = at->next_ordered) {
        if (at->kind == MT_FN) {
            parser.at = at->body_start;
            at->body = mt_parse_body(&parser, at->fields);
        }
    }
    mote_release(&module->allocator, parser.locals);
}
