// A particle program: a user's WGSL, checked and compiled for the CPU. The GPU's text is written
// from it by gpu/program_text.c. Nothing here needs a GPU.
#ifndef MT_PARTICLES_PROGRAM_H
#define MT_PARTICLES_PROGRAM_H

#include "particles/model/pointer.h"
#include "vm/vm.h"
#include "wgsl/parameters.h"
#include "wgsl/writer.h"

#include <mote/program.h>

typedef enum mt_program_stage {
    MT_SPAWN,
    MT_UPDATE_STAGE,
    MT_APPEAR,
    MT_SHADE,
    MT_PROGRAM_STAGES
} mt_program_stage;

#define MT_STAGE_BIT(stage) (1U << (stage))
#define MT_STEP_STAGES (MT_STAGE_BIT(MT_SPAWN) | MT_STAGE_BIT(MT_UPDATE_STAGE))
#define MT_DRAW_STAGES (MT_STAGE_BIT(MT_APPEAR) | MT_STAGE_BIT(MT_SHADE))

extern const char *const mt_stage_names[MT_PROGRAM_STAGES];

// The columns of `particle` and `emitter_outcome`. Those of `attributes` follow, and then those of
// `parent`: a particle's, its event and its attributes.
enum {
    MT_PORT_POSITION = 0,
    MT_PORT_VELOCITY = 3,
    MT_PORT_COLOR = 6,
    MT_PORT_SIZE = 10,
    MT_PORT_ROTATION,
    MT_PORT_AGE,
    MT_PORT_LIFE,
    MT_PORT_ID,
    MT_PORT_HIT,
    MT_PARTICLE_PORTS,
    MT_PORT_MOMENT = MT_PARTICLE_PORTS,
    MT_PORT_KILLED,
    MT_PORT_RAISED,
    MT_PORT_EVENT,
    MT_PORT_BEFORE,
    MT_PORT_LISTS = MT_PORT_BEFORE + 3,
    MT_PORT_ATTRIBUTES = MT_PORT_LISTS + MOTE_PROGRAM_MAX_SEARCHES,
    MT_MOST_PORTS = MT_PORT_ATTRIBUTES + MT_PARTICLE_PORTS + 1 + 2 * MOTE_PROGRAM_MAX_ATTRIBUTES
};

// What a particle stores beyond its body and its tag: its own words. Word 0 is its size, as in
// mt_stored. These are the places of the rest, or 0 for what no function writes.
typedef struct mt_own_layout {
    uint32_t words; // 0 if it needs not even the size
    uint32_t color, rotation, event, attributes;
    uint32_t memory; // the last: a liquid's or a grain's. It is negative after a splash
} mt_own_layout;

#define MT_GROUP_SIZE 16

// Bytes in the name of a texture's file.
#define MT_PROGRAM_PATH_SIZE 1024

typedef struct mt_program_texture {
    const char *name;
    uint32_t binding, row; // of the module's reflection, and of its table
    uint32_t stages;       // that read it
    mote_image image;      // the program's own copy
    mote_texture given;    // or the host's texture
    mote_texture made;     // from the image, when a GPU first needs it
    mote_id made_for;      // that renderer
} mt_program_texture;

// A neighbour is read from these lines of four words. Only those that a program uses are kept.
enum {
    MT_LINE_POSITION, // and id
    MT_LINE_VELOCITY, // and age
    MT_LINE_SIZE,     // rotation and life
    MT_LINE_COLOR,
    MT_LINE_ATTRIBUTES,
    MT_MOST_NEIGHBOUR_LINES = MT_LINE_ATTRIBUTES + MOTE_PROGRAM_MAX_ATTRIBUTES / 4
};

// An emitter whose particles a program loops over.
typedef struct mt_searched {
    const char *name; // NULL for its own
    // From mt_link_programs: its index, and for each number of a neighbour's attributes, the own
    // word that holds it, or 0.
    uint32_t emitter;
    uint8_t words[MOTE_PROGRAM_MAX_ATTRIBUTES];
} mt_searched;

