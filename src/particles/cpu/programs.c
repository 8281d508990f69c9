// Runs programs on an emitter's columns, as gpu/spawn.wgsl and gpu/update.wgsl do on its slots.
#include "cpu.h"

#include "particles/commons/commons.h"

#include <string.h>

_Static_assert(MT_BLOCK == MT_VM_BLOCK, "A block is one run of the VM.");

// A stored size of 0 means the emitter's own.
#define LEAST_SIZE 1e-30f
#define LEAST_LIFE 1e-20f

uint32_t mt_job_count(const mt_recipe *recipe, uint32_t batches) {
    const uint32_t most = recipe->jobs.run ? MT_MOST_PROGRAM_JOBS : 1;
    return (recipe->program || recipe->field_programs) && batches > most ? most : batches;
}

mote_status mt_load_programs(mt_pools *pools, mt_recipe *recipe) {
    const mote_allocator *allocator = &pools->memory.allocator;
    for (uint32_t i = 0; i < recipe->field_count; i++) {
        const mote_field *field = &recipe->fields[i];
        if (field->type != MOTE_FIELD_CUSTOM || field->sample) {
            continue;
        }
        if (!recipe->field_programs) {
            recipe->field_programs = mote_allocate(allocator, recipe->field_count, sizeof(void *));
        }
        MOTE_TRY(recipe->field_programs
                     ? mt_field_program_create(field, allocator, &recipe->field_programs[i])
                     : MOTE_ERROR_MEMORY);
        MOTE_TRY(
            mt_program_need_memory(recipe->field_programs[i], mt_job_count(recipe, UINT32_MAX)));
    }
    return mt_program_need_memory(recipe->program, mt_job_count(recipe, UINT32_MAX));
}

static uint32_t word_at(const void *column, size_t index) {
    uint32_t word;
    memcpy(&word, (const char *)column + 4 * index, 4);
    return word;
}

static void set_word(void *column, size_t index, uint32_t word) {
    memcpy((char *)column + 4 * index, &word, 4);
}

// The columns of one run: the emitter's own where it has them, and spare ones otherwise.
typedef struct ports {
    mt_runner *runner;
    const mt_emitter *self;
    const mt_particle_block *block;
    float *own;     // its first particle's first own word
    mt_words words; // likewise
    union {
        void *columns[MT_MOST_PORTS];
        float *numbers[MT_MOST_PORTS];
    };
} ports;

static uint32_t uses_of(const ports *at, uint32_t first, uint32_t count) {
    uint32_t uses = 0;
    for (uint32_t port = first; port < first + count; port++) {
        uses |= at->runner->uses[port];
    }
    return uses;
}

static void point_to_own(ports *at, uint32_t port, uint32_t word, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        at->columns[port + i] = at->own + (word + i) * at->words.stride;
    }
}

static void connect(ports *at, uint32_t job, size_t first) {
    const mt_program *program = at->runner->program;
    const mt_own_layout own = program->own;
    at->own = mt_own_at(mt_living(at->self), first);
    at->words = mt_words_at(at->self->recipe, mt_living(at->self), first);
    for (uint32_t axis = 0; axis < 3; axis++) {
        at->columns[MT_PORT_POSITION + axis] = at->block->position[axis];
        at->columns[MT_PORT_VELOCITY + axis] = at->block->velocity[axis];
    }
    float *spare = mt_runner_spare(at->runner, job, 0);
    for (size_t port = MT_PORT_COLOR; port < MT_PORT_ATTRIBUTES; port++) {
        at->columns[port] = spare + port * MT_BLOCK;
    }
    at->columns[MT_PORT_AGE] = at->block->age;
    at->columns[MT_PORT_LIFE] = at->block->life;
    at->columns[MT_PORT_ID] = at->block->id;
    point_to_own(at, MT_PORT_COLOR, own.color, own.color ? 4 : 0);
    point_to_own(at, MT_PORT_SIZE, 0, program->sizes);
    point_to_own(at, MT_PORT_ROTATION, own.rotation, own.rotation > 0);
    point_to_own(at, MT_PORT_EVENT, own.event, own.event > 0);
    point_to_own(at, MT_PORT_ATTRIBUTES, own.attributes, program->attribute_words);
    for (uint32_t port = MT_PORT_KILLED; port <= MT_PORT_RAISED; port++) {
        memset(at->columns[port], 0, at->runner->uses[port] ? 4 * at->block->count : 0);
    }
}

