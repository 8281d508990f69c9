// WGSL promises that workgroup memory starts as zeros, and wgpu-native does not see to it. So each
// compute entry point that uses some starts by calling a function that does. It has loops, since
// one assignment to a large array takes Direct3D's compiler a minute.
#include "wgsl/syntax.h"
#include "wgsl/writer.h"

#include <string.h>

typedef struct writer {
    mt_wgsl *module;
    mt_writer text;
} writer;

typedef struct token_range {
    uint32_t start, end;
} token_range;

// The way from a variable to a part of it. A step with no name is an index.
typedef struct step {
    const struct step *outer;
    const char *name;
    uint32_t loops; // around it
} step;

static void add_tokens(writer *out, token_range range) {
    const mt_wgsl *module = out->module;
    for (uint32_t i = range.start; i < range.end; i++) {
        mt_print(&out->text, "%.*s ", module->tokens[i].length,
                 module->source + module->tokens[i].offset);
    }
}

// The item of a list that starts at `start`, up to a comma or the bracket that closes the list.
static token_range item_at(const mt_wgsl *module, uint32_t start) {
    uint32_t end = start;
    for (int depth = 0;; end++) {
        const int kind = module->tokens[end].kind;
        depth += kind == '(' || kind == '[' || kind == MT_TEMPLATE_OPEN;
        depth -= kind == ')' || kind == ']' || kind == MT_TEMPLATE_CLOSE;
        if (depth < 0 || (depth == 0 && kind == ',')) {
            return (token_range){start, end};
        }
    }
}

static void add_path(writer *out, const step *path) {
    if (path->outer) {
        add_path(out, path->outer);
    }
    if (path->name) {
        mt_print(&out->text, "%s%s", path->outer ? "." : "", path->name);
    } else {
        mt_print(&out->text, "[mote_i%u]", path->loops);
    }
}

static void add_store(writer *out, const step *path, uint32_t type) {
    const mt_wgsl *module = out->module;
    const char *name = mt_node_text(module, type);
    const bool is_atomic = strcmp(name, "atomic") == 0;
    const uint32_t argument = module->nodes[type].child;
    mt_print(&out->text, "%s%s", path->loops == 0 ? "if mote_index == 0 { " : "",
             is_atomic ? "atomicStore(&" : "");
    add_path(out, path);
    if (is_atomic) {
        mt_print(&out->text, ", 0);");
    } else if (argument) {
        mt_print(&out->text, " = %s", name);
        mt_print(&out->text, "<%s>();", mt_node_text(module, argument));
    } else {
        mt_print(&out->text, " = %s();", name);
    }
    mt_print(&out->text, "%s\n", path->loops == 0 ? " }" : "");
}

// It follows the syntax, as a length may depend on an override. The invocations share the outermost
// array between them.
static void add_stores(writer *out, const step *path, uint32_t written_type) {
    const mt_wgsl *module = out->module;
    const uint32_t type = mt_wgsl_without_aliases(module, written_type);
    const mt_declaration *structure = mt_node_declaration(module, type);
    if (structure) {
        for (uint32_t field = structure->fields; field && out->text.status == MOTE_OK;
             field = module->nodes[field].next) {
            add_stores(out, &(step){path, mt_node_text(module, field), path->loops},
                       module->nodes[field].child);
        }
    } else if (strcmp(mt_node_text(module, type), "array") == 0) {
        const uint32_t loop = path->loops + 1;
        const token_range element = item_at(module, module->nodes[type].token + 2);
        mt_print(&out->text, "for (var mote_i%u = %s; mote_i%u < u32(", loop,
                 loop == 1 ? "mote_index" : "0u", loop);
        add_tokens(out, item_at(module, element.end + 1));
        mt_print(&out->text, "); mote_i%u += %s) {\n", loop, loop == 1 ? "mote_count" : "1u");
        add_stores(out, &(step){path, NULL, loop}, module->nodes[type].child);
        mt_print(&out->text, "}\n");
    } else {
        add_store(out, path, type);
    }
}

static void add_variables(writer *out, mt_declaration *at, const mt_declaration *entry) {
    const mt_wgsl *module = out->module;
    if (!at || !at->needs_zeroing || at->zeroed_for == entry) {
        return;
    }
    at->zeroed_for = entry;
    if (at->kind == MT_VAR) {
        add_stores(out, &(step){NULL, mt_token_text(module, at->name)}, at->type_node);
    }
    for (uint32_t i = at->uses; i < at->uses_end; i++) {
        add_variables(out, mt_token_declaration(module, module->uses[i]), entry);
    }
}