typedef struct mt_program {
    mote_allocator allocator;
    mt_wgsl *module;
    mote_parts parts; // the user's, as texts
    uint64_t hash;    // of all its text
    mt_uniforms uniforms;
    mt_program_texture textures[MOTE_PROGRAM_MAX_TEXTURES];
    uint32_t texture_count;

    uint32_t stages, loops; // a bit for each that it declares, and for each that has a loop
    mt_vm_code *codes[MT_SHADE];
    const mote_wgsl_type *attributes; // NULL if it has none
    uint32_t attribute_words;
    const mote_wgsl_type *parent_attributes;
    bool reads_parent;
    mt_own_layout own;
    bool sizes;        // spawn or update writes them
    bool sets_lives;   // so that nobody knows how long its particles last
    bool ends_lives;   // in update, before their time
    bool roams;        // nobody knows where its particles are, or how large
    size_t input_size; // the bytes of mt_program_inputs that it reads
    bool reads_pointer;

    bool deposits;
    uint32_t samples; // a bit for each stage that calls `deposited`
    mt_searched searches[MOTE_PROGRAM_MAX_SEARCHES];
    uint32_t search_count;
    uint32_t neighbour_lines;                   // a bit for each
    const mote_wgsl_type *neighbour_attributes; // NULL if it reads none

    // Programs that draw are joined into one shader for each group. Those count from 1.
    uint32_t group, member;
    uint32_t drawn_bindings; // the textures that drawing binds, or the samplers if they are more

    // The VM's memory: what it works out once, and then some for each job.
    char *memory;
    size_t shared_size, scratch_size;
    uint32_t job_count;
} mt_program;

typedef struct mt_search_inputs {
    uint32_t first;  // the line at which its particles start
    uint32_t stride; // on the GPU, from one line of a particle to its next; 0 if it finds nothing
    uint32_t lines;  // as neighbour_lines
    uint32_t is_own;
} mt_search_inputs;

// Laid out as names.wgsl and program.wgsl read it.
typedef struct mt_program_inputs {
    float time, dt; // at the start of the step, on the emitter's clock
    uint32_t key, step;
    mote_interval size, rotation, parent_size, parent_rotation;
    uint32_t values; // on the GPU: lines from here to its uniforms
    uint32_t group, member, loop_code;
    mt_pointer pointer;
    float to_world[16], from_world[16];
    mote_color tint;
    uint32_t seed, padding[3];
    float to_cells[16];
    uint32_t cells[3], first_cell;
    float per_volume; // of a cell; 0 while the field is blank
    uint32_t wraps, more_padding[2];
    mt_search_inputs searches[MOTE_PROGRAM_MAX_SEARCHES];
} mt_program_inputs;

static inline bool mt_has_stage(const mt_program *program, mt_program_stage stage) {
    return program && (program->stages & MT_STAGE_BIT(stage));
}

// MT_VM_READS and MT_VM_WRITES, of any of `count` columns.
uint32_t mt_port_uses(const mt_program *program, mt_program_stage stage, uint32_t first,
                      uint32_t count);

static inline bool mt_writes(const mt_program *program, mt_program_stage stage, uint32_t first,
                             uint32_t count) {
    return mt_port_uses(program, stage, first, count) & MT_VM_WRITES;
}

// On the GPU, a loop is known by this plus its token.
static inline uint32_t mt_loop_code(const mt_program *program) {
    return ((uint32_t)(program->hash >> 32) % 1023 + 1) << 22;
}

// Whether its births need more than a plain emitter's.
static inline bool mt_dresses_births(const mt_program *program) {
    return program && (mt_has_stage(program, MT_SPAWN) || program->own.words > 0);
}

// Whether it needs anything of particles/commons.
static inline bool mt_uses_commons(const mt_program *program) {
    return program && (program->deposits || program->samples || program->search_count > 0);
}

static inline bool mt_program_draws(const mt_program *program) {
    return program && (program->stages & MT_DRAW_STAGES);
}

// compile.c

// `parent` is the program of its emitter's parent, if that has one. On failure `*out` is NULL.
mote_status mt_program_create(mote_parts parts, bool is_child, const mt_program *parent,
                              const mote_allocator *allocator, mt_program **out);

// That of a custom field, whose `update` gives the acceleration in the columns after the position
// and the velocity. Its one binding is the time.
mote_status mt_field_program_create(const mote_field *field, const mote_allocator *allocator,
                                    mt_program **out);

void mt_program_destroy(mt_program *program);

// copier.c

// The way from a variable to one of its scalars.
typedef struct mt_path {
    const struct mt_path *outer;
    const char *name; // NULL for an index
    uint32_t index;
} mt_path;

// Writes WGSL that copies the scalars of some attributes to or from words.
typedef struct mt_copier {
    mt_writer *out;
    const char *prefix;
    const char *word; // the start of a call that a word's number and `end` complete
    const char *end;
    bool stores;
    const uint8_t *uses; // NULL for all of them
    uint32_t first_word, count;
} mt_copier;

void mt_copy_scalar(mt_copier *self, mote_scalar scalar, const mt_path *at);
void mt_copy_value(mt_copier *self, const mote_wgsl_type *type, const mt_path *at);

// custom_field.c

#define MT_FIELD_SIGNATURE "(position: vec3f, velocity: vec3f, time: f32) -> vec3f"

// Fail unless it has WGSL and a name for it; and with what its signature must be.
mote_status mt_check_custom_field(const mote_field *field);
mote_status mt_refuse_field_signature(const mote_field *field);

mote_status mt_compile_field(mt_program *program, const mote_field *field);

// misuse.c

