// Puts a program's text together: Mote's names, the user's parts, the library entries that they
// use, and the functions that call theirs.
#include "program.h"

#include "wgsl/library.h"
#include "wgsl/splice.h"

extern const mote_part mt_wgsl_particles_program_names, mt_wgsl_particles_program_deposits,
    mt_wgsl_particles_program_neighbours;

// random/counter, particle.wgsl and names.wgsl.
#define NAMES_PART 2

const char *const mt_stage_names[MT_PROGRAM_STAGES] = {"spawn", "update", "appear", "shade"};

mt_declaration *mt_declared(const mt_wgsl *module, const char *text) {
    const mt_name *name = mt_wgsl_lookup(module, text, strlen(text));
    return name ? name->declaration : NULL;
}

mt_declaration *mt_given_name(const mt_program *program, const char *name) {
    const mt_name *found = mt_wgsl_lookup(program->module, name, strlen(name));
    return found && !found->twin ? found->declaration : NULL;
}

// The first token at which the user's text uses a name that it does not declare; or 0.
static uint32_t first_free_use(const mt_wgsl *own, const char *text, size_t length) {
    const mt_name *name = mt_wgsl_lookup(own, text, length);
    for (size_t i = 0; name && !name->declaration && i < own->use_count; i++) {
        if (own->tokens[own->uses[i]].name == name) {
            return own->uses[i];
        }
    }
    return 0;
}

uint32_t mt_wants(const mt_wgsl *own, const char *name) {
    return first_free_use(own, name, strlen(name));
}

// A pass declares `var<uniform> time: f32` to be given the time, and so may a program.
static void drop_time_uniform(mt_wgsl *own) {
    const mt_declaration *time = mt_declared(own, "time");
    if (time && strcmp(mt_node_text(own, time->space), "uniform") == 0) {
        for (uint32_t i = time->start; i < time->end; i++) {
            memset(own->source + own->tokens[i].offset, ' ', own->tokens[i].length);
        }
        own->tokens[time->name].name->declaration = NULL;
    }
}

typedef struct part_list {
    mote_part *items;
    size_t count;
} part_list;

static void add_library_entries(mt_wgsl *own, part_list *list) {
    for (const char *line = mt_library_functions; *line; line = strchr(line, '\n') + 1) {
        bool used = false;
        for (const char *at = strchr(line, ' ') + 1; *at != '\n'; at = strchr(at, ' ') + 1) {
            const mt_name *name = mt_wgsl_lookup(own, at, strcspn(at, " "));
            used = used || (name && name->first_call && first_free_use(own, at, strcspn(at, " ")));
        }
        if (used) {
            list->items[list->count++] = MOTE_LIBRARY(mt_wgsl_copy(own, line, strcspn(line, " ")));
        }
    }
}

#define PARENT_PREFIX "EmitterParent"

// Each struct that the parent's attributes hold, once.
static void write_parent_structs(mt_writer *out, const mt_wgsl *parent) {
    for (const mt_declaration *at = parent->declarations; at; at = at->next) {
        if (at->kind == MT_STRUCT && (at->reached & MT_STAGE_BIT(MT_PROGRAM_STAGES))) {
            mt_print(out, "struct " PARENT_PREFIX "%s {", at->type->name);
            for (uint32_t i = 0; i < at->type->member_count; i++) {
                mt_print(out, " %s: ", at->type->members[i]->name);
                mt_wgsl_write_type(out, at->type->members[i]->type, PARENT_PREFIX);
                mt_print(out, ",");
            }
            mt_print(out, " }\n");
        }
    }
}

static void write_parent(mt_writer *out, const mt_program *parent) {
    const bool attributes = parent && parent->attributes;
    if (attributes) {
        write_parent_structs(out, parent->module);
    }
    mt_print(out,
             "struct EmitterParent { position: vec3f, velocity: vec3f, color: vec4f, size: f32, "
             "rotation: f32, age: f32, life: f32, id: u32, hit: bool, event: u32, %s}\n"
             "var<private> parent: EmitterParent;\n",
             attributes ? "attributes: " PARENT_PREFIX "Attributes " : "");
}

static void write_callers(mt_writer *out, const mt_wgsl *own) {
    static const struct {
        const char *head, *stream, *elapsed, *call;
    } callers[MT_PROGRAM_STAGES] = {
        {"()", "0xfffffffeu", "emitter_outcome.moment", "spawn()"},
        {"()", "emitter_inputs.step", "emitter_inputs.dt", "update(emitter_time_lived())"},
        {"()", "0xfffffffdu", "0.0", "appear()"},
        {"(uv: vec2f, drawn: vec4f) -> vec4f", "0xfffffffcu", "0.0", "return shade(uv)"}};
    for (int stage = 0; stage < MT_PROGRAM_STAGES; stage++) {
        if (!mt_declared(own, mt_stage_names[stage])) {
            continue;
        }
        mt_print(out, "fn emitter_%s%s {\nemitter_stream = %s;\nemitter_drawn = 0u;\n",
                 mt_stage_names[stage], callers[stage].head, callers[stage].stream);
        if (mt_wants(own, "time")) {
            mt_print(out, "time = emitter_inputs.time + %s;\n", callers[stage].elapsed);
        }
        mt_print(out, "%s%s%s%s;\n}\n",
                 mt_wants(own, "pointer") ? "pointer = emitter_pointer();\n" : "",
                 mt_wants(own, "instance") ? "instance = emitter_instance();\n" : "",
                 stage == MT_SHADE && mt_wants(own, "sprite") ? "sprite = drawn;\n" : "",
                 callers[stage].call);
    }
}

