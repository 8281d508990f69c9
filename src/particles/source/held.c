// The sources that pools hold. Recipes only point to them, and so can be copied freely: those that
// nothing points to any more are looked for when one may have been let go.
#include "particles/model/field_kinds.h"
#include "particles/model/pools.h"

uint32_t mt_field_source_kinds(mote_field_type type) {
    return mt_field_kinds[type].sources;
}

static mote_status hold(mt_pools *pools, mt_source *source, mt_held_source **held) {
    for (*held = pools->sources; *held; *held = (*held)->next) {
        if ((*held)->source == source) {
            return MOTE_OK;
        }
    }
    mt_held_source *made = mote_allocate(&pools->memory.allocator, 1, sizeof *made);
    if (!made) {
        return MOTE_ERROR_MEMORY;
    }
    *made = (mt_held_source){pools->sources, source};
    const mote_status status =
        pools->renderer ? pools->simulator->place_source(pools, made) : MOTE_OK;
    if (status != MOTE_OK) {
        mote_release(&pools->memory.allocator, made);
        return status;
    }
    source->users++;
    *held = pools->sources = made;
    return MOTE_OK;
}

// `kinds` has a bit for each that will do, or none if no source is needed.
static mote_status check_kind(const mt_source *source, uint32_t kinds, const char *user) {
    if (kinds && !source) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The %s needs a 'source'.", user);
    }
    if (kinds && !(kinds >> source->kind & 1)) {
        return mt_source_refuse(source, MOTE_ERROR_ARGUMENT, "cannot be the source of the %s.",
                                user);
    }
    return MOTE_OK;
}

mote_status mt_field_check_source(const mote_field *field) {
    const mt_field_kind *kind = &mt_field_kinds[field->type];
    const mt_source *source = field->source.id ? mt_source_find(field->source) : NULL;
    return field->source.id && !source ? mote_error_status()
                                       : check_kind(source, kind->sources, kind->table.noun);
}

static mote_status take(mt_pools *pools, mote_source given, mote_source old, uint32_t kinds,
                        const char *user, mt_held_source **held) {
    mt_source *source = !given.id                     ? NULL
                        : given.id == old.id && *held ? (*held)->source
                                                      : mt_source_find(given);
    if (given.id && !source) {
        return mote_error_status();
    }
    MOTE_TRY(check_kind(source, kinds, user));
    *held = NULL;
    return source ? hold(pools, source, held) : MOTE_OK;
}

mote_status mt_hold_shape(mt_pools *pools, const mote_emitter_settings *settings, mote_source old,
                          mt_held_source **held) {
    static const char *const users[] = {"shape 'image'", "shape 'text'", "shape 'mesh'",
                                        "shape 'path'"};
    const bool needs = settings->shape >= MOTE_EMIT_IMAGE;
    const uint32_t kind = needs ? settings->shape - MOTE_EMIT_IMAGE : 0;
    return take(pools, settings->source, old, (uint32_t)needs << kind, users[kind], held);
}

mote_status mt_hold_field(mt_pools *pools, const mote_field *field, mote_source old,
                          mt_held_source **held) {
    return take(pools, field->source, old, mt_field_source_kinds(field->type),
                mote_field_table(field->type)->noun, held);
}

static void mark(mt_held_source *held) {
    if (held) {
        held->used = true;
    }
}

static void mark_recipe(const mt_recipe *recipe) {
    mark(recipe->source);
    for (uint32_t i = 0; i < recipe->field_count; i++) {
        mark(recipe->field_sources[i]);
    }
    const mt_waiting *waiting = recipe->own ? &((const mt_own *)recipe)->waiting : NULL;
    for (size_t i = 0; waiting && i < waiting->count; i++) {
        mark(waiting->calls[i].births.source);
    }
}

void mt_sweep_sources(mt_pools *pools) {
    if (!pools->sources) {
        return;
    }
    for (const mt_design *design = pools->designs; design; design = design->next) {
        for (uint32_t i = 0; i < design->count; i++) {
            mark_recipe(design->recipes[i]);
        }
    }
    for (const mt_instance *at = pools->first; at; at = at->later) {
        for (uint32_t i = 0; at->changed && i < at->design->count; i++) {
            mark_recipe(at->emitters[i].recipe);
        }
    }
    for (mt_held_source **link = &pools->sources; *link;) {
        mt_held_source *held = *link;
        if (held->used) {
            held->used = false;
            link = &held->next;
            continue;
        }
        *link = held->next;
        if (pools->renderer) {
            pools->simulator->drop_source(pools, held);
        }
        mt_source_release(held->source);
        mote_release(&pools->memory.allocator, held);
    }
}
