// Writes a graph's operations as C statements. Value N is the local vN: a `floats`, or a uint32_t
// if it is a uniform integer or mask, so that the C compiler sees ordinary branches and counters.
#include "writer.h"

#include <stdarg.h>

typedef struct body {
    const mt_writer *w;
    const mt_graph *g;
    bool *is_word, *outlives; // its region
    int depth;
} body;

static const char *const op_names[MT_OP_LOAD] = {
#define NAME(name, operands) #name,
    MT_ARITHMETIC_OPS(NAME) MT_LONG_OPS(NAME) MT_EXACT_OPS(NAME)};

static const uint8_t operand_counts[MT_OP_LOAD] = {
#define COUNT(name, operands) operands,
    MT_ARITHMETIC_OPS(COUNT) MT_LONG_OPS(COUNT) MT_EXACT_OPS(COUNT)};

// In a form, a digit after '$' is that operand as a word, and after '@' as a vector.
static const char *const word_forms[MT_OP_REPORT] = {
    [MT_OP_copy] = "$0",
    [MT_OP_and] = "$0 & $1",
    [MT_OP_or] = "$0 | $1",
    [MT_OP_xor] = "$0 ^ $1",
    [MT_OP_and_not] = "$0 & ~$1",
    [MT_OP_select] = "($0 & $1) | (~$0 & $2)",
    [MT_OP_less] = "mask_of(float_of($0) < float_of($1))",
    [MT_OP_less_equal] = "mask_of(float_of($0) <= float_of($1))",
    [MT_OP_equal] = "mask_of(float_of($0) == float_of($1))",
    [MT_OP_whole_add] = "$0 + $1",
    [MT_OP_whole_subtract] = "$0 - $1",
    [MT_OP_whole_multiply] = "$0 * $1",
    [MT_OP_whole_equal] = "mask_of($0 == $1)",
    [MT_OP_signed_less] = "mask_of(is_below($0 ^ 1U << 31, $1 ^ 1U << 31))",
    [MT_OP_unsigned_less] = "mask_of(is_below($0, $1))",
    [MT_OP_shift_all_left] = "$0 << ($1 & 31)",
    [MT_OP_shift_all_right] = "$0 >> ($1 & 31)",
    [MT_OP_LOAD] = "buffer_word(#->buffer, (uint64_t)$0 + $1)",
    [MT_OP_MEASURE] = "measure_binding(#, (mt_measure)$0)",
    [MT_OP_CARRIED] = "$0",
};

static void write_value(const body *b, mt_value value, bool as_word) {
    const mt_op *op = &b->g->ops[value];
    FILE *out = b->w->out;
    const bool converts = as_word != b->is_word[value];
    fputs(!converts ? "" : as_word ? "first_word(" : "all_bits(", out);
    if (op->code == MT_OP_CONSTANT) {
        fprintf(out, "0x%xU", op->number);
    } else if (op->code == MT_OP_INPUT) {
        fprintf(out, b->is_word[value] ? "%s" : "(floats)%s", b->w->columns[op->number].text);
    } else {
        fprintf(out, "v%u", value);
    }
    fputs(converts ? ")" : "", out);
}

// '#' is the operation's binding.
static void write_form(const body *b, const mt_op *op, const char *form) {
    for (; *form; form++) {
        if (*form == '$' || *form == '@') {
            write_value(b, op->in[form[1] - '0'], *form == '$');
            form++;
        } else if (*form == '#') {
            fputs(b->w->module->reflection.bindings[op->number]->name, b->w->out);
        } else {
            fputc(*form, b->w->out);
        }
    }
}

static void begin_line(const body *b, const char *format, ...) MOTE_PRINTF(2);
static void begin_line(const body *b, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(b->w->out, "%*s", b->depth * 4, "");
    vfprintf(b->w->out, format, arguments);
    va_end(arguments);
}

static void write_result(const body *b, const mt_op *op, bool is_word) {
    FILE *out = b->w->out;
    if (is_word && word_forms[op->code]) {
        write_form(b, op, word_forms[op->code]);
    } else if (op->code == MT_OP_TABLE) {
        fprintf(out, "op_table(table + %u, ", op->number);
        write_form(b, op, "@0, $1)");
    } else if (op->code >= MT_OP_LOAD) {
        write_form(b, op,
                   op->code == MT_OP_LOAD    ? "op_load(#->buffer, @0, $1)"
                   : op->code == MT_OP_TEXEL ? "op_texel(&#->texture, @0, $1)"
                                             : "@0");
    } else if (op->code == MT_OP_select && b->is_word[op->in[0]]) {
        write_form(b, op, "$0 ? @1 : @2");
    } else {
        fprintf(out, "op_%s(", op_names[op->code]);
        write_form(b, op,
                   (const char *[]){"@0)", "@0, @1)", "@0, @1, @2)"}[operand_counts[op->code] - 1]);
    }
}

