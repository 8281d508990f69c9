// The sources of an effect. A mesh or a path is made when it is read. An image or text is a part,
// whose values can change, and is made by each world or scene, which has the files to read.
#ifndef MT_EFFECT_SOURCES_H
#define MT_EFFECT_SOURCES_H

#include "effect/document.h"
#include "particles/model/pools.h"

// The keys that go with "source", in an emitter or a field.
#define MT_SOURCE_KEYS "source|sample|font|align"

typedef struct mt_file_source {
    size_t struct_size;
    mote_id effect;
    mt_source_kind kind;
    bool either; // its value decides the kind: see mt_names_image
    mote_image_sample sample;
    mote_text_align align;
    char source[MT_PATH_SIZE], font[MT_PATH_SIZE];
} mt_file_source;

// For an image or text.
const mote_param_table *mt_file_source_table(mt_source_kind kind);

// Whether a source that may be text or an image is an image.
bool mt_names_image(const char *text);

// Whether that parameter is such a source, and `text` is an image.
bool mt_is_image_value(const mote_param *param, const char *text);

// Gives the newest emitter the defaults that suit the shape in its map, before the rest is read.
mote_status mt_effect_suit_shape(mt_effect *effect, const mote_tree_value *emitter);

// Reads those of the newest emitter and its fields, after all its other parts.
mote_status mt_effect_read_sources(mt_effect *effect, const mote_tree_value *emitter);

// Replaces a caller's handle, which may be none, with one that lasts as long as the effect.
mote_status mt_effect_keep_source(const mt_effect *effect, mote_source *source);

// In an effect's values: the handle of an emitter, with an `index` of 0, or of field `index` - 1.
size_t mt_effect_source_offset(const mt_effect *effect, uint32_t emitter, uint32_t index);

// The row of that source's part, or 0 if it has none.
uint32_t mt_effect_source_row(const mt_effect *effect, uint32_t emitter, uint32_t index);

// Gives a copy of the values, with the images and text of `count` emitters made, or NULL. Free it
// once it is in pools.
void *mt_effect_load_sources(const mt_effect *effect, const void *values, uint32_t first,
                             uint32_t count, const mote_files *files,
                             const mote_allocator *allocator);
void mt_effect_free_sources(const mt_effect *effect, void *loaded, const mote_allocator *allocator);

// These change a source of a running emitter. A failure keeps the old one.
mote_status mt_set_file_source(mt_emitter *emitter, uint32_t index, const mt_file_source *values,
                               const mote_files *files);
mote_status mt_set_source_slot(mt_emitter *emitter, const mt_slot *slot, mote_value value);
mote_status mt_set_named_source(mt_instance *instance, const char *name, mote_source source);

#endif
