// Loads parts and puts them end to end; and writes the text that the GPU's compiler gets.
#include "wgsl/syntax.h"

#include <string.h>

typedef struct seen_part {
    const char *name, *text;
    void *owned;
} seen_part;

typedef struct joiner {
    mt_wgsl *module;
    seen_part *seen;
    size_t seen_count, seen_capacity;
    uint32_t line;
} joiner;

// Drops a byte order mark, and ends every line with LF.
static mote_status append(joiner *join, const mote_part *given) {
    const char *name = given->name;
    const char *text = given->text;
    mt_wgsl *module = join->module;
    if (strncmp(text, "\xef\xbb\xbf", 3) == 0) {
        text += 3;
    }
    const size_t length = strnlen(text, MOTE_WGSL_MAX_SIZE + 1);
    if (module->source_size - module->part_count + length > MOTE_WGSL_MAX_SIZE) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "%s: With this part the WGSL is past the limit of %d bytes.", name,
                         MOTE_WGSL_MAX_SIZE);
    }
    mt_source_part part = {mt_wgsl_copy(module, name, strlen(name)), (uint32_t)module->source_size,
                           0, join->line, given->skip_zeroing};
    if (!mt_wgsl_reserve(module, &module->source, &module->source_capacity,
                         module->source_size + length + 2, 1) ||
        !mt_wgsl_reserve(module, &module->parts, &module->part_capacity, module->part_count + 1,
                         sizeof part)) {
        return module->status;
    }
    for (size_t i = 0; i < length; i++) {
        if (text[i] != '\r' && text[i] != '\n') {
            module->source[module->source_size++] = text[i];
        } else if (text[i] == '\n' || text[i + 1] != '\n') {
            module->source[module->source_size++] = '\n';
            join->line++;
        }
    }
    part.end = (uint32_t)module->source_size;
    module->source[module->source_size++] = '\n';
    join->line++;
    module->parts[module->part_count++] = part;
    return MOTE_OK;
}

static bool was_seen(const joiner *join, const mote_part *part) {
    for (size_t i = 0; i < join->seen_count; i++) {
        const seen_part *seen = &join->seen[i];
        if (strcmp(seen->name, part->name) == 0 &&
            (seen->text == part->text || strcmp(seen->text, part->text) == 0)) {
            return true;
        }
    }
    return false;
}

static mote_status load(const joiner *join, const mote_part *given, mote_part *part, void **owned) {
    *part = *given;
    if (!given->text && given->load) {
        MOTE_TRY(given->load(given->name, &join->module->allocator, part, owned));
    }
    part->skip_zeroing |= given->skip_zeroing;
    if (!part->name) {
        part->name = given->name ? given->name : "shader";
    }
    if (!part->text) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The part '%s' has no text; expected WGSL.",
                         part->name);
    }
    return MOTE_OK;
}

static mote_status make_room(joiner *join, const char *name, uint32_t depth) {
    if (join->seen_count == MOTE_WGSL_MAX_ITEMS) {
        return mote_fail(MOTE_ERROR_LIMIT, "%s: The number of parts is past the limit of %d.", name,
                         MOTE_WGSL_MAX_ITEMS);
    }
    if (depth > MOTE_WGSL_MAX_NESTING) {
        return mote_fail(MOTE_ERROR_LIMIT, "%s: The chain of needs is past the limit of %d.", name,
                         MOTE_WGSL_MAX_NESTING);
    }
    return mote_reserve(&join->module->allocator, &join->seen, &join->seen_capacity,
                        join->seen_count + 1, sizeof *join->seen);
}

static mote_status add(joiner *join, const mote_part *given, uint32_t depth) {
    mote_part part;
    void *owned = NULL;
    mote_status status = load(join, given, &part, &owned);
    if (status != MOTE_OK || was_seen(join, &part) ||
        (status = make_room(join, part.name, depth)) != MOTE_OK) {
        mote_release(&join->module->allocator, owned);
        return status;
    }
    join->seen[join->seen_count++] = (seen_part){part.name, part.text, owned};
    for (size_t i = 0; part.needs && part.needs[i]; i++) {
        MOTE_TRY(add(join, part.needs[i], depth + 1));
    }
    return append(join, &part);
}

void mt_wgsl_join(mt_wgsl *module, mote_parts parts) {
    if (!parts.items || parts.count == 0) {
        module->status =
            mote_fail(MOTE_ERROR_ARGUMENT, "No WGSL was given; expected at least one part.");
        return;
    }
    joiner join = {.module = module, .line = 1};
    for (size_t i = 0; i < parts.count && module->status == MOTE_OK; i++) {
        module->status = add(&join, &parts.items[i], 0);
    }
    for (size_t i = 0; i < join.seen_count; i++) {
        mote_release(&module->allocator, join.seen[i].owned);
    }
    mote_release(&module->allocator, join.seen);
}

size_t mt_wgsl_size(const mt_wgsl *module) {
    return module->source_size;
}

// Whether `other` skips zeroing in each stretch that `module` does.
static bool skips_as(const mt_wgsl *module, const mt_wgsl *other) {
    for (size_t i = 0; i < module->part_count; i++) {
        const mt_source_part *part = &module->parts[i];
        const mt_source_part *twin =
            part->skip_zeroing ? mt_wgsl_part_at(other, part->start) : NULL;
        if (twin && (!twin->skip_zeroing || twin->end < part->end)) {
            return false;
        }
    }
    return true;
}

bool mt_wgsl_same_code(const mt_wgsl *a, const mt_wgsl *b) {
    return a->source_size == b->source_size && memcmp(a->source, b->source, a->source_size) == 0 &&
           skips_as(a, b) && skips_as(b, a);
}

bool mt_wgsl_same_parts(const mt_wgsl *a, const mt_wgsl *b) {
    bool same = a->part_count == b->part_count;
    for (size_t i = 0; same && i < a->part_count; i++) {
        same =
            a->parts[i].end == b->parts[i].end && strcmp(a->parts[i].name, b->parts[i].name) == 0;
    }
    return same;
}

// Removes a declaration from a copy of the source, and moves nothing else.
static void blank(const mt_wgsl *module, const mt_declaration *declaration, char *copy) {
    for (uint32_t i = declaration->start; i < declaration->end; i++) {
        memset(copy + module->tokens[i].offset, ' ', module->tokens[i].length);
    }
}

void mt_wgsl_write_text(mt_wgsl *module) {
    size_t header_size = 0;
    for (const mt_declaration *at = module->directives; at; at = at->next) {
        for (uint32_t i = at->start; i < at->end; i++) {
            header_size += module->tokens[i].length;
        }
        header_size += 2;
    }
    char *out = module->text = mt_wgsl_take(module, header_size + module->source_size + 1, 1);
    if (!out) {
        return;
    }
    char *body = memcpy(out + header_size, module->source, module->source_size);
    module->body = body;
    for (const mt_declaration *at = module->directives; at; at = at->next) {
        for (uint32_t i = at->start; i < at->end; i++) {
            memcpy(out, module->source + module->tokens[i].offset, module->tokens[i].length);
            out += module->tokens[i].length;
            if (i == at->start) {
                *out++ = ' ';
            }
        }
        *out++ = '\n';
        blank(module, at, body);
    }
    for (const mt_declaration *at = module->declarations; at; at = at->next) {
        if (at->dropped) {
            blank(module, at, body);
        }
    }
}