// Works out the colours, sizes and rotations that are read but not stored; of newborn, all that are
// either.
static void fill_looks(const ports *at, bool newborn) {
    const mt_program *program = at->runner->program;
    const mt_particle_block *block = at->block;
    const bool colors = program->own.color ? newborn : uses_of(at, MT_PORT_COLOR, 4);
    const bool sizes = program->sizes ? newborn : uses_of(at, MT_PORT_SIZE, 1);
    const bool rotations = program->own.rotation ? newborn : uses_of(at, MT_PORT_ROTATION, 1);
    for (size_t i = 0; colors && i < block->count; i++) {
        const mote_color color = color_unpack(word_at(block->color, i));
        const float channels[] = {color.r, color.g, color.b, color.a};
        for (size_t channel = 0; channel < 4; channel++) {
            at->numbers[MT_PORT_COLOR + channel][i] = channels[channel];
        }
    }
    for (size_t i = 0; (sizes || rotations) && i < block->count; i++) {
        const mt_words words = mt_words_after(at->words, i);
        const mt_form form = mt_form_of(at->self, word_at(block->id, i), words);
        if (sizes) {
            at->numbers[MT_PORT_SIZE][i] = mt_own_size(form, words);
        }
        if (rotations) {
            at->numbers[MT_PORT_ROTATION][i] = form.rotation;
        }
    }
}

static void keep_sizes_above_0(const ports *at) {
    float *sizes = at->numbers[MT_PORT_SIZE];
    for (size_t i = 0; i < at->block->count; i++) {
        sizes[i] = sizes[i] > LEAST_SIZE ? sizes[i] : LEAST_SIZE;
    }
}

// The numbers of `parent`, for one birth.
static void read_parent(const mt_emitter *parent, uint32_t slot, uint32_t attribute_words,
                        void *const *columns, size_t index) {
    const mt_columns *from = mt_living(parent);
    const mt_stored it = mt_stored_at(from, slot);
    const mt_words words = mt_words_at(parent->recipe, from, slot);
    const mt_form form = mt_form_of(parent, it.id, words);
    const float *own = words.own;
    const mote_particle particle = {it.position,
                                    it.velocity,
                                    mt_own_color(parent, it.color, words),
                                    mt_own_size(form, words),
                                    mt_own_rotation(parent, form, words),
                                    it.age,
                                    it.life,
                                    it.id};
    for (size_t port = 0; port <= MT_PORT_ID; port++) {
        set_word(columns[port], index, word_at(&particle, port));
    }
    const mt_own_layout layout = own ? mt_layout_of(parent->recipe) : (mt_own_layout){0};
    set_word(columns[MT_PORT_HIT], index, from->marks[slot / 32].hit >> slot % 32 & 1);
    set_word(columns[MT_PARTICLE_PORTS], index,
             layout.event ? word_at(own, layout.event * from->stride) : 0);
    for (size_t i = 0; own && i < attribute_words; i++) {
        set_word(columns[MT_PARTICLE_PORTS + 1 + i], index,
                 word_at(own, (layout.attributes + i) * from->stride));
    }
}

static void connect_parents(ports *at, uint32_t job, const uint32_t *parents) {
    const mt_emitter *parent = mt_parent_of(at->self);
    const uint32_t first = MT_PORT_ATTRIBUTES + at->runner->program->attribute_words;
    const uint32_t attributes =
        parent->recipe->program ? parent->recipe->program->attribute_words : 0;
    for (uint32_t port = first; port <= first + MT_PARTICLE_PORTS + attributes; port++) {
        at->columns[port] = memset(mt_runner_spare(at->runner, job, port), 0, 4 * at->block->count);
    }
    for (size_t i = 0; parents && i < at->block->count; i++) {
        read_parent(parent, parents[i], attributes, at->columns + first, i);
    }
}

