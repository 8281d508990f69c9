// Writes what an effect from C is made of, for save.c to fill with values.
#include "effect/format.h"
#include "effect/programs.h"

#include <stdio.h>
#include <string.h>

static mote_status refuse(const mote_emitter_desc *emitter, const char *what) {
    return mote_fail(MOTE_ERROR_UNSUPPORTED,
                     "The effect cannot be saved: emitter '%s' has %s, which a file cannot hold.",
                     emitter->name, what);
}

static mote_status add_wgsl(mote_tree tree, const mote_emitter_desc *emitter, mote_parts wgsl) {
    if (wgsl.count == 0) {
        return refuse(emitter, "a custom field in C alone");
    }
    mote_tree_open_list(tree, "wgsl");
    for (const mote_part *part = wgsl.items; part < wgsl.items + wgsl.count; part++) {
        if (part->text) {
            mote_tree_open_map(tree, NULL);
            mote_tree_add_text(tree, "code", part->text);
            mote_tree_close(tree);
        } else if (part->load == mote_load_wgsl_library) {
            mote_tree_add_text(tree, NULL, part->name);
        } else if (part->load == mote_load_wgsl_file) {
            mote_tree_add_path(tree, NULL, part->name);
        } else {
            return refuse(emitter, "WGSL with a loader of its own");
        }
    }
    return mote_tree_close(tree);
}

static mote_status add_fields(mote_tree tree, const mote_emitter_desc *emitter) {
    mote_tree_open_list(tree, "fields");
    for (size_t i = 0; i < emitter->field_count; i++) {
        const mote_field *field = &emitter->fields[i];
        MOTE_TRY(field->source.id ? refuse(emitter, "a source that was made in C") : MOTE_OK);
        const char *noun = mote_field_table(field->type)->noun;
        char type[32];
        snprintf(type, sizeof type, "%.*s", (int)strcspn(noun, " "), noun);
        mote_tree_open_map(tree, NULL);
        mote_tree_add_text(tree, "type", type);
        if (field->type == MOTE_FIELD_CUSTOM) {
            mote_tree_add_text(tree, "name", "");
            MOTE_TRY(add_wgsl(tree, emitter, field->wgsl));
        }
        mote_tree_close(tree);
    }
    return mote_tree_close(tree);
}

static mote_status add_colliders(mote_tree tree, size_t count) {
    mote_tree_open_list(tree, "colliders");
    for (size_t i = 0; i < count; i++) {
        mote_tree_open_map(tree, NULL);
        mote_tree_close(tree);
    }
    return mote_tree_close(tree);
}

static mote_status add_emitters(mote_tree tree, const char *key, const mote_emitter_desc *emitters,
                                size_t count) {
    mote_tree_open_list(tree, key);
    for (const mote_emitter_desc *emitter = emitters; emitter < emitters + count; emitter++) {
        if (emitter->look->image.id || emitter->seed) {
            return refuse(emitter, emitter->seed ? "a `seed` outside its settings" : "a texture");
        }
        MOTE_TRY(emitter->settings->source.id ? refuse(emitter, "a source that was made in C")
                                              : MOTE_OK);
        mote_tree_open_map(tree, NULL);
        mote_tree_add_text(tree, "name", emitter->name);
        MOTE_TRY(emitter->wgsl.count ? add_wgsl(tree, emitter, emitter->wgsl) : MOTE_OK);
        MOTE_TRY(emitter->field_count ? add_fields(tree, emitter) : MOTE_OK);
        MOTE_TRY(emitter->collider_count ? add_colliders(tree, emitter->collider_count) : MOTE_OK);
        if (emitter->child_count) {
            MOTE_TRY(add_emitters(tree, "children", emitter->children, emitter->child_count));
        }
        mote_tree_close(tree);
    }
    return mote_tree_close(tree);
}

static mote_status add_root(mote_tree tree, const mt_effect *effect) {
    for (const mt_effect_emitter *at = effect->emitters;
         at < effect->emitters + effect->emitter_count; at++) {
        for (uint32_t i = 0; at->program && i < at->program->texture_count; i++) {
            if (at->program->textures[i].image.pixels || at->program->textures[i].given.id) {
                return refuse(&effect->descs[at->place], "an image from C");
            }
        }
    }
    mote_tree_open_map(tree, NULL);
    mote_tree_add_number(tree, "mote", MOTE_EFFECT_VERSION);
    MOTE_TRY(add_emitters(tree, "emitters", effect->descs, effect->root_count));
    return mote_tree_close(tree);
}

mote_tree mt_effect_outline(const mt_effect *effect) {
    const mote_tree tree = mote_tree_create(&effect->allocator);
    return (mote_tree){mote_object_finish(tree.id, add_root(tree, effect))};
}
