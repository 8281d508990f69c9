// Parses expressions, types and attributes into nodes, and notes the names that they use.
#include "wgsl/parser.h"

#include <string.h>

void mt_parse_unexpected(mt_parser *parser, const char *expected) {
    mt_wgsl *module = parser->module;
    const mt_token *token = &module->tokens[parser->at];
    if (token->kind == MT_END) {
        mt_wgsl_error(module, parser->at, "Expected %s, but the text ends.", expected);
    } else {
        mt_wgsl_error(module, parser->at, "Expected %s, but found '%.*s'.", expected, token->length,
                      module->source + token->offset);
    }
}

void mt_parse_expect(mt_parser *parser, int kind) {
    if (!mt_accept(parser, kind)) {
        const char quoted[] = {'\'', (char)(kind == MT_TEMPLATE_CLOSE ? '>' : kind), '\'', 0};
        mt_parse_unexpected(parser, quoted);
    }
}

uint32_t mt_parse_word(mt_parser *parser) {
    const uint32_t token = parser->at;
    if (!mt_accept(parser, MT_NAME)) {
        mt_parse_unexpected(parser, "a name");
    }
    return token;
}

uint32_t mt_parse_node(mt_parser *parser, mt_node_kind kind, uint32_t token, uint32_t children) {
    mt_wgsl *module = parser->module;
    mt_node node = {.kind = (uint8_t)kind, .token = token, .child = children};
    for (uint32_t child = children; child && kind < MT_NODE_NOTHING;
         child = module->nodes[child].next) {
        if (module->nodes[child].depth >= node.depth) {
            node.depth = (uint16_t)(module->nodes[child].depth + 1);
        }
    }
    if (node.depth > MOTE_WGSL_MAX_OPERATORS) {
        mt_wgsl_past_limit(module, token, "The chain of operators", MOTE_WGSL_MAX_OPERATORS);
    }
    if (!mt_wgsl_reserve(module, &module->nodes, &module->node_capacity, module->node_count + 1,
                         sizeof node)) {
        return 0;
    }
    module->nodes[module->node_count] = node;
    return (uint32_t)module->node_count++;
}

void mt_parse_append(mt_parser *parser, mt_list *list, uint32_t node) {
    if (!node) {
        return;
    }
    if (list->last) {
        parser->module->nodes[list->last].next = node;
    } else {
        list->first = node;
    }
    list->last = node;
    list->count++;
}

static uint32_t pair(mt_parser *parser, mt_node_kind kind, uint32_t token, uint32_t left,
                     uint32_t right) {
    mt_list list = {0};
    mt_parse_append(parser, &list, left);
    mt_parse_append(parser, &list, right);
    return mt_parse_node(parser, kind, token, list.first);
}

// Items with commas between them, and perhaps one after, up to and including `closer`.
static uint32_t parse_list(mt_parser *parser, uint32_t first, int closer,
                           uint32_t (*parse_item)(mt_parser *)) {
    mt_list list = {0};
    mt_parse_append(parser, &list, first);
    while (mt_peek(parser) != closer) {
        mt_parse_append(parser, &list, parse_item(parser));
        if (!mt_accept(parser, ',')) {
            break;
        }
    }
    mt_parse_expect(parser, closer);
    return list.first;
}

// A name such as `position` in @builtin(position), or a diagnostic's rule.
static uint32_t parse_dotted_word(mt_parser *parser) {
    const uint32_t token = mt_parse_word(parser);
    if (mt_accept(parser, '.')) {
        mt_parse_word(parser);
    }
    return mt_parse_node(parser, MT_NODE_LITERAL, token, 0);
}

uint32_t mt_parse_words(mt_parser *parser, int closer) {
    return parse_list(parser, 0, closer, parse_dotted_word);
}

uint32_t mt_parse_type(mt_parser *parser) {
    mt_wgsl *module = parser->module;
    const uint32_t token = parser->at;
    if (!mt_accept(parser, MT_NAME)) {
        mt_parse_unexpected(parser, "a type");
        return 0;
    }
    if (module->tokens[token].name->locals == 0 && !parser->keeps_bodies &&
        mt_wgsl_reserve(module, &module->uses, &module->use_capacity, module->use_count + 1,
                        sizeof *module->uses)) {
        module->uses[module->use_count++] = token;
    }
    uint32_t arguments = 0;
    if (mt_accept(parser, MT_TEMPLATE_OPEN)) {
        arguments = parse_list(parser, 0, MT_TEMPLATE_CLOSE, mt_parse_expression);
    }
    return mt_parse_node(parser, MT_NODE_NAME, token, arguments);
}

static uint32_t parse_primary(mt_parser *parser) {
    const uint32_t token = parser->at;
    if (mt_accept(parser, MT_NUMBER) || mt_accept(parser, MT_TRUE) || mt_accept(parser, MT_FALSE)) {
        return mt_parse_node(parser, MT_NODE_LITERAL, token, 0);
    }
    if (mt_accept(parser, '(')) {
        const uint32_t inner = mt_parse_expression(parser);
        mt_parse_expect(parser, ')');
        return inner;
    }
    if (mt_peek(parser) != MT_NAME) {
        mt_parse_unexpected(parser, "an expression");
        return 0;
    }
    const uint32_t name = mt_parse_type(parser);
    if (!mt_accept(parser, '(')) {
        return name;
    }
    mt_name *called = parser->module->tokens[token].name;
    called->first_call = called->first_call ? called->first_call : token;
    const uint32_t call = mt_parse_node(parser, MT_NODE_CALL, token,
                                        parse_list(parser, name, ')', mt_parse_expression));
    mt_wgsl_check_call(parser->module, call);
    return call;
}