void mt_spawn_block(mt_runner *runner, uint32_t job, const mt_emitter *self, size_t first,
                    size_t count, const uint32_t *parents) {
    const mt_program *program = runner->program;
    const mt_particle_block block = mt_block_at(mt_living(self), first, count);
    ports at = {runner, self, &block};
    connect(&at, job, first);
    memset(at.columns[MT_PORT_EVENT], 0, 4 * count);
    for (uint32_t i = 0; i < program->attribute_words; i++) {
        memset(at.columns[MT_PORT_ATTRIBUTES + i], 0, 4 * count);
    }
    fill_looks(&at, true);
    // It sees an age of 0. What is stored is less by the part of the step before its birth.
    float *age = at.numbers[MT_PORT_AGE] = mt_runner_spare(runner, job, MT_PORT_AGE);
    for (size_t i = 0; i < count; i++) {
        at.numbers[MT_PORT_MOMENT][i] = 0 - block.age[i];
        age[i] = at.numbers[MT_PORT_HIT][i] = 0;
    }
    if (program->reads_parent) {
        connect_parents(&at, job, parents);
    }
    mt_runner_run(runner, job, at.columns, count);
    if (program->sizes) {
        keep_sizes_above_0(&at);
    }
    const bool colors = uses_of(&at, MT_PORT_COLOR, 4) & MT_VM_WRITES;
    for (size_t i = 0; i < count; i++) {
        block.age[i] += age[i];
        const bool killed = runner->uses[MT_PORT_KILLED] && word_at(at.columns[MT_PORT_KILLED], i);
        block.life[i] = !killed && block.life[i] > 0 && isfinite(block.age[i]) ? block.life[i] : 0;
        if (colors) {
            float *const *channels = at.numbers + MT_PORT_COLOR;
            set_word(block.color, i,
                     color_pack((mote_color){channels[0][i], channels[1][i], channels[2][i],
                                             channels[3][i]}));
        }
    }
}

typedef uint32_t four_words __attribute__((vector_size(16), aligned(4), may_alias));
typedef float four_numbers __attribute__((vector_size(16), aligned(4), may_alias));

// Four particles' bits of a word of marks, from a mask.
static four_words bits_of(four_words mask, size_t index) {
    return (mask & (four_words){1, 2, 4, 8}) << index % 32;
}

static uint32_t joined(four_words bits) {
    return bits[0] | bits[1] | bits[2] | bits[3];
}

// These two give a bit for each of 32 particles.

static uint32_t flags_at(const float *column, size_t first) {
    four_words bits = {0};
    for (size_t i = first; i < first + 32; i += 4) {
        bits |= bits_of((four_words)(*(const four_words *)(column + i) != 0), i);
    }
    return joined(bits);
}

static uint32_t finite_at(const mt_particle_block *block, size_t first) {
    four_words bits = {0};
    for (size_t i = first; i < first + 32 && i < block->count; i += 4) {
        const four_numbers sum = *(const four_numbers *)(block->position[0] + i) +
                                 *(const four_numbers *)(block->position[1] + i) +
                                 *(const four_numbers *)(block->position[2] + i);
        bits |= bits_of((four_words)((sum < 1e30f) & (sum > -1e30f)), i);
    }
    return joined(bits);
}

// `ages` and `lives` are spare columns that the program may have written. What had already died
// keeps its own. Gives a bit for each of 32 particles whose time is now up.
static uint32_t take_ages(const ports *at, size_t first, uint32_t alive) {
    uint32_t over = 0;
    for (; alive; alive &= alive - 1) {
        const size_t i = first + __builtin_ctz(alive);
        const float age = at->numbers[MT_PORT_AGE][i], life = at->numbers[MT_PORT_LIFE][i];
        const bool goes_on = isfinite(age) && age < life && life > 0;
        at->block->age[i] = isfinite(age) ? age : at->block->age[i];
        at->block->life[i] = goes_on ? life : at->block->life[i];
        over |= (uint32_t)!goes_on << i % 32;
    }
    return over;
}

