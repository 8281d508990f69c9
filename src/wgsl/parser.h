// The recursive descent over tokens. After an error the next token is always MT_END.
#ifndef MT_WGSL_PARSER_H
#define MT_WGSL_PARSER_H

#include "wgsl/syntax.h"

typedef struct mt_parser {
    mt_wgsl *module;
    uint32_t at; // the next token
    uint32_t nesting, block_depth;
    uint32_t *locals; // the tokens that declared those in scope
    size_t local_count, local_capacity;
    bool keeps_bodies; // this is the second reading, so the uses are known
} mt_parser;

// Nodes being linked through `next`.
typedef struct mt_list {
    uint32_t first, last, count;
} mt_list;

static inline int mt_peek(const mt_parser *parser) {
    return parser->module->status == MOTE_OK ? parser->module->tokens[parser->at].kind : MT_END;
}

static inline bool mt_accept(mt_parser *parser, int kind) {
    if (mt_peek(parser) != kind) {
        return false;
    }
    parser->at++;
    return true;
}

// expressions.c
void mt_parse_unexpected(mt_parser *parser, const char *expected);
void mt_parse_expect(mt_parser *parser, int kind);
uint32_t mt_parse_word(mt_parser *parser); // the token of a name that is not a reference
uint32_t mt_parse_node(mt_parser *parser, mt_node_kind kind, uint32_t token, uint32_t children);
void mt_parse_append(mt_parser *parser, mt_list *list, uint32_t node);
uint32_t mt_parse_expression(mt_parser *parser);
uint32_t mt_parse_type(mt_parser *parser);
uint32_t mt_parse_words(mt_parser *parser, int closer);
uint32_t mt_parse_attributes(mt_parser *parser);

// statements.c
void mt_parse_variable(mt_parser *parser, mt_declaration *declaration);
uint32_t mt_parse_body(mt_parser *parser, uint32_t parameters);

#endif
