// Turns the source into tokens. It tells template brackets from comparisons as the WGSL
// specification does, in "Template Lists".
#include "wgsl/syntax.h"

#include <string.h>

static const char *const keywords[] = {
    "alias",   "break",      "case",    "const", "const_assert", "continue", "continuing",
    "default", "diagnostic", "discard", "else",  "enable",       "false",    "fn",
    "for",     "if",         "let",     "loop",  "override",     "requires", "return",
    "struct",  "switch",     "true",    "var",   "while",
};
_Static_assert(MOTE_COUNT_OF(keywords) == MT_WHILE - MT_ALIAS + 1, "a token for each keyword");

static const struct {
    char text[4];
    uint8_t kind;
} operators[] = {
    {"<<=", MT_UPDATE},    {">>=", MT_UPDATE},       {"<<", MT_SHIFT_LEFT}, {">>", MT_SHIFT_RIGHT},
    {"<=", MT_LESS_EQUAL}, {">=", MT_GREATER_EQUAL}, {"==", MT_EQUAL},      {"!=", MT_NOT_EQUAL},
    {"&&", MT_AND_AND},    {"||", MT_OR_OR},         {"->", MT_ARROW},      {"++", MT_INCREMENT},
    {"--", MT_INCREMENT},  {"+=", MT_UPDATE},        {"-=", MT_UPDATE},     {"*=", MT_UPDATE},
    {"/=", MT_UPDATE},     {"%=", MT_UPDATE},        {"&=", MT_UPDATE},     {"|=", MT_UPDATE},
    {"^=", MT_UPDATE},
};

// A '<' that may yet turn out to open a template list.
typedef struct candidate {
    uint32_t token, depth;
} candidate;

typedef struct lexer {
    mt_wgsl *module;
    char *at, *end;
    candidate *candidates;
    size_t candidate_count, candidate_capacity;
    uint32_t depth; // of ( and [
    bool sealed;
} lexer;

static void fail(lexer *lex, mote_status status, const char *at, const char *message) {
    mt_wgsl *module = lex->module;
    module->error_offset = (uint32_t)(at - module->source);
    module->status = mt_wgsl_raise(module, status, module->error_offset, message);
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_letter(char c) {
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_';
}

// The length of the UTF-8 character at `text`, or 0 if it is malformed.
static size_t decode(const char *text, uint32_t *code) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *code = bytes[0];
    if (*code < 0x80) {
        return 1;
    }
    if (*code < 0xc0 || *code > 0xf4) {
        return 0;
    }
    const size_t length = 2 + (*code >= 0xe0) + (*code >= 0xf0);
    *code &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (bytes[i] & 0x3f);
    }
    const bool is_surrogate = *code >= 0xd800 && *code < 0xe000;
    return *code < smallest[length] || *code > 0x10ffff || is_surrogate ? 0 : length;
}

static bool is_line_break(uint32_t code) {
    return (code >= '\n' && code <= '\r') || code == 0x85 || code == 0x2028 || code == 0x2029;
}

static bool is_blank(uint32_t code) {
    return code == ' ' || code == '\t' || code == 0x200e || code == 0x200f || is_line_break(code);
}

// Comments saved in an older encoding do no harm, but the compiler must be given UTF-8.
static uint32_t pass_comment_character(lexer *lex) {
    uint32_t code = 0;
    const size_t length = decode(lex->at, &code);
    if (length == 0) {
        *lex->at++ = '?';
        return '?';
    }
    lex->at += length;
    return code;
}

static bool starts_with(const lexer *lex, char first, char second) {
    return lex->at[0] == first && lex->at[1] == second;
}

static void skip_block_comment(lexer *lex) {
    const char *start = lex->at;
    size_t depth = 0;
    while (lex->at < lex->end) {
        if (starts_with(lex, '/', '*')) {
            lex->at += 2;
            depth++;
        } else if (starts_with(lex, '*', '/')) {
            lex->at += 2;
            if (--depth == 0) {
                return;
            }
        } else {
            pass_comment_character(lex);
        }
    }
    fail(lex, MOTE_ERROR_SHADER, start, "This comment is never closed; expected '*/'.");
}

static void skip_blanks(lexer *lex) {
    while (lex->at < lex->end) {
        uint32_t code = 0;
        const size_t length = decode(lex->at, &code);
        if (length > 0 && is_blank(code)) {
            lex->at += length;
        } else if (starts_with(lex, '/', '/')) {
            while (lex->at < lex->end && !is_line_break(code)) {
                code = pass_comment_character(lex);
            }
        } else if (starts_with(lex, '/', '*')) {
            skip_block_comment(lex);
        } else {
            return;
        }
    }
}

// Spaces, dashes and quotes that come with code copied from a page, and look like ASCII's.
static bool is_typographic(uint32_t code) {
    return code == 0xa0 || code == 0xad || code == 0xd7 || (code >= 0x2000 && code <= 0x200b) ||
           (code >= 0x2010 && code <= 0x202f) || code == 0x2212 || code == 0x3000 || code == 0xfeff;
}

// Which other characters beyond ASCII may be in a name is left to the compiler.
static size_t name_length(const char *text) {
    for (size_t length = 0;;) {
        uint32_t code = 0;
        const size_t step = decode(text + length, &code);
        const bool is_wide = step > 1 && !is_blank(code) && !is_typographic(code);
        if (!is_wide && !is_letter(text[length]) && !is_digit(text[length])) {
            return length;
        }
        length += step;
    }
}