static void end_lives(const mt_particle_block *block, size_t first, uint32_t killed) {
    block->marks[first / 32].alive &= ~killed;
    block->marks[first / 32].died |= killed;
    for (; killed; killed &= killed - 1) {
        const size_t i = first + __builtin_ctz(killed);
        const float lived = fmaxf(block->age[i], LEAST_LIFE);
        if (block->spun) {
            block->spun[i] = fmaxf(fminf(lived / block->life[i], 1), LEAST_LIFE);
        }
        block->life[i] = lived;
    }
}

void mt_update_block(mt_runner *runner, uint32_t job, const mt_emitter *self,
                     const mt_particle_block *block, size_t first, float *const before[3]) {
    ports at;
    at.runner = runner;
    at.self = self;
    at.block = block;
    connect(&at, job, first);
    fill_looks(&at, false);
    for (size_t i = 0; runner->uses[MT_PORT_HIT] && i < block->count; i++) {
        set_word(at.columns[MT_PORT_HIT], i, block->marks[i / 32].hit >> i % 32 & 1);
    }
    const bool ages = uses_of(&at, MT_PORT_AGE, 2) & MT_VM_WRITES;
    for (uint32_t port = MT_PORT_AGE; ages && port <= MT_PORT_LIFE; port++) {
        at.columns[port] =
            memcpy(mt_runner_spare(runner, job, port), at.columns[port], 4 * block->count);
    }
    if (runner->program->search_count > 0) {
        memcpy(at.numbers + MT_PORT_BEFORE, before, 3 * sizeof *before);
        mt_list_neighbours(self, job, at.columns, block->count);
    }
    mt_runner_run(runner, job, at.columns, block->count);
    if (runner->uses[MT_PORT_SIZE] & MT_VM_WRITES) {
        keep_sizes_above_0(&at);
    }
    const bool moves = uses_of(&at, MT_PORT_POSITION, 3) & MT_VM_WRITES;
    const bool kills = runner->uses[MT_PORT_KILLED], raises = runner->uses[MT_PORT_RAISED];
    for (size_t i = 0; (moves || ages || kills || raises) && i < block->count; i += 32) {
        mt_marks *marks = &block->marks[i / 32];
        const uint32_t killed = (ages ? take_ages(&at, i, marks->alive) : 0) |
                                (kills ? flags_at(at.columns[MT_PORT_KILLED], i) : 0);
        end_lives(block, i, killed & marks->alive);
        const uint32_t kept =
            (moves ? finite_at(block, i) : UINT32_MAX) & (marks->alive | marks->died);
        *marks = (mt_marks){marks->died & kept, marks->hit & kept, marks->alive & kept,
                            raises ? flags_at(at.columns[MT_PORT_RAISED], i) & kept : 0};
    }
}

void mt_keep_paint(const mt_emitter *self, const mt_particle_block *block, size_t first,
                   const uint32_t *before) {
    const mt_columns *living = mt_living(self);
    const size_t at = mt_layout_of(self->recipe).color * living->stride;
    for (size_t i = 0; at && i < block->count; i++) {
        if (word_at(block->color, i) != before[i]) {
            const mote_color color = color_unpack(word_at(block->color, i));
            float *own = mt_own_at(living, first + i) + at;
            own[0] = color.r;
            own[living->stride] = color.g;
            own[2 * living->stride] = color.b;
        }
    }
}

mote_status mt_begin_field(mt_runner *runner, const mt_program *program, double time,
                           uint32_t lanes) {
    runner->inputs.time = (float)time;
    return mt_runner_begin(runner, program, MT_UPDATE_STAGE, NULL, lanes);
}

void mt_sample_wgsl(const mote_field_block *block, void *user) {
    const mt_field_run *run = user;
    void *columns[9];
    for (uint32_t axis = 0; axis < 3; axis++) {
        columns[axis] = memcpy(mt_runner_spare(run->runner, run->job, axis), block->position[axis],
                               4 * block->count);
        columns[3 + axis] = memcpy(mt_runner_spare(run->runner, run->job, 3 + axis),
                                   block->velocity[axis], 4 * block->count);
        columns[6 + axis] = mt_runner_spare(run->runner, run->job, 6 + axis);
    }
    mt_runner_run(run->runner, run->job, columns, block->count);
    for (uint32_t axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < block->count; i++) {
            block->acceleration[axis][i] += ((const float *)columns[6 + axis])[i];
        }
    }
}
