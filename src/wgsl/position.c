// Errors that point into a part.
#include "wgsl/syntax.h"

#include <stdarg.h>
#include <stdio.h>

const mt_source_part *mt_wgsl_part_at(const mt_wgsl *module, uint32_t offset) {
    size_t index = module->part_count - 1;
    while (module->parts[index].start > offset) {
        index--;
    }
    return &module->parts[index];
}

mt_position mt_wgsl_position(const mt_wgsl *module, uint32_t offset) {
    const mt_source_part *part = mt_wgsl_part_at(module, offset);
    mt_position position = {part->name, 1, 1};
    for (uint32_t i = part->start; i < offset; i++) {
        if (module->source[i] == '\n') {
            position.line++;
            position.column = 1;
        } else if ((module->source[i] & 0xc0) != 0x80) {
            position.column++;
        }
    }
    return position;
}

static mote_status fail(mote_status status, mt_position at, const char *message) {
    return mote_fail(status, "%s:%u:%u: %s", at.part, at.line, at.column, message);
}

mote_status mt_wgsl_raise(const mt_wgsl *module, mote_status status, uint32_t offset,
                          const char *message) {
    return fail(status, mt_wgsl_position(module, offset), message);
}

void mt_wgsl_error(mt_wgsl *module, uint32_t token, const char *format, ...) {
    if (module->status != MOTE_OK) {
        return;
    }
    char message[MOTE_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (mt_wgsl_is_program(module)) {
        mt_wgsl_use_known_names(message);
    }
    module->error_offset = module->tokens[token].offset;
    module->status = mt_wgsl_raise(module, MOTE_ERROR_SHADER, module->error_offset, message);
}

void mt_wgsl_past_limit(mt_wgsl *module, uint32_t token, const char *what, uint32_t limit) {
    if (module->status == MOTE_OK) {
        char message[160];
        snprintf(message, sizeof message, "%s is past the limit of %u.", what, limit);
        module->status =
            mt_wgsl_raise(module, MOTE_ERROR_LIMIT, module->tokens[token].offset, message);
    }
}

mote_status mt_wgsl_fail_at(const mt_wgsl *module, uint32_t line, uint32_t column,
                            const char *message) {
    size_t index = module->part_count - 1;
    if (line == 0) {
        // The last part is the user's own, as a rule.
        return mote_fail(MOTE_ERROR_SHADER, "%s: %s", module->parts[index].name, message);
    }
    for (const mt_declaration *at = module->directives; at; at = at->next) {
        if (--line == 0) {
            return mt_wgsl_raise(module, MOTE_ERROR_SHADER, module->tokens[at->start].offset,
                                 message);
        }
    }
    while (module->parts[index].first_line > line) {
        index--;
    }
    const mt_source_part *part = &module->parts[index];
    const mt_position position = {part->name, line - part->first_line + 1, column};
    return fail(MOTE_ERROR_SHADER, position, message);
}