static size_t number_length(const char *text) {
    const char exponent = text[0] == '0' && (text[1] | 0x20) == 'x' ? 'p' : 'e';
    for (size_t length = 1;; length++) {
        const char c = text[length];
        const bool is_sign = (c == '+' || c == '-') && (text[length - 1] | 0x20) == exponent;
        if (!is_digit(c) && !is_letter(c) && c != '.' && !is_sign) {
            return length;
        }
    }
}

static size_t read_operator(const char *text, uint8_t *kind) {
    for (size_t i = 0; i < MOTE_COUNT_OF(operators); i++) {
        const char *symbol = operators[i].text;
        if (text[0] == symbol[0] && text[1] == symbol[1] && (!symbol[2] || text[2] == symbol[2])) {
            *kind = operators[i].kind;
            return strlen(symbol);
        }
    }
    *kind = (uint8_t)text[0];
    return strchr("(){}[]<>=+-*/%&|^~!.,:;@", text[0]) ? 1 : 0;
}

static bool has_candidate_at_depth(const lexer *lex) {
    return lex->candidate_count > 0 &&
           lex->candidates[lex->candidate_count - 1].depth >= lex->depth;
}

static void track_templates(lexer *lex, uint32_t index) {
    mt_wgsl *module = lex->module;
    const int kind = module->tokens[index].kind;
    if (kind == '<' && index > 0 && module->tokens[index - 1].name) {
        if (mt_wgsl_reserve(module, &lex->candidates, &lex->candidate_capacity,
                            lex->candidate_count + 1, sizeof(candidate))) {
            lex->candidates[lex->candidate_count++] = (candidate){index, lex->depth};
        }
    } else if (kind == '(' || kind == '[') {
        lex->depth++;
    } else if (kind == ')' || kind == ']' || kind == MT_AND_AND || kind == MT_OR_OR) {
        while (has_candidate_at_depth(lex)) {
            lex->candidate_count--;
        }
        if ((kind == ')' || kind == ']') && lex->depth > 0) {
            lex->depth--;
        }
    } else if (kind == ';' || kind == '{' || kind == ':' || kind == '=' || kind == MT_UPDATE ||
               kind == MT_END) {
        lex->depth = 0;
        lex->candidate_count = 0;
    }
}

static void push(lexer *lex, mt_token token) {
    mt_wgsl *module = lex->module;
    if (mt_wgsl_reserve(module, &module->tokens, &module->token_capacity, module->token_count + 1,
                        sizeof token)) {
        token.offset = (uint32_t)(lex->at - module->source);
        module->tokens[module->token_count++] = token;
        track_templates(lex, (uint32_t)module->token_count - 1);
        lex->at += token.length;
    }
}

static void read_token(lexer *lex) {
    const char *text = lex->at;
    mt_token token = {0};
    size_t length = 0;
    if (is_digit(text[0]) || (text[0] == '.' && is_digit(text[1]))) {
        token.kind = MT_NUMBER;
        length = number_length(text);
    } else if ((length = name_length(text)) > 0) {
        token.name = mt_wgsl_intern(lex->module, text, length);
        if (!token.name) {
            return;
        }
        token.name = lex->sealed && token.name->twin ? token.name->twin : token.name;
        token.kind = token.name->kind;
        const size_t count = lex->module->token_count;
        token.name->redeclared |= count > 0 && lex->module->tokens[count - 1].kind == MT_FN;
    } else if (text[0] == '>' && has_candidate_at_depth(lex)) {
        lex->module->tokens[lex->candidates[--lex->candidate_count].token].kind = MT_TEMPLATE_OPEN;
        token.kind = MT_TEMPLATE_CLOSE;
        length = 1;
    } else {
        length = read_operator(text, &token.kind);
    }

    if (length > 0 && length <= MOTE_WGSL_MAX_NAME) {
        token.length = (uint16_t)length;
        push(lex, token);
        return;
    }
    uint32_t code = 0;
    if (length > 0) {
        mote_fail(MOTE_ERROR_LIMIT, "The length of a name or a number is past the limit of %d.",
                  MOTE_WGSL_MAX_NAME);
    } else if (text[0] > ' ' && text[0] <= '~') {
        mote_fail(MOTE_ERROR_SHADER, "The character '%c' has no meaning in WGSL.", text[0]);
    } else if (decode(text, &code) > 1) {
        mote_fail(MOTE_ERROR_SHADER,
                  "U+%04X is a typographic space or sign, as in text copied from a page. Type the "
                  "plain one in its place.",
                  code);
    } else {
        mote_fail(MOTE_ERROR_SHADER, "Expected UTF-8 text, but found the byte 0x%02x.",
                  (unsigned char)text[0]);
    }
    fail(lex, mote_error_status(), text, mote_error());
}

void mt_wgsl_lex(mt_wgsl *module) {
    for (size_t i = 0; i < MOTE_COUNT_OF(keywords); i++) {
        mt_name *name = mt_wgsl_intern(module, keywords[i], strlen(keywords[i]));
        if (!name || module->status != MOTE_OK) {
            return;
        }
        name->kind = (uint8_t)(MT_ALIAS + i);
    }
    lexer lex = {.module = module};
    for (size_t i = 0; i < module->part_count && module->status == MOTE_OK; i++) {
        lex.at = module->source + module->parts[i].start;
        lex.end = module->source + module->parts[i].end;
        lex.sealed = module->parts[i].sealed;
        skip_blanks(&lex);
        while (lex.at < lex.end && module->status == MOTE_OK) {
            read_token(&lex);
            if (module->status == MOTE_OK) {
                skip_blanks(&lex);
            }
        }
        push(&lex, (mt_token){.kind = MT_END});
    }
    mote_release(&module->allocator, lex.candidates);
}