// Aliases are left to the type checker.
static bool names_type(const mt_wgsl *own, uint32_t field, const char *type) {
    const uint32_t node = field ? own->nodes[field].child : 0;
    const mt_declaration *named = node ? mt_node_declaration(own, node) : NULL;
    if (!node || !type || (named && named->kind == MT_ALIAS)) {
        return !node == !type;
    }
    const char *given = mt_node_text(own, node);
    return strcmp(given, type) == 0 ||
           (strlen(given) == 4 && strncmp(given, type, 4) == 0 &&
            strcmp(mt_node_text(own, own->nodes[node].child), "f32") == 0);
}

static void check_signatures(mt_wgsl *own) {
    static const struct {
        const char *parameter, *result, *whole;
    } expected[MT_PROGRAM_STAGES] = {{NULL, NULL, "()"},
                                     {"f32", NULL, "(dt: f32)"},
                                     {NULL, NULL, "()"},
                                     {"vec2f", "vec4f", "(uv: vec2f) -> vec4f"}};
    bool any = false;
    for (int stage = 0; stage < MT_PROGRAM_STAGES; stage++) {
        const mt_declaration *at = mt_declared(own, mt_stage_names[stage]);
        any = any || at;
        if (at && (at->kind != MT_FN || at->attributes || own->nodes[at->fields].next ||
                   !names_type(own, at->fields, expected[stage].parameter) ||
                   !names_type(own, at->type_node, expected[stage].result))) {
            mt_wgsl_error(own, at->name, "Mote calls '%s'. Declare it as: fn %s%s",
                          mt_stage_names[stage], mt_stage_names[stage], expected[stage].whole);
        }
    }
    if (!any && own->status == MOTE_OK) {
        own->status = mt_wgsl_fail_at(own, 0, 0,
                                      "A program declares at least one of the functions spawn, "
                                      "update, appear and shade.");
    }
}

void mt_check_type_names(mt_wgsl *module) {
    for (const mt_declaration *at = module->declarations; at; at = at->next) {
        const char *name = mt_token_text(module, at->name);
        mt_shape shape;
        if (mt_wgsl_shape(name, &shape) || strcmp(name, "array") == 0) {
            mt_wgsl_error(module, at->name, "'%s' is one of WGSL's types. Choose another name.",
                          name);
        }
    }
}

static void check_names(mt_wgsl *own, bool is_child) {
    mt_check_type_names(own);
    for (const mt_declaration *at = own->declarations; at; at = at->next) {
        const char *name = mt_token_text(own, at->name);
        if (strncmp(name, "emitter_", 8) == 0 || strncmp(name, "Emitter", 7) == 0 ||
            strcmp(name, "particle") == 0 || strcmp(name, "Particle") == 0 ||
            strcmp(name, "attributes") == 0) {
            mt_wgsl_error(own, at->name, "In a program, the name '%s' is Mote's. Choose another.",
                          name);
        } else if (at->kind == MT_OVERRIDE) {
            mt_wgsl_error(own, at->name,
                          "A program has no overrides. Make '%s' a const, or a var<uniform>.",
                          name);
        }
    }
    const mt_declaration *attributes = mt_declared(own, "Attributes");
    if (attributes ? attributes->kind != MT_STRUCT : mt_wants(own, "attributes")) {
        mt_wgsl_error(own, attributes ? attributes->name : mt_wants(own, "attributes"),
                      "A particle's `attributes` need a struct that lists them, such as: struct "
                      "Attributes { home: vec3f }");
    }
    if (!is_child && mt_wants(own, "parent")) {
        mt_wgsl_error(own, mt_wants(own, "parent"),
                      "Only the program of a child emitter has a 'parent'.");
    }
}

static bool is_of_library(const mt_source_part *part) {
    bool is = false;
    for (size_t i = 0; i < mt_library_count; i++) {
        is = is || strcmp(mt_library_parts[i]->name, part->name) == 0;
    }
    return is;
}

// A user's `floor` or `random` must not become what Mote's parts and the library's mean by that.
static void seal(mt_program *program, const mt_wgsl *own) {
    mt_wgsl *module = program->module;
    for (size_t i = 0; i + 1 < module->part_count; i++) {
        module->parts[i].sealed =
            i <= NAMES_PART || i > NAMES_PART + own->part_count || is_of_library(&module->parts[i]);
    }
    for (mt_searched *at = program->searches; at < program->searches + program->search_count;
         at++) {
        if (at->name) {
            mt_wgsl_split_name(module, at->name);
        }
    }
    for (const mt_declaration *at = own->declarations; at; at = at->next) {
        const mt_token *token = &own->tokens[at->name];
        // Types go by their names, so two structs cannot share one.
        const bool may_be_librarys = at->kind == MT_STRUCT && token->name->text[0] < 'a';
        if (token->name->declaration == at && !may_be_librarys &&
            !is_of_library(mt_wgsl_part_at(own, token->offset))) {
            mt_wgsl_split_name(module, token->name->text);
        }
    }
}

