// Usage: mote-wgsl-to-c OUTPUT [--roots|--parts|--shared|--functions|--bulky VALUE...]...
#include "writer.h"

#include "wgsl/library.h"

#include <stdlib.h>

enum {
    MAX_PARTS = 256,
    LEAST_SKIPPED = 24 // operations, that are worth a test and a branch
};

const char mt_library_functions[] = ""; // the tool names no missing entries

typedef struct list {
    char *const *items;
    size_t count;
} list;

typedef struct parts {
    list roots;
    mote_part items[MAX_PARTS];
    size_t count;
} parts;

static list option(char *const *arguments, const char *flag) {
    while (*arguments && strcmp(*arguments++, flag) != 0) {
    }
    list found = {arguments};
    while (arguments[found.count] && strncmp(arguments[found.count], "--", 2) != 0) {
        found.count++;
    }
    return found;
}

// All of a file, which it closes; or NULL.
static char *read_all(FILE *file) {
    if (!file) {
        return NULL;
    }
    const long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *text = size < 0 ? NULL : calloc((size_t)size + 1, 1);
    rewind(file);
    if (text && fread(text, 1, (size_t)size, file) != (size_t)size) {
        free(text);
        text = NULL;
    }
    fclose(file);
    return text;
}

// WGSL does not mind the order of parts.
static mote_status add_part(parts *all, const char *name, size_t length) {
    for (size_t i = 0; i < all->count; i++) {
        if (strlen(all->items[i].name) == length &&
            strncmp(all->items[i].name, name, length) == 0) {
            return MOTE_OK;
        }
    }
    char *text = NULL;
    for (size_t i = 0; i < all->roots.count && !text && all->count < MAX_PARTS; i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%.*s.wgsl", all->roots.items[i], (int)length, name);
        text = read_all(fopen(path, "rb"));
    }
    if (!text) {
        return mote_fail(MOTE_ERROR_IO, "Cannot read the part '%.*s'.", (int)length, name);
    }
    all->items[all->count++] = (mote_part){.name = strndup(name, length), .text = text};
    for (const char *at = text; (at = strstr(at, "// needs:"));) {
        at += strlen("// needs:");
        for (size_t own; (own = strcspn(at += strspn(at, " "), " \r\n")) > 0; at += own) {
            MOTE_TRY(add_part(all, at, own));
        }
    }
    return MOTE_OK;
}

static mote_status write_function(mt_writer *w, const char *name, const char *linkage) {
    const mt_wgsl *module = w->module;
    const mt_name *found = mt_wgsl_lookup(module, name, strlen(name));
    const mt_declaration *function = found ? found->declaration : NULL;
    mt_plain_call call = {0};
    uint32_t index = 0;
    for (uint32_t field = function && function->kind == MT_FN ? function->fields : 0;
         field && index < 64; field = module->nodes[field].next, index++) {
        call.uniform_parameters |= (uint64_t)(mt_shared_type(w, field) != NULL) << index;
    }
    mt_graph g;
    mt_graph_start(&g, module, NULL);
    mt_graph_lower(&g, &(mt_vm_desc){name}, &call);
    mt_graph_prune(&g, LEAST_SKIPPED, 0);
    w->columns = mt_graph_take(&g, g.column_count * sizeof *w->columns);
    w->column_count = 0;
    if (function && w->columns) {
        mt_write_signature(w, &g, function, linkage);
        mt_write_body(w, &g);
        fputs(function->type_node ? "    return result;\n}\n\n" : "}\n\n", w->out);
    }
    mt_graph_free(&g);
    return g.status;
}

static mote_status write_header(mt_writer *w, char *const *arguments) {
    static const char *const flags[] = {"--functions", "--bulky"};
    static const char *const linkages[] = {"INLINE", "BULKY"};
    fputs("// Written by the build, from WGSL.\n// NOLINTBEGIN\n#pragma once\n\n"
          "#include \"vm/written.h\"\n\n",
          w->out);
    mt_write_constants(w);
    for (size_t kind = 0; kind < MOTE_COUNT_OF(flags); kind++) {
        const list names = option(arguments, flags[kind]);
        for (size_t i = 0; i < names.count; i++) {
            MOTE_TRY(write_function(w, names.items[i], linkages[kind]));
        }
    }
    fputs("// NOLINTEND\n", w->out);
    return MOTE_OK;
}

// A file that is right already is left alone, so that nothing is compiled again.
static mote_status save(const char *path, const char *text) {
    char *old = read_all(fopen(path, "rb"));
    const bool is_same = old && strcmp(old, text) == 0;
    free(old);
    if (is_same) {
        return MOTE_OK;
    }
    FILE *file = fopen(path, "wb");
    const bool is_written = file && fputs(text, file) >= 0;
    return file && fclose(file) == 0 && is_written
               ? MOTE_OK
               : mote_fail(MOTE_ERROR_IO, "Cannot write '%s'.", path);
}

static mote_status run(char *const *arguments, parts *all, mt_wgsl **module, char **text) {
    const list names = option(arguments, "--parts"), shared = option(arguments, "--shared");
    for (size_t i = 0; i < names.count; i++) {
        MOTE_TRY(add_part(all, names.items[i], strlen(names.items[i])));
    }
    MOTE_TRY(mt_wgsl_parse((mote_parts){all->items, all->count}, NULL, module));
    MOTE_TRY(mt_wgsl_check_bodies(*module));
    size_t size = 0;
    mt_writer w = {open_memstream(text, &size), *module, shared.items, shared.count};
    if (!w.out) {
        return mote_fail(MOTE_ERROR_MEMORY, "Out of memory.");
    }
    const mote_status status = write_header(&w, arguments);
    fclose(w.out);
    return status == MOTE_OK ? save(arguments[1], *text) : status;
}

int main(int count, char **arguments) {
    static parts all;
    mt_wgsl *module = NULL;
    char *text = NULL;
    all.roots = option(arguments, "--roots");
    const bool is_done = count > 1 && run(arguments, &all, &module, &text) == MOTE_OK;
    if (!is_done) {
        fprintf(stderr, "%s\n", count > 1 ? mote_error() : "Expected the path of a header.");
    }
    mt_wgsl_free(module);
    free(text);
    return !is_done;
}