// Fails the module where it assigns to, or points at, a name that can only be read.
void mt_check_read_only(const mt_program *program);

// Fails if a child waits for events that its parent never raises. `parent` is the program of that,
// or NULL, and `fields` are its fields.
mote_status mt_check_trigger(const mote_trigger *trigger, const mt_program *parent,
                             const mote_field *fields, size_t field_count);

// searches.c. `own` is the user's text alone, whose declarations have been read.

// Lists the emitters that it searches, by names that last as long as `own`; or fails that.
void mt_find_searches(mt_program *program, mt_wgsl *own);

// Writes what neighbours.wgsl needs. It copies no attributes until their type is known.
void mt_write_searches(mt_writer *out, const mt_program *program, const mt_wgsl *own,
                       const mote_wgsl_type *attributes);

// The type of `near.attributes` in the joined program, or NULL if it reads none.
const mote_wgsl_type *mt_neighbour_attributes(const mt_program *program);

// Finds what it reads of its neighbours, once its bodies are checked.
void mt_note_neighbour_lines(mt_program *program);

// Gives the token of the next `x` in a `near.attributes.x` after the node `*after`; or 0.
uint32_t mt_next_neighbour_attribute(const mt_program *program, uint32_t *after);

// text.c

// What the user's text declares by that name; or NULL.
struct mt_declaration *mt_declared(const mt_wgsl *module, const char *text);

// The first token at which the user's text uses a name that it does not declare; or 0.
uint32_t mt_wants(const mt_wgsl *own, const char *name);

// Fails the module if it gives `vec3f` or the like another meaning, which would move the columns.
void mt_check_type_names(mt_wgsl *module);

// Joins a user's parts with all that they need, and parses that into the program's `module`.
mote_status mt_program_parse(mt_program *program, mote_parts parts, bool is_child,
                             const mt_program *parent);

// The declaration of one of the names that Mote gives a program; NULL if the user has taken it.
struct mt_declaration *mt_given_name(const mt_program *program, const char *name);

// values.c. `values` is a block of the program's uniforms. A failure changes nothing.

// Whether it has a uniform or a texture of that name, and which row of its table that is.
bool mt_program_find(const mt_program *program, const char *name, uint32_t *row);

mote_status mt_program_set_value(const mt_program *program, void *values, uint32_t row,
                                 mote_value value);

// From that parameter's field.
mote_status mt_program_take_value(const mt_program *program, void *values, uint32_t row,
                                  const void *field);

// NULL if that row is a uniform.
mt_program_texture *mt_program_texture_at(mt_program *program, uint32_t row);

// With a NULL `image`, it borrows `texture`.
mote_status mt_program_set_texture(mt_program *program, mt_program_texture *which,
                                   const mote_image *image, mote_texture texture);

// Finds the row of a caller's parameter; and sets it if it is a texture. `program` may be NULL.
mote_status mt_program_accept(mt_program *program, const mote_program_param *param, uint32_t *row,
                              bool *is_texture);

// Fails if one of those stages reads a texture that it has not been given.
mote_status mt_program_check_textures(const mt_program *program, uint32_t stages, bool on_cpu);

// Fails with the place of a loop that was cut off.
mote_status mt_program_name_loop(const mt_program *program, uint32_t token);

// runner.c

// The most jobs that run one program at a time.
#define MT_MOST_PROGRAM_JOBS 32

// Gives it the memory to run on the CPU.
mote_status mt_program_need_memory(mt_program *program, uint32_t job_count);

// One function, ready to run. It must stay where it is.
typedef struct mt_runner {
    const mt_program *program;
    mt_program_stage stage;
    const uint8_t *uses;
    uint32_t lanes;
    mt_program_inputs inputs;
    mt_vm_buffer cells, found; // for deposits.wgsl and neighbours.wgsl
    mt_vm_sums sums;
    mt_vm_binding bindings[2 + MOTE_PROGRAM_MAX_BINDINGS];
    uint32_t cut[MT_MOST_PROGRAM_JOBS]; // a loop, for each job
} mt_runner;

// The greatest radius of each of its searches. The runner needs only its `inputs`.
void mt_runner_find_radii(mt_runner *runner, const mt_program *program, const void *values,
                          float radii[MOTE_PROGRAM_MAX_SEARCHES]);

// Its `inputs` have been filled, and so has whatever it needs of the commons.
mote_status mt_runner_begin(mt_runner *runner, const mt_program *program, mt_program_stage stage,
                            const void *values, uint32_t lanes);

// Columns that may hold anything, for those of a job's ports that are not stored.
float *mt_runner_spare(const mt_runner *runner, uint32_t job, uint32_t port);

void mt_runner_run(mt_runner *runner, uint32_t job, void *const *columns, size_t count);

// Fails if a loop was cut off.
mote_status mt_runner_end(const mt_runner *runner);

#endif