static void write_test(const body *b, mt_value test) {
    write_form(b, &(mt_op){.in = {test}}, b->is_word[test] ? "$0" : "lane_bits((ints)@0)");
}

static void end_region(body *b, mt_value region) {
    const mt_op *ops = b->g->ops;
    if (ops[region].code == MT_OP_LOOP) {
        begin_line(b, "if (!");
        write_test(b, ops[region].in[1]);
        fputs(") break;\n", b->w->out);
        for (mt_value i = region - 1; ops[i].code == MT_OP_CARRIED; i--) {
            if (ops[i].uses && ops[i].in[1] != i) {
                begin_line(b, "v%u = ", i);
                write_form(b, &ops[i], b->is_word[i] ? "$1;\n" : "@1;\n");
            }
        }
    }
    b->depth--;
    begin_line(b, "}\n");
}

static void write_op(body *b, mt_value value) {
    const mt_op *op = &b->g->ops[value];
    const char *type = b->is_word[value] ? "uint32_t " : "floats ";
    if (op->code == MT_OP_SKIP || op->code == MT_OP_LOOP) {
        begin_line(b, "if (");
        write_test(b, op->in[0]);
        fputs(op->code == MT_OP_LOOP ? ") for (;;) {\n" : ") {\n", b->w->out);
        b->depth++;
    } else if (op->code == MT_OP_OUTPUT) {
        const mt_column *column = &b->w->columns[op->number];
        begin_line(b, "%s = (%s)", column->text, mt_lanes_type(column->scalar));
        write_form(b, op, "@0;\n");
    } else if (op->code != MT_OP_CONSTANT && op->code != MT_OP_INPUT) {
        begin_line(b, "%sv%u = ", b->outlives[value] ? "" : type, value);
        write_result(b, op, b->is_word[value]);
        fputs(";\n", b->w->out);
    }
}

static void survey(body *b, mt_value value) {
    const mt_op *ops = b->g->ops, *op = &ops[value];
    const mt_value loop = op->code == MT_OP_CARRIED ? op->in[2]
                          : op->code == MT_OP_LOOP  ? value
                                                    : 0;
    bool is_word = op->rate < MT_VARYING &&
                   (word_forms[op->code] || op->code == MT_OP_CONSTANT || op->code == MT_OP_INPUT);
    for (int i = 0; i < (loop ? 2 : 3); i++) {
        const mt_value region = ops[op->in[i]].region,
                       at = loop && i == 1 ? ops[loop].number : value;
        b->outlives[op->in[i]] |= region && at > ops[region].number;
        is_word &= op->code >= MT_OP_LOAD || b->is_word[op->in[i]];
    }
    b->is_word[value] = is_word;
}

void mt_write_body(const mt_writer *w, mt_graph *g) {
    body b = {w, g, mt_graph_take(g, g->op_count), mt_graph_take(g, g->op_count), 1};
    if (!b.is_word || !b.outlives) {
        return;
    }
    bool has_table = false;
    for (mt_value i = 0; i < g->op_count; i++) {
        if (g->ops[i].uses && g->ops[i].code < MT_OP_REPORT) {
            survey(&b, i);
            has_table |= g->ops[i].code == MT_OP_TABLE;
        }
    }
    if (has_table) {
        begin_line(&b, "static const uint32_t table[] = {");
        for (size_t i = 0; i < g->table_size; i++) {
            fprintf(w->out, "0x%x,", g->table[i]);
        }
        fputs("};\n", w->out);
    }
    for (mt_value i = 0; i < g->op_count; i++) {
        if (b.outlives[i]) {
            begin_line(&b, "%s v%u = {0};\n", b.is_word[i] ? "uint32_t" : "floats", i);
        }
    }
    for (int pass = 0; pass < 2; pass++) { // what is shared comes before every region
        for (mt_value i = 0; i < g->op_count; i++) {
            const mt_op *op = &g->ops[i];
            if (pass == 1 && op->code == MT_OP_END && g->ops[op->number].uses) {
                end_region(&b, op->number);
            } else if (op->uses && (op->rate > MT_SHARED) == pass) {
                write_op(&b, i);
            }
        }
    }
}