static uint32_t parse_postfix(mt_parser *parser) {
    uint32_t node = parse_primary(parser);
    for (;;) {
        const uint32_t token = parser->at;
        if (mt_accept(parser, '.')) {
            node = mt_parse_node(parser, MT_NODE_MEMBER, mt_parse_word(parser), node);
        } else if (mt_accept(parser, '[')) {
            node = pair(parser, MT_NODE_INDEX, token, node, mt_parse_expression(parser));
            mt_parse_expect(parser, ']');
        } else {
            return node;
        }
    }
}

static uint32_t parse_unary(mt_parser *parser) {
    const uint32_t token = parser->at;
    if (parser->nesting++ > MOTE_WGSL_MAX_NESTING) {
        mt_wgsl_past_limit(parser->module, token, "The nesting of brackets", MOTE_WGSL_MAX_NESTING);
    }
    const int kind = mt_peek(parser);
    uint32_t node = 0;
    if (kind == '-' || kind == '!' || kind == '~' || kind == '*' || kind == '&') {
        parser->at++;
        node = mt_parse_node(parser, MT_NODE_UNARY, token, parse_unary(parser));
    } else {
        node = parse_postfix(parser);
    }
    parser->nesting--;
    return node;
}

// From the loosest.
typedef enum level {
    NO_OPERATOR,
    LOGICAL,
    BITWISE,
    COMPARISON,
    SHIFT,
    SUM,
    PRODUCT
} level;

static level level_of(int kind) {
    switch (kind) {
    case MT_OR_OR:
    case MT_AND_AND:
        return LOGICAL;
    case '|':
    case '^':
    case '&':
        return BITWISE;
    case MT_EQUAL:
    case MT_NOT_EQUAL:
    case '<':
    case '>':
    case MT_LESS_EQUAL:
    case MT_GREATER_EQUAL:
        return COMPARISON;
    case MT_SHIFT_LEFT:
    case MT_SHIFT_RIGHT:
        return SHIFT;
    case '+':
    case '-':
        return SUM;
    case '*':
    case '/':
    case '%':
        return PRODUCT;
    default:
        return NO_OPERATOR;
    }
}

// Unlike C, WGSL gives many pairs of operators no order. `inner` is that of an operand of `outer`,
// with no parentheses round it; or 0.
static void check_mixture(mt_wgsl *module, uint32_t outer, uint32_t inner) {
    if (!inner) {
        return;
    }
    const mt_token *first = &module->tokens[outer < inner ? outer : inner];
    const mt_token *second = &module->tokens[outer < inner ? inner : outer];
    const level around = level_of(module->tokens[outer].kind);
    const level within = level_of(module->tokens[inner].kind);
    const bool repeats = first->kind == second->kind;
    const bool is_ordered = around >= SUM || (around == COMPARISON && within > COMPARISON) ||
                            (around == BITWISE && repeats) ||
                            (around == LOGICAL && (repeats || within > BITWISE));
    if (!is_ordered) {
        mt_wgsl_error(module, (uint32_t)(second - module->tokens),
                      "Mixing '%.*s' and '%.*s' needs parentheses, to say which comes first.",
                      first->length, module->source + first->offset, second->length,
                      module->source + second->offset);
    }
}

// Sets `*last` to the token of the operator that is applied last, if there is one.
static uint32_t parse_binary(mt_parser *parser, level above, uint32_t *last) {
    uint32_t node = parse_unary(parser);
    for (level own = NO_OPERATOR; (own = level_of(mt_peek(parser))) > above;) {
        const uint32_t token = parser->at++;
        uint32_t right = 0;
        check_mixture(parser->module, token, *last);
        node = pair(parser, MT_NODE_BINARY, token, node, parse_binary(parser, own, &right));
        check_mixture(parser->module, token, right);
        *last = token;
    }
    return node;
}

uint32_t mt_parse_expression(mt_parser *parser) {
    return parse_binary(parser, NO_OPERATOR, &(uint32_t){0});
}

static bool takes_words(const char *attribute) {
    return strcmp(attribute, "builtin") == 0 || strcmp(attribute, "interpolate") == 0 ||
           strcmp(attribute, "diagnostic") == 0;
}

uint32_t mt_parse_attributes(mt_parser *parser) {
    mt_list list = {0};
    while (mt_accept(parser, '@')) {
        const uint32_t token = parser->at;
        if (!mt_accept(parser, MT_DIAGNOSTIC)) {
            mt_parse_word(parser);
        }
        uint32_t arguments = 0;
        if (mt_accept(parser, '(')) {
            arguments = takes_words(mt_token_text(parser->module, token))
                            ? mt_parse_words(parser, ')')
                            : parse_list(parser, 0, ')', mt_parse_expression);
        }
        mt_parse_append(parser, &list, mt_parse_node(parser, MT_NODE_ATTRIBUTE, token, arguments));
        if (list.count > MOTE_WGSL_MAX_NESTING) {
            mt_wgsl_past_limit(parser->module, token, "The number of attributes",
                               MOTE_WGSL_MAX_NESTING);
        }
    }
    return list.first;
}
