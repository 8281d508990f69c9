// Parses what stands at module scope, and gives each name its declaration.
#include "wgsl/parser.h"

#include <stdio.h>
#include <string.h>

static uint32_t finish_field(mt_parser *parser, uint32_t token, uint32_t attributes) {
    mt_list children = {0};
    mt_parse_append(parser, &children, mt_parse_type(parser));
    mt_parse_append(parser, &children, attributes);
    return mt_parse_node(parser, MT_NODE_FIELD, token, children.first);
}

static uint32_t parse_fields(mt_parser *parser, int opener, int closer) {
    mt_list fields = {0};
    mt_parse_expect(parser, opener);
    while (mt_peek(parser) != closer) {
        const uint32_t attributes = mt_parse_attributes(parser);
        const uint32_t name = mt_parse_word(parser);
        mt_parse_expect(parser, ':');
        mt_parse_append(parser, &fields, finish_field(parser, name, attributes));
        if (fields.count > MOTE_WGSL_MAX_ITEMS) {
            mt_wgsl_past_limit(parser->module, name, "The number of members or parameters",
                               MOTE_WGSL_MAX_ITEMS);
        }
        if (!mt_accept(parser, ',')) {
            break;
        }
    }
    if (!mt_accept(parser, closer)) {
        mt_parse_unexpected(parser, closer == '}' ? "',' or '}'" : "',' or ')'");
    }
    return fields.first;
}

static void parse_function(mt_parser *parser, mt_declaration *function) {
    function->name = mt_parse_word(parser);
    function->fields = parse_fields(parser, '(', ')');
    const uint32_t arrow = parser->at;
    if (mt_accept(parser, MT_ARROW)) {
        function->type_node = finish_field(parser, arrow, mt_parse_attributes(parser));
    }
    function->body_start = parser->at;
    mt_parse_body(parser, function->fields);
}

static void parse_directive(mt_parser *parser, const mt_declaration *directive) {
    mt_wgsl *module = parser->module;
    if (directive->kind == MT_DIAGNOSTIC) {
        mt_parse_expect(parser, '(');
        mt_parse_words(parser, ')');
        mt_parse_expect(parser, ';');
        return;
    }
    for (uint32_t node = mt_parse_words(parser, ';'); node; node = module->nodes[node].next) {
        module->tokens[module->nodes[node].token].name->enabled |= directive->kind == MT_ENABLE;
    }
}

static bool is_directive(int kind) {
    return kind == MT_ENABLE || kind == MT_REQUIRES || kind == MT_DIAGNOSTIC;
}

static void parse_declaration(mt_parser *parser, mt_declaration *declaration) {
    declaration->attributes = mt_parse_attributes(parser);
    declaration->kind = (uint8_t)mt_peek(parser);
    declaration->name = parser->at;
    if (is_directive(declaration->kind) && !declaration->attributes) {
        parser->at++;
        parse_directive(parser, declaration);
    } else if (mt_accept(parser, MT_FN)) {
        parse_function(parser, declaration);
    } else if (mt_accept(parser, MT_STRUCT)) {
        declaration->name = mt_parse_word(parser);
        declaration->fields = parse_fields(parser, '{', '}');
    } else if (mt_accept(parser, MT_ALIAS)) {
        declaration->name = mt_parse_word(parser);
        mt_parse_expect(parser, '=');
        declaration->type_node = mt_parse_type(parser);
        mt_parse_expect(parser, ';');
    } else if (mt_accept(parser, MT_CONST_ASSERT)) {
        declaration->initializer = mt_parse_expression(parser);
        mt_parse_expect(parser, ';');
    } else if (mt_accept(parser, MT_VAR) || mt_accept(parser, MT_CONST) ||
               mt_accept(parser, MT_OVERRIDE)) {
        mt_parse_variable(parser, declaration);
        mt_parse_expect(parser, ';');
    } else {
        mt_parse_unexpected(parser, "a declaration (fn, struct, var, const, override or alias)");
    }
}

// The function `sdf_box` that stands beside `box` in the part "sdf/box", or NULL.
static const char *long_name(const mt_wgsl *module, const mt_declaration *function) {
    const mt_source_part *part = mt_wgsl_part_at(module, module->tokens[function->name].offset);
    const char *slash = strchr(part->name, '/');
    if (function->kind != MT_FN || !slash) {
        return NULL;
    }
    char text[MOTE_WGSL_MAX_NAME + 2];
    snprintf(text, sizeof text, "%.*s_%s", (int)(slash - part->name), part->name,
             mt_token_text(module, function->name));
    const mt_name *name = mt_wgsl_lookup(module, text, strlen(text));
    name = name && name->twin && part->sealed ? name->twin : name;
    if (!name || !name->declaration) {
        return NULL;
    }
    const uint32_t offset = module->tokens[name->declaration->name].offset;
    return mt_wgsl_part_at(module, offset) == part ? name->text : NULL;
}

static void declare(mt_wgsl *module, mt_declaration *declaration) {
    mt_name *name = module->tokens[declaration->name].name;
    mt_declaration *first = name->declaration;
    if (!first) {
        name->declaration = declaration;
    } else if (long_name(module, first) && long_name(module, declaration)) {
        first->dropped = declaration->dropped = true;
        first->sharing = declaration;
    } else {
        const mt_position at = mt_wgsl_position(module, module->tokens[first->name].offset);
        mt_wgsl_error(module, declaration->name,
                      "'%s' is already declared at %s:%u:%u. Rename it, or leave one of them out.",
                      name->text, at.part, at.line, at.column);
    }
}

static void refuse_shared_names(mt_wgsl *module) {
    for (size_t i = 0; i < module->use_count && module->status == MOTE_OK; i++) {
        const mt_declaration *used = mt_token_declaration(module, module->uses[i]);
        if (used && used->dropped) {
            mt_wgsl_error(module, module->uses[i],
                          "Two library entries have a function '%s'. Call it %s or %s.",
                          mt_token_text(module, used->name), long_name(module, used),
                          long_name(module, used->sharing));
        }
    }
}

void mt_wgsl_read_declarations(mt_wgsl *module) {
    mt_parser parser = {.module = module};
    mt_declaration **last = &module->declarations;
    mt_declaration **last_directive = &module->directives;
    mt_parse_node(&parser, MT_NODE_LITERAL, 0, 0); // node 0, which means none
    while (module->status == MOTE_OK && parser.at < module->token_count) {
        if (mt_accept(&parser, MT_END) || mt_accept(&parser, ';')) {
            continue;
        }
        mt_declaration *declaration = mt_wgsl_take(module, 1, sizeof *declaration);
        if (!declaration) {
            break;
        }
        declaration->index = -1;
        declaration->start = parser.at;
        declaration->uses = (uint32_t)module->use_count;
        parse_declaration(&parser, declaration);
        declaration->end = parser.at;
        declaration->uses_end = (uint32_t)module->use_count;
        if (is_directive(declaration->kind)) {
            *last_directive = declaration;
            last_directive = &declaration->next;
        } else if (module->status == MOTE_OK) {
            *last = declaration;
            last = &declaration->next;
            if (declaration->kind != MT_CONST_ASSERT) {
                declare(module, declaration);
            }
        }
    }
    mote_release(&module->allocator, parser.locals);
    refuse_shared_names(module);
}
