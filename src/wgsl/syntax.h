// A module's insides, shared by the stages that build it: join, lex, parse, order, resolve.
// The first error stays in the module's `status`; after it, every stage winds down on its own.
#ifndef MT_WGSL_SYNTAX_H
#define MT_WGSL_SYNTAX_H

#include "wgsl/arena.h"
#include "wgsl/constant.h"
#include "wgsl/module.h"

#include <string.h>

// A token of one character has that character as its kind.
enum mt_token_kind {
    MT_END = 0, // of a part
    MT_NAME = 128,
    MT_NUMBER,
    MT_TEMPLATE_OPEN,
    MT_TEMPLATE_CLOSE,
    MT_ARROW,
    MT_AND_AND,
    MT_OR_OR,
    MT_EQUAL,
    MT_NOT_EQUAL,
    MT_LESS_EQUAL,
    MT_GREATER_EQUAL,
    MT_SHIFT_LEFT,
    MT_SHIFT_RIGHT,
    MT_UPDATE,    // += and its kin
    MT_INCREMENT, // ++ and --
    // The keywords, in the order of lexer.c's list.
    MT_ALIAS,
    MT_BREAK,
    MT_CASE,
    MT_CONST,
    MT_CONST_ASSERT,
    MT_CONTINUE,
    MT_CONTINUING,
    MT_DEFAULT,
    MT_DIAGNOSTIC,
    MT_DISCARD,
    MT_ELSE,
    MT_ENABLE,
    MT_FALSE,
    MT_FN,
    MT_FOR,
    MT_IF,
    MT_LET,
    MT_LOOP,
    MT_OVERRIDE,
    MT_REQUIRES,
    MT_RETURN,
    MT_STRUCT,
    MT_SWITCH,
    MT_TRUE,
    MT_VAR,
    MT_WHILE
};

typedef struct mt_declaration mt_declaration;

// Each distinct identifier is stored once.
typedef struct mt_name {
    const char *text;
    mt_declaration *declaration; // at module scope
    uint32_t locals;             // how many locals hide it where the parser is
    const void *last_struct;     // the last that had it as a member, to find repeats
    uint32_t holders, holder;    // how many buffers have it as a member, and the last of them
    uint8_t kind;                // MT_NAME, or a keyword
    uint32_t first_call;         // a token; 0 if it is never called
    struct mt_name *twin;        // the same text, as sealed parts see it; or NULL
    bool is_twin;
    bool enabled;
    bool reserved;   // known only once bodies are checked
    bool redeclared; // it follows `fn` somewhere, so it is not the built-in function
} mt_name;

typedef struct mt_token {
    mt_name *name; // of names and keywords
    uint32_t offset;
    uint16_t length;
    uint8_t kind;
} mt_token;

typedef enum mt_node_kind {
    MT_NODE_LITERAL,
    MT_NODE_NAME,      // children: its template arguments
    MT_NODE_CALL,      // children: a name, then the arguments
    MT_NODE_UNARY,     // the token is the operator
    MT_NODE_BINARY,    // the same
    MT_NODE_INDEX,     // children: the array and the index
    MT_NODE_MEMBER,    // the token is the member's name
    MT_NODE_ATTRIBUTE, // children: its arguments
    MT_NODE_FIELD,     // a member, parameter or result; children: its type, then attributes
    // Statements, which only mt_wgsl_check_bodies keeps. A call is one too.
    MT_NODE_NOTHING, // stands for a part that is left out
    MT_NODE_BLOCK,
    MT_NODE_VAR, // the token is the name; children: the type and the value
    MT_NODE_LET,
    MT_NODE_CONST,
    MT_NODE_ASSIGN,     // the token is the operator; children: the place, and any value
    MT_NODE_IF,         // children: the condition, a block, and any other branch
    MT_NODE_SWITCH,     // children: the selector, and a block of clauses
    MT_NODE_CLAUSE,     // children: a block, then its values, with nothing for `default`
    MT_NODE_LOOP,       // of any kind; children: the three parts of a `for`, and a block
    MT_NODE_CONTINUING, // child: a block
    MT_NODE_BREAK,      // child: the condition of `break if`
    MT_NODE_CONTINUE,
    MT_NODE_RETURN,
    MT_NODE_DISCARD,
    MT_NODE_ASSERT
} mt_node_kind;

