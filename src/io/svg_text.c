// Makes an SVG fit for PlutoSVG, which knows no style sheets and leaves text out without a word.
// Illustrator keeps its colours in rules such as `.st0{fill:#e30613}`, so those become attributes.
#include "io/image.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define MOST_DEPTH 256
#define MOST_USES_DEEP 16
#define MOST_DRAWN (1 << 20) // elements, counting each time that one is used
#define MOST_READ (1U << 28) // bytes of the style sheet, over all the classes that are looked up
#define SPACES " \t\r\n"

typedef struct span {
    const char *from, *to;
} span;

typedef struct element {
    span id, used;     // the id that a <use> names
    size_t index, end; // past its descendants
} element;

typedef struct rewrite {
    mt_svg_text *out;
    const char *sheet, *sheet_end;
    size_t read, drawn;
    element *elements; // in order; and at the end, once more by id
    size_t count, capacity;
    size_t open[MOST_DEPTH], depth;
} rewrite;

static bool starts(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *past(const char *text, const char *mark) {
    const char *found = strstr(text, mark);
    return found ? found + strlen(mark) : text + strlen(text);
}

static mote_status refuse(const mt_encoded_image *file) {
    return mote_fail(MOTE_ERROR_LIMIT,
                     "'%s' is past the limits of an SVG: %d bytes with its classes written out, "
                     "%d elements drawn, nested %d deep, and uses of uses %d deep.",
                     file->name, MOTE_SVG_MAX_SIZE, MOST_DRAWN, MOST_DEPTH, MOST_USES_DEEP);
}

static mote_status add(mt_svg_text *out, const char *from, const char *to) {
    const size_t size = (size_t)(to - from);
    MOTE_TRY(out->size + size > MOTE_SVG_MAX_SIZE ? refuse(out->file) : MOTE_OK);
    MOTE_TRY(
        mote_reserve(out->file->allocator, &out->bytes, &out->capacity, out->size + size + 1, 1));
    memcpy(out->bytes + out->size, from, size);
    out->size += size;
    return MOTE_OK;
}

static mote_status add_text(mt_svg_text *out, const char *text) {
    return add(out, text, text + strlen(text));
}

static bool has_word(const char *words, const char *end, const char *word, size_t length) {
    for (const char *at = words; at < end; at += strspn(at, SPACES)) {
        const size_t own = strcspn(at, SPACES "\"'");
        if (own == length && memcmp(at, word, length) == 0) {
            return true;
        }
        at += own ? own : 1;
    }
    return false;
}

// One attribute for each declaration of each rule that names one of the classes.
static mote_status add_rules(rewrite *work, const char *classes, const char *end) {
    work->read += (size_t)(work->sheet_end - work->sheet) * (size_t)(1 + (end - classes) / 16);
    MOTE_TRY(work->read > MOST_READ ? refuse(work->out->file) : MOTE_OK);
    bool named = false;
    for (const char *at = work->sheet; at < work->sheet_end; at++) {
        if (*at == '.') {
            const size_t length = strcspn(at + 1, SPACES ",{.");
            named = named || has_word(classes, end, at + 1, length);
        } else if (*at == '{') {
            while (*at == '{' || *at == ';') {
                const char *start = at + 1 + strspn(at + 1, SPACES);
                at = start + strcspn(start, ";}<");
                if (named && memchr(start, ':', (size_t)(at - start)) &&
                    !memchr(start, '"', (size_t)(at - start))) {
                    MOTE_TRY(add_text(work->out, " style=\""));
                    MOTE_TRY(add(work->out, start, at));
                    MOTE_TRY(add_text(work->out, "\""));
                }
            }
            named = false;
        }
    }
    return MOTE_OK;
}

static mote_status note_element(rewrite *work, element found, bool empty) {
    const mt_encoded_image *file = work->out->file;
    if (work->depth == MOST_DEPTH || work->count == MOST_DRAWN) {
        return refuse(file);
    }
    MOTE_TRY(mote_reserve(file->allocator, &work->elements, &work->capacity, 2 * work->count + 2,
                          sizeof found));
    work->open[work->depth] = found.index = work->count;
    work->depth += !empty;
    found.end = work->count + 1;
    work->elements[work->count++] = found;
    return MOTE_OK;
}

// Whether the attribute whose value opens at `quote` has that name, in any namespace.
static bool is_named(const char *tag, const char *quote, const char *name) {
    const size_t length = strlen(name);
    return (size_t)(quote - tag) > length + 1 && starts(quote - length, name) &&
           strchr(SPACES ":", *(quote - length - 1));
}

// Copies a tag, from its '<' up to its end. Of two attributes the later counts, so the rules go
// after the others, and its own style goes last once more.
static mote_status copy_tag(rewrite *work, const char **at) {
    const char *tag = *at, *end = tag;
    span classes = {0}, style = {0};
    element found = {0};
    while (*(end += strcspn(end, "\"'>")) == '"' || *end == '\'') {
        const char *quote = end;
        end = past(quote + 1, *quote == '"' ? "\"" : "'");
        if (is_named(tag, quote, "class=")) {
            classes = (span){quote + 1, end};
        } else if (is_named(tag, quote, "style=")) {
            style = (span){quote - strlen(" style="), end};
        } else if (is_named(tag, quote, "id=") && *end) {
            found.id = (span){quote + 1, end - 1};
        } else if (is_named(tag, quote, "href=") && starts(tag, "<use") && quote[1] == '#' &&
                   *end) {
            found.used = (span){quote + 2, end - 1};
        }
    }
    const bool empty = end[-1] == '/';
    if (tag[1] == '/' && work->depth > 0) {
        work->elements[work->open[--work->depth]].end = work->count;
    }
    MOTE_TRY(strchr("/!?", tag[1]) ? MOTE_OK : note_element(work, found, empty));
    *at = end - empty;
    MOTE_TRY(add(work->out, tag, *at));
    MOTE_TRY(classes.from ? add_rules(work, classes.from, classes.to) : MOTE_OK);
    return classes.from && style.from ? add(work->out, style.from, style.to) : MOTE_OK;
}

static int by_id(const void *first, const void *second) {
    const span a = ((const element *)first)->id, b = ((const element *)second)->id;
    const ptrdiff_t length = a.to - a.from, longer = length - (b.to - b.from);
    return longer || !length ? (int)longer : memcmp(a.from, b.from, (size_t)length);
}

// A few lines of uses of uses can ask for more drawing than would ever end.
static bool is_bounded(rewrite *work, size_t first, size_t end, int depth) {
    work->drawn += end - first;
    bool bounded = work->drawn <= MOST_DRAWN && depth <= MOST_USES_DEEP;
    for (size_t i = first; bounded && i < end; i++) {
        const element wanted = {work->elements[i].used};
        const element *used =
            wanted.id.to > wanted.id.from
                ? bsearch(&wanted, work->elements + work->count, work->count, sizeof wanted, by_id)
                : NULL;
        bounded = !used || is_bounded(work, used->index, used->end, depth + 1);
    }
    return bounded;
}

static mote_status copy_all(rewrite *work, const char *at) {
    const mt_encoded_image *file = work->out->file;
    work->sheet = past(past(at, "<style"), ">");
    work->sheet_end = past(work->sheet, "</style");
    while (*at) {
        if (starts(at, "<text") && strchr(SPACES ">", at[5])) {
            return mote_fail(
                MOTE_ERROR_UNSUPPORTED,
                "'%s' has text, which Mote cannot draw in an SVG. Turn it to outlines.",
                file->name);
        }
        const char *from = at;
        if (starts(at, "<!--") || starts(at, "<![CDATA[")) {
            at = past(at, at[2] == '-' ? "-->" : "]]>");
        } else if (*at == '<') {
            MOTE_TRY(copy_tag(work, &at));
        } else {
            at += strcspn(at, "<");
            MOTE_TRY(add(work->out, from, at));
        }
    }
    if (work->count > 0) {
        memcpy(work->elements + work->count, work->elements, work->count * sizeof(element));
        qsort(work->elements + work->count, work->count, sizeof(element), by_id);
    }
    return is_bounded(work, 0, work->count, 0) ? MOTE_OK : refuse(file);
}

mote_status mt_svg_simplify(mt_svg_text *out) {
    const char *bytes = (const char *)out->file->bytes;
    mt_svg_text whole = {out->file};
    rewrite work = {out};
    MOTE_TRY(add(&whole, bytes, bytes + out->file->size));
    const mote_status status = copy_all(&work, whole.bytes + strcspn(whole.bytes, "<"));
    mote_release(out->file->allocator, whole.bytes);
    mote_release(out->file->allocator, work.elements);
    return status;
}