static void add_function(writer *out, mt_declaration *entry) {
    const mt_wgsl *module = out->module;
    const uint32_t size = mt_wgsl_attribute(module, entry->attributes, "workgroup_size");
    mt_print(&out->text, "fn mote_zero_%u(mote_index: u32) {\nlet mote_count = 1u", entry->name);
    token_range side = {.end = module->nodes[size].token + 1};
    for (uint32_t node = module->nodes[size].child; node; node = module->nodes[node].next) {
        side = item_at(module, side.end + 1);
        mt_print(&out->text, " * u32(");
        add_tokens(out, side);
        mt_print(&out->text, ")");
    }
    mt_print(&out->text, ";\n");
    add_variables(out, entry, entry);
    mt_print(&out->text, "workgroupBarrier();\n}\n");
}

static uint32_t find_index_field(const mt_wgsl *module, uint32_t field) {
    for (; field; field = module->nodes[field].next) {
        const uint32_t attributes = module->nodes[module->nodes[field].child].next;
        const uint32_t builtin = mt_wgsl_attribute(module, attributes, "builtin");
        if (builtin && strcmp(mt_node_text(module, module->nodes[builtin].child),
                              "local_invocation_index") == 0) {
            break;
        }
    }
    return field;
}

// The parameter that is the invocation's index, or whose `member` is; or 0.
static uint32_t find_index(const mt_wgsl *module, const mt_declaration *entry, uint32_t *member) {
    for (uint32_t field = entry->fields; field; field = module->nodes[field].next) {
        const uint32_t type = mt_wgsl_without_aliases(module, module->nodes[field].child);
        const mt_declaration *structure = mt_node_declaration(module, type);
        *member = structure ? find_index_field(module, structure->fields) : 0;
        if (*member) {
            return field;
        }
    }
    return find_index_field(module, entry->fields);
}

// Copies the module's text from `*from` up to and including a token.
static void copy_through(writer *out, const char **from, uint32_t token) {
    const mt_wgsl *module = out->module;
    const char *end = module->body + module->tokens[token].offset + module->tokens[token].length;
    mt_print_bytes(&out->text, *from, (size_t)(end - *from));
    *from = end;
}

static void add_call(writer *out, const char **from, const mt_declaration *entry) {
    const mt_wgsl *module = out->module;
    uint32_t member = 0;
    const uint32_t parameter = find_index(module, entry, &member);
    uint32_t token = entry->name + 1;
    copy_through(out, from, token);
    if (!parameter) {
        mt_print(&out->text, "@builtin(local_invocation_index) mote_index: u32, ");
    }
    while (module->tokens[token].kind != '{') {
        token++;
    }
    copy_through(out, from, token);
    mt_print(&out->text, "mote_zero_%u(%s", entry->name,
             parameter ? mt_node_text(module, parameter) : "mote_index");
    mt_print(&out->text, "%s%s);", member ? "." : "", mt_node_text(module, member));
}

static bool starts_by_zeroing(const mt_wgsl *module, const mt_declaration *declaration) {
    return declaration->needs_zeroing &&
           mt_wgsl_attribute(module, declaration->attributes, "compute");
}

static bool mark_needs(const mt_wgsl *module) {
    bool any = false;
    for (mt_declaration *at = module->ordered; at; at = at->next_ordered) {
        at->needs_zeroing = mt_is_workgroup_variable(module, at) &&
                            !mt_wgsl_part_at(module, module->tokens[at->name].offset)->skip_zeroing;
        for (uint32_t i = at->uses; at->kind == MT_FN && i < at->uses_end; i++) {
            const mt_declaration *used = mt_token_declaration(module, module->uses[i]);
            at->needs_zeroing |= used && used->needs_zeroing;
        }
        at->zeroed_for = NULL;
        any |= starts_by_zeroing(module, at);
    }
    return any;
}

mote_status mt_wgsl_zeroing_text(mt_wgsl *module, char **text) {
    *text = NULL;
    if (!mark_needs(module)) {
        return MOTE_OK;
    }
    writer out = {module, {&module->allocator}};
    const char *from = module->text;
    for (const mt_declaration *at = module->declarations; at; at = at->next) {
        if (starts_by_zeroing(module, at)) {
            add_call(&out, &from, at);
        }
    }
    mt_print_bytes(&out.text, from, strlen(from));
    for (mt_declaration *at = module->declarations; at; at = at->next) {
        if (starts_by_zeroing(module, at)) {
            add_function(&out, at);
        }
    }
    if (out.text.status != MOTE_OK) {
        mote_release(&module->allocator, out.text.text);
        return out.text.status;
    }
    *text = out.text.text;
    return MOTE_OK;
}
