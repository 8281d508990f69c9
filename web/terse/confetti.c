// Confetti's effects have no file, program, source, track or ribbon. These are linked in place of
// the library's ways into that code, which would be more than half of the download.
#include "effect/programs.h"
#include "effect/tracks.h"
#include "particles/commons/commons.h"
#include "particles/draw/corners.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter)

const mote_tree_value *mote_tree_root(mote_tree tree) {
    __builtin_trap();
}

mote_status mt_program_create(mote_parts parts, bool is_child, const mt_program *parent,
                              const mote_allocator *allocator, mt_program **out) {
    __builtin_trap();
}

mote_status mt_field_program_create(const mote_field *field, const mote_allocator *allocator,
                                    mt_program **out) {
    __builtin_trap();
}

mote_status mt_runner_begin(mt_runner *runner, const mt_program *program, mt_program_stage stage,
                            const void *values, uint32_t lanes) {
    __builtin_trap();
}

void mt_runner_run(mt_runner *runner, uint32_t job, void *const *columns, size_t count) {
    __builtin_trap();
}

mote_source mote_source_from_text(const mote_text_source_desc *desc) {
    __builtin_trap();
}

mote_source mote_source_from_image(const mote_image_source_desc *desc) {
    __builtin_trap();
}

void mt_commons_free(mt_pools *pools) {
    __builtin_trap();
}

mote_status mt_commons_admit(mt_instance *instance) {
    __builtin_trap();
}

void mt_commons_dismiss(mt_instance *instance) {
    __builtin_trap();
}

void mt_commons_rewind(const mt_emitter *root) {
    __builtin_trap();
}

mote_status mt_commons_line_up(mt_instance *instance, const mt_journey *journey) {
    __builtin_trap();
}

mote_status mt_commons_begin_turn(const mt_emitter *self) {
    __builtin_trap();
}

mote_status mt_commons_before_move(const mt_emitter *self, double dt, bool moves) {
    __builtin_trap();
}

mote_status mt_commons_end_round(mt_pools *pools, mote_id pass) {
    __builtin_trap();
}

void mt_commons_fill_inputs(const mt_emitter *self, mt_program_inputs *inputs) {
    __builtin_trap();
}

mote_status mt_commons_equip(mt_runner *runner, const mt_emitter *self, mt_program_stage stage) {
    __builtin_trap();
}

void mt_list_neighbours(const mt_emitter *self, uint32_t job, void *const *columns, size_t count) {
    __builtin_trap();
}

uint32_t mt_add_ribbons(emitter_work work) {
    __builtin_trap();
}

// These are called for every effect, and would find nothing to do.

mote_status mt_effect_copy_program(mt_effect *effect, const mote_emitter_desc *desc) {
    return MOTE_OK;
}

mote_status mt_dress_programs(const mt_effect *effect, const void *values, const mote_files *files,
                              mt_recipe *const *recipes, uint32_t first, uint32_t count,
                              bool on_gpu) {
    return MOTE_OK;
}

mote_status mt_commons_load(mt_pools *pools, mt_design *design) {
    return MOTE_OK;
}

mote_status mt_animation_attach(mt_pools *pools, mt_design *design, const mt_effect *effect,
                                uint32_t first, const mt_ear *ear, const double *clock) {
    return MOTE_OK;
}

// NOLINTEND(misc-unused-parameters, readability-non-const-parameter)