// Nodes refer to each other by index. 0 means none.
typedef struct mt_node {
    uint32_t token, child, next;
    uint16_t depth;
    uint8_t kind;
} mt_node;

// Why a type has no layout. It becomes an error only if a binding or an entry point needs one.
typedef struct mt_problem {
    uint32_t token;
    const char *message;
} mt_problem;

struct mt_declaration {
    mt_declaration *next, *next_ordered;
    uint8_t kind;            // its keyword
    uint32_t start, end;     // its tokens
    uint32_t name;           // a token; the keyword, if it has no name
    uint32_t attributes;     // these five are nodes
    uint32_t space;          // the list in var<...>
    uint32_t type_node;      // a function's result is a field
    uint32_t initializer;    //
    uint32_t fields;         // members or parameters
    uint32_t uses, uses_end; // a range of the module's `uses`
    uint32_t body_start;     // of a function: a token
    uint32_t body, symbol;   // once bodies are checked: a node, and see mt_fact

    bool dropped;                  // a short name that two library entries share
    const mt_declaration *sharing; // the other of those two
    bool visiting, ordered;
    uint8_t reached;  // the bits of mt_wgsl_mark_reached
    uint32_t height;  // of the longest chain of declarations below it
    uint32_t inlined; // its tokens, with those of every call

    const mote_wgsl_type *type; // of a struct or an alias; once bodies are checked, of a value
    mt_problem problem;
    mt_constant value;   // of a const
    int32_t index;       // among the bindings or the overrides; otherwise -1
    uint64_t *reachable; // of a function: a bit for each binding

    uint32_t workgroup_use; // of a function: a token by which it reaches workgroup memory, or 0
    bool needs_zeroing;
    const mt_declaration *zeroed_for; // the entry point whose zeroing last met it
};

typedef struct mt_source_part {
    const char *name;
    uint32_t start, end, first_line;
    bool skip_zeroing;
    bool sealed; // where a name has a twin, it means the twin
} mt_source_part;

// What packing needs to know about a type. Every mote_wgsl_type is the start of one of these.
typedef struct mt_type {
    mote_wgsl_type base;
    uint32_t numbers; // that fill it, leaving out a runtime-sized array
    uint32_t extent;  // where its last number ends
    uint32_t depth, fields;
    bool plain_floats; // f32 only, with no padding between them
    bool has_bool, has_atomic;
    const mote_wgsl_type *tail; // the runtime-sized array that it is, or ends in
    uint32_t tail_offset;
} mt_type;

struct mt_wgsl {
    mote_allocator allocator;
    mt_arena arena;
    mote_status status;
    uint32_t error_offset; // in the source

    char *source; // the parts, end to end
    size_t source_size, source_capacity;
    mt_source_part *parts;
    size_t part_count, part_capacity;
    char *text;       // the same with the directives moved to the top, one a line
    const char *body; // where the source starts in it

    mt_name **names; // a hash table
    size_t name_count, name_capacity;
    mt_token *tokens;
    size_t token_count, token_capacity;
    mt_node *nodes;
    size_t node_count, node_capacity;
    uint32_t *uses; // tokens that name something outside their function
    size_t use_count, use_capacity;

    mt_declaration *directives;
    mt_declaration *declarations; // as written
    mt_declaration *ordered;      // each after all that it uses

    const mote_wgsl_type *basic_types[MT_ABSTRACT_FLOAT + 1][4][4];
    mt_problem problem; // of the type last resolved
    mote_reflection reflection;

    struct mt_fact *facts; // for each node, once bodies are checked
    uint32_t symbol_count;
};

// module.c
void *mt_wgsl_take(mt_wgsl *module, size_t count, size_t item_size);
const char *mt_wgsl_copy(mt_wgsl *module, const char *text, size_t length);
bool mt_wgsl_reserve(mt_wgsl *module, void *array, size_t *capacity, size_t count, size_t size);

// join.c
typedef struct mt_position {
    const char *part;
    uint32_t line, column;
} mt_position;
void mt_wgsl_join(mt_wgsl *module, mote_parts parts);
void mt_wgsl_write_text(mt_wgsl *module);

// position.c
const mt_source_part *mt_wgsl_part_at(const mt_wgsl *module, uint32_t offset);
mt_position mt_wgsl_position(const mt_wgsl *module, uint32_t offset);
mote_status mt_wgsl_raise(const mt_wgsl *module, mote_status status, uint32_t offset,
                          const char *message);