static size_t input_size_for(const mt_program *program, const mt_wgsl *own, bool has_field) {
    return program->search_count       ? sizeof(mt_program_inputs)
           : has_field                 ? offsetof(mt_program_inputs, searches)
           : mt_wants(own, "instance") ? offsetof(mt_program_inputs, to_cells)
           : mt_wants(own, "pointer")  ? offsetof(mt_program_inputs, to_world)
                                       : offsetof(mt_program_inputs, pointer);
}

// It cuts the user's source into terminated texts.
static mote_status join(mt_program *program, mt_wgsl *own, const mt_program *parent,
                        part_list *list, mt_writer *more) {
    list->items[list->count++] = mt_wgsl_particles_program_names;
    for (size_t i = 0; i < own->part_count; i++) {
        own->source[own->parts[i].end] = '\0';
        list->items[list->count++] =
            MOTE_TEXT(own->parts[i].name, own->source + own->parts[i].start);
    }
    add_library_entries(own, list);
    const bool has_field = mt_wants(own, "deposit") || mt_wants(own, "deposited");
    if (has_field) {
        list->items[list->count++] = mt_wgsl_particles_program_deposits;
    }
    if (program->search_count > 0) {
        list->items[list->count++] = mt_wgsl_particles_program_neighbours;
    }
    mt_print(more,
             mt_declared(own, "Attributes") ? "var<private> attributes: Attributes;\n" : "\n");
    program->reads_parent = mt_wants(own, "parent");
    if (program->reads_parent) {
        program->parent_attributes = parent ? parent->attributes : NULL;
        write_parent(more, parent);
    }
    write_callers(more, own);
    MOTE_TRY(own->status);
    MOTE_TRY(more->status);
    list->items[list->count++] = MOTE_TEXT("Mote's calls to the program", more->text);
    program->input_size = input_size_for(program, own, has_field);
    program->reads_pointer = mt_wants(own, "pointer");
    MOTE_TRY(mt_wgsl_load(mote_parts_of(list->items, list->count), &program->allocator,
                          &program->module));
    mt_wgsl *module = program->module;
    seal(program, own);
    mote_part *kept = mt_wgsl_take(module, own->part_count, sizeof *kept);
    for (size_t i = 0; kept && i < own->part_count; i++) {
        const mote_part *part = &list->items[1 + i];
        kept[i] = MOTE_TEXT(mt_wgsl_copy(module, part->name, strlen(part->name)),
                            mt_wgsl_copy(module, part->text, strlen(part->text)));
    }
    program->parts = mote_parts_of(kept, own->part_count);
    return mt_wgsl_parse_loaded(module);
}

// The type of a neighbour's attributes is known only once the program has been joined. So one that
// reads them is joined a second time, with the text that copies them.
static mote_status join_again(mt_program *program, mt_wgsl *own, const mt_program *parent,
                              part_list list) {
    mt_wgsl *first = program->module;
    const mote_wgsl_type *attributes = first ? mt_neighbour_attributes(program) : NULL;
    MOTE_TRY(first ? first->status : MOTE_OK);
    if (first && !attributes) {
        return MOTE_OK;
    }
    mt_writer more = {&program->allocator};
    mt_write_searches(&more, program, own, attributes);
    program->module = NULL;
    mt_wgsl_free(first);
    const mote_status status = join(program, own, parent, &list, &more);
    mote_release(&program->allocator, more.text);
    return status;
}

static mote_status join_all(mt_program *program, mt_wgsl *own, const mt_program *parent) {
    const part_list list = {
        mt_wgsl_take(own, own->part_count + mt_library_count + 4, sizeof(mote_part))};
    MOTE_TRY(list.items ? join_again(program, own, parent, list) : own->status);
    MOTE_TRY(join_again(program, own, parent, list));
    for (mt_searched *at = program->searches; at < program->searches + program->search_count;
         at++) {
        at->name = at->name ? mt_wgsl_copy(program->module, at->name, strlen(at->name)) : NULL;
    }
    return program->module->status;
}

mote_status mt_program_parse(mt_program *program, mote_parts parts, bool is_child,
                             const mt_program *parent) {
    mt_wgsl *own = NULL;
    mote_status status = mt_wgsl_load(parts, &program->allocator, &own);
    if (status == MOTE_OK && (status = mt_wgsl_read_loaded(own)) == MOTE_OK) {
        drop_time_uniform(own);
        check_signatures(own);
        check_names(own, is_child);
        mt_find_searches(program, own);
        status = join_all(program, own, parent);
    }
    mt_wgsl_free(own);
    return status;
}
