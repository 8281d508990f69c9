// Names the cause of mistakes that a compiler's own words would hide.
#include "wgsl/library.h"
#include "wgsl/syntax.h"

#include <string.h>

// How lines and statements start in GLSL and HLSL, and never in WGSL.
static const char foreign_starts[] =
    "#version|#define|#ifdef|#include|#extension|precision |uniform |varying |attribute |layout(|"
    "layout (|in vec|out vec|void |float |int |vec2 |vec3 |vec4 |mat2 |mat3 |mat4 |const float |"
    "const int |const vec2 |const vec3 |float2 |float3 |float4 |cbuffer |(float |(int |";

static bool has_foreign_start(const char *text, const char *end) {
    for (bool starts = true; text < end; text++) {
        for (const char *sign = foreign_starts; (starts || *text == '(') && *sign;
             sign = strchr(sign, '|') + 1) {
            if (*sign == *text && strncmp(text, sign, strcspn(sign, "|")) == 0) {
                return true;
            }
        }
        starts = strchr("\n;{}", *text) || (starts && (*text == ' ' || *text == '\t'));
    }
    return false;
}

static bool has_function(const char *text, const char *end) {
    for (const char *at = text; at + strlen("fn ") <= end; at++) {
        if (strncmp(at, "fn ", strlen("fn ")) == 0 && (at == text || strchr("\n\t )", at[-1]))) {
            return true;
        }
    }
    return false;
}

void mt_wgsl_explain_syntax_error(const mt_wgsl *module) {
    const mt_source_part *part = mt_wgsl_part_at(module, module->error_offset);
    const char *start = module->source + part->start;
    const char *end = module->source + part->end;
    // Among WGSL, only the line at fault counts: a comment may quote GLSL.
    if (has_function(start, end)) {
        const char *line = module->source + module->error_offset;
        end = strchr(line, '\n');
        while (line > start && line[-1] != '\n') {
            line--;
        }
        start = line;
    }
    if (has_foreign_start(start, end)) {
        mote_fail(
            MOTE_ERROR_SHADER,
            "%s This looks like GLSL or HLSL, and Mote takes WGSL: write `fn f(x: f32) -> vec3f` "
            "and `let a = 1.0;`, with no # lines.",
            mote_error());
    }
}

bool mt_wgsl_is_program(const mt_wgsl *module) {
    return module->part_count > 0 && module->parts[0].sealed;
}

void mt_wgsl_use_known_names(char *message) {
    // Each is no longer than what it replaces. The last starts the name of a parent's struct.
    static const char *const known[][2] = {
        {"EmitterPointer", "`pointer`"},   {"EmitterInstance", "`instance`"},
        {"EmitterNeighbour", "Neighbour"}, {"EmitterParentAttributes", "`parent.attributes`"},
        {"EmitterParent", "`parent`"},     {"EmitterParent", "the parent's "}};
    for (size_t i = 0; i < MOTE_COUNT_OF(known); i++) {
        const size_t from = strlen(known[i][0]), to = strlen(known[i][1]);
        for (char *at = message; (at = strstr(at, known[i][0])); at += to) {
            if (i + 1 == MOTE_COUNT_OF(known) || strchr(" .,;>", at[from])) {
                memmove(at + to, at + from, strlen(at + from) + 1);
                memcpy(at, known[i][1], to);
            }
        }
    }
}

mote_status mt_wgsl_check_library_calls(const mt_wgsl *module) {
    uint32_t first = UINT32_MAX;
    const char *entry = NULL;
    for (const char *line = mt_library_functions; *line; line = strchr(line, '\n') + 1) {
        for (const char *at = strchr(line, ' ') + 1; *at != '\n'; at = strchr(at, ' ') + 1) {
            const mt_name *name = mt_wgsl_lookup(module, at, strcspn(at, " "));
            if (name && name->first_call && !name->declaration && name->first_call < first) {
                first = name->first_call;
                entry = line;
            }
        }
    }
    if (!entry) {
        return MOTE_OK;
    }
    mote_fail(MOTE_ERROR_SHADER,
              "'%s' is not declared. It is in the library: give the entry '%.*s' before this part.",
              mt_token_text(module, first), (int)strcspn(entry, " "), entry);
    return mt_wgsl_raise(module, MOTE_ERROR_SHADER, module->tokens[first].offset, mote_error());
}