void mt_wgsl_error(mt_wgsl *module, uint32_t token, const char *format, ...) MOTE_PRINTF(3);
void mt_wgsl_past_limit(mt_wgsl *module, uint32_t token, const char *what, uint32_t limit);

// names.c
mt_name *mt_wgsl_lookup(const mt_wgsl *module, const char *text, size_t length);
mt_name *mt_wgsl_intern(mt_wgsl *module, const char *text, size_t length);
// Before lexing: whatever other parts declare by this name, sealed parts will not see it.
void mt_wgsl_split_name(mt_wgsl *module, const char *text);

// The stages, in order.
void mt_wgsl_lex(mt_wgsl *module);
void mt_wgsl_read_declarations(mt_wgsl *module);
void mt_wgsl_order(mt_wgsl *module);
void mt_wgsl_resolve(mt_wgsl *module);
void mt_wgsl_reflect_bindings(mt_wgsl *module);
void mt_wgsl_reflect_entries(mt_wgsl *module);
void mt_wgsl_check_rules(mt_wgsl *module);

// rules.c. The parser calls it while it knows the locals.
void mt_wgsl_check_call(mt_wgsl *module, uint32_t call);
#define MT_EDGES_EQUAL "The two edges of smoothstep are equal. For a hard edge, use step."
#define MT_CLAMP_REVERSED "The low limit of clamp is above its high limit."

// hints.c. It adds to the last error.
void mt_wgsl_explain_syntax_error(const mt_wgsl *module);
// Whether it is a particle program, joined with the names that Mote gives it.
bool mt_wgsl_is_program(const mt_wgsl *module);
// Puts the names that a program's author knows in place of those of Mote's own types.
void mt_wgsl_use_known_names(char *message);

// types.c. These give NULL with an error, or with the module's `problem` set.
const mote_wgsl_type *mt_wgsl_resolve_type(mt_wgsl *module, uint32_t node);
const mote_wgsl_type *mt_wgsl_resolve_struct(mt_wgsl *module, const mt_declaration *declaration);
// The same, where a problem is an error.
const mote_wgsl_type *mt_wgsl_require_type(mt_wgsl *module, uint32_t node);

const mote_wgsl_type *mt_wgsl_basic_type(mt_wgsl *module, mt_number_type number, uint32_t rows,
                                         uint32_t columns);
const mote_wgsl_type *mt_wgsl_array_type(mt_wgsl *module, uint32_t node,
                                         const mote_wgsl_type *element, uint32_t length);

// statements.c. Parses each function's body again, and keeps it.
void mt_wgsl_keep_bodies(mt_wgsl *module);

// resolve.c
uint32_t mt_wgsl_attribute(const mt_wgsl *module, uint32_t attributes, const char *name);
uint32_t mt_wgsl_attribute_number(mt_wgsl *module, uint32_t attribute);
uint32_t mt_wgsl_without_aliases(const mt_wgsl *module, uint32_t node);

// What a predeclared name such as "f32", "vec3" or "mat2x4h" says.
typedef struct mt_shape {
    uint32_t rows, columns;
    bool has_scalar;
    mote_scalar scalar;
} mt_shape;
bool mt_wgsl_shape(const char *name, mt_shape *shape);

static inline const char *mt_token_text(const mt_wgsl *module, uint32_t token) {
    const mt_name *name = module->tokens[token].name;
    return name ? name->text : "";
}

static inline const char *mt_node_text(const mt_wgsl *module, uint32_t node) {
    return node ? mt_token_text(module, module->nodes[node].token) : "";
}

// What a token or a node names at module scope, or NULL.
static inline mt_declaration *mt_token_declaration(const mt_wgsl *module, uint32_t token) {
    const mt_name *name = module->tokens[token].name;
    return name ? name->declaration : NULL;
}

static inline mt_declaration *mt_node_declaration(const mt_wgsl *module, uint32_t node) {
    const mt_node *at = &module->nodes[node];
    return at->kind == MT_NODE_NAME ? mt_token_declaration(module, at->token) : NULL;
}

static inline bool mt_is_workgroup_variable(const mt_wgsl *module,
                                            const mt_declaration *declaration) {
    return strcmp(mt_node_text(module, declaration->space), "workgroup") == 0;
}

static inline const mt_type *mt_type_of(const mote_wgsl_type *type) {
    return (const mt_type *)type;
}

#endif
