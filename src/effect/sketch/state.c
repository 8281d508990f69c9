// Finds what a sketch carries from one moment to the next. That advances by steps, not by frames.
#include "effect/sketch/sketch.h"

#include <string.h>

bool mt_sketch_reaches(const mt_sketch_pass *pass, unsigned stages, const char *name) {
    const mote_reflection *reflection = pass->reflection;
    for (uint32_t i = 0; i < reflection->entry_count; i++) {
        const mote_wgsl_entry *entry = reflection->entries[i];
        for (uint32_t k = 0; (entry->stage & stages) && k < entry->binding_count; k++) {
            if (strcmp(reflection->bindings[entry->bindings[k]]->name, name) == 0) {
                return true;
            }
        }
    }
    return false;
}

// Storage that no compute function reaches can only be written by a draw.
static bool is_written_by_draw(const mt_sketch *sketch, const mt_sketch_pass *pass,
                               const mote_wgsl_binding *binding) {
    bool written = binding->kind == MOTE_BINDING_STORAGE && binding->access != MOTE_ACCESS_READ &&
                   mt_sketch_reaches(pass, MOTE_STAGE_FRAGMENT, binding->name);
    for (uint32_t i = 0; written && i < sketch->pass_count; i++) {
        written = !mt_sketch_reaches(&sketch->passes[i], MOTE_STAGE_COMPUTE, binding->name);
    }
    return written;
}

// The pass whose draw leaves something for a later step in this binding, or -1.
static int find_feeder(const mt_sketch *sketch, int reader, const mote_wgsl_binding *binding) {
    const mt_sketch_pass *pass = &sketch->passes[reader];
    if (binding->kind != MOTE_BINDING_TEXTURE) {
        return is_written_by_draw(sketch, pass, binding) ? reader : -1;
    }
    const int painter = mt_sketch_picture(sketch, binding->name);
    return painter >= reader || pass->desc.items > 0 ? painter : -1;
}

bool mt_sketch_runs(const mt_sketch_pass *pass, const mote_wgsl_entry *entry, bool setting_up) {
    return pass->desc.items > 0 && entry->stage == MOTE_STAGE_COMPUTE &&
           (strcmp(entry->name, "setup") == 0) == setting_up;
}

void mt_sketch_find_state(mt_sketch *sketch) {
    for (uint32_t i = 0; i < sketch->pass_count; i++) {
        const mt_sketch_pass *pass = &sketch->passes[i];
        for (uint32_t k = 0; k < pass->reflection->entry_count; k++) {
            sketch->computes |= mt_sketch_runs(pass, pass->reflection->entries[k], false);
            sketch->sets_up |= mt_sketch_runs(pass, pass->reflection->entries[k], true);
        }
        for (uint32_t k = 0; k < pass->reflection->binding_count; k++) {
            const uint32_t end = find_feeder(sketch, (int)i, pass->reflection->bindings[k]) + 1;
            sketch->stepped = end > sketch->stepped ? end : sketch->stepped;
        }
    }
}
