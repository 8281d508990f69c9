// An effect as a typed document, which never changes once it is made. It needs no GPU.
//
// Its values are one block of structs, its parts: the stage, and then each layer's. A layer of
// emitters has each one's settings, trigger, look, fields and colliders, depth first. Each part is
// a group of its parameter table, so a scene's values are a copy of that block.
#ifndef MT_EFFECT_DOCUMENT_H
#define MT_EFFECT_DOCUMENT_H

#include "effect/layer.h"
#include "params/palette.h"

#include <mote/effect.h>
#include <mote/particle_system.h>
#include <mote/post.h>

// What leaves room for the longest parameter's name after it.
#define MT_EMITTER_NAME_LENGTH 32

// Beside each is the struct that a slot's value is set into.
typedef enum mt_part_kind {
    MT_PART_STAGE,    // mt_stage
    MT_PART_SETTINGS, // mote_emitter_settings
    MT_PART_TRIGGER,  // mote_trigger
    MT_PART_LOOK,     // mote_look
    MT_PART_IMAGE,    // char[MT_PATH_SIZE]
    MT_PART_FIELD,    // mote_field
    MT_PART_COLLIDER, // mote_collider
    MT_PART_SOURCE,   // mt_file_source
    MT_PART_PROGRAM,  // that of its program's table
    MT_PART_CAMERA,   // mt_camera
    MT_PART_POST,     // mote_post_settings
    MT_PART_LAYER,    // mt_layer_settings
    MT_PART_CONTENT,  // mt_footage, mt_title, or the values of a layer's scene or passes
    MT_PART_EXPOSURE  // mt_exposure
} mt_part_kind;

static inline bool mt_is_of_emitter(mt_part_kind kind) {
    return kind >= MT_PART_SETTINGS && kind <= MT_PART_PROGRAM;
}

// What only a scene uses.
#define MT_SIMULATION_AUTO (MOTE_SIMULATION_CPU + 1)

typedef struct mt_stage {
    size_t struct_size;
    uint32_t simulation; // a mote_simulation, or MT_SIMULATION_AUTO
    mote_color background;
} mt_stage;

typedef struct mt_camera {
    size_t struct_size;
    mote_orbit_camera orbit;
    float turn_speed;
    mote_vec3 position;
    bool aimed; // from `position`, and not by its yaw, pitch and distance
} mt_camera;

// What goes with the whole picture.
typedef struct mt_exposure {
    size_t struct_size;
    float shutter;
    uint32_t shutter_samples;
    double audio_start, audio_trim;
    char audio[MT_PATH_SIZE];
    mt_palette palette;
} mt_exposure;

// A look and its image lie together, as a file has them.
typedef struct mt_file_look {
    size_t struct_size;
    mote_look look;
    char image[MT_PATH_SIZE];
} mt_file_look;

const mote_param_table *mt_stage_table(void);
const mote_param_table *mt_camera_table(void);     // one that orbits
const mote_param_table *mt_any_camera_table(void); // with `position` as well
const mote_param_table *mt_exposure_table(bool with_palette);
const mote_param_table *mt_file_look_table(void);

mote_orbit_camera mt_camera_orbit(const mt_camera *camera);
mote_status mt_camera_check(const mt_camera *camera);

typedef struct mt_part {
    mt_part_kind kind;
    uint32_t emitter; // its number, depth first; 0 for the stage
    uint32_t index;   // among that emitter's fields, or its colliders; a field's source has 1 more
    uint32_t layer;   // how many had begun when it was added: 0 for a part of the whole effect
    size_t offset;    // of its struct in the values
} mt_part;

#define MT_NO_PARENT UINT32_MAX

typedef struct mt_effect_emitter {
    const char *name;
    uint32_t layer;
    uint32_t parent;     // its number, or MT_NO_PARENT
    uint32_t generation; // 0 with no parent
    uint32_t sibling;    // its index among its parent's children, or among the roots
    uint32_t place;      // of its description in the array of mt_effect_emitters
    uint32_t field_count, collider_count, child_count;
    uint32_t rows[MT_PART_COLLIDER + 1]; // by kind: the table's row of the first such part
    struct mt_program *program;          // NULL if it has none
    uint32_t program_row;
    // From a mote_emitter_desc; a file has none of these.
    uint32_t seed, lanes;
    mote_jobs jobs;
} mt_effect_emitter;

typedef struct mt_effect {
    mote_id id;
    mote_allocator allocator;
    void **blocks; // all the memory that it holds, but for the arrays that grow
    size_t block_count, block_capacity;
    const char *path; // "" if it has none
    const char *name, *description;
    mote_files files;
    mote_tree source; // none if it was made from C
    uint32_t seed;

    mote_param_table table; // its defaults are `values`
    char *values;
    size_t values_capacity;

    // An effect that is only a scene or passes has none of these: it is that scene, with post
    // effects. `parts` has an item for each of `rows`, and row 0 is the stage.
    mote_param *rows;
    mt_part *parts;
    mt_effect_emitter *emitters;
    size_t row_capacity, part_capacity, emitter_capacity, emitter_count, root_count;
    const mote_emitter_desc *descs;
    mt_layer *layers;
    size_t layer_count;
    uint32_t camera_row, post_row, exposure_row; // 0 for none
    struct mt_tracks *tracks;                    // NULL for none
    double duration;                             // 0 for none
    bool loops;
    bool ready;  // one of effects/, whose first emitter's parameters have no prefix
    bool unread; // it has a layer's scene or passes, in a program that links neither

    mote_scene_type type; // only in a program that links scene_type.c or a ready scene
    mote_id sketch, post_wrapper;
} mt_effect;

// NULL, with an error, if it is not alive.
mt_effect *mt_effect_find(mote_effect effect);

static inline double mt_effect_period(const mt_effect *effect) {
    return effect->loops ? effect->duration : 0;
}

bool mt_effect_has_emitters(const mt_effect *effect);

// Fails, and says why, if it is to loop and cannot with those values.
mote_status mt_effect_check_loop(const mt_effect *effect, const void *values);
double mt_turns_in_loop(const mt_effect *effect, const mt_camera *camera);

// The emitters that have no parent, as nested descriptions that the effect owns. There are none in
// an effect of passes, or of a scene that is written in C.
const mote_emitter_desc *mt_effect_emitters(const mt_effect *effect, size_t *root_count);

// The same for a changed copy of its values, into room for `emitter_count`. The roots come first.
void mt_effect_describe(const mt_effect *effect, const void *values, mote_emitter_desc *descs);

// The file to load as that emitter's `look.image`, which is then `premultiplied`; or "".
const char *mt_effect_image(const mt_effect *effect, size_t emitter);

// Those that it was made with. Any of their functions may be NULL.
const mote_files *mt_effect_files(const mt_effect *effect);

// Where the first such part of an emitter lies in the values. A root has no trigger.
size_t mt_effect_offset(const mt_effect *effect, size_t emitter, mt_part_kind kind);

// Among those values; NULL if it has none.
static inline const mote_field *mt_effect_fields(const mt_effect *effect, const char *values,
                                                 size_t emitter) {
    return effect->emitters[emitter].field_count
               ? (const void *)(values + mt_effect_offset(effect, emitter, MT_PART_FIELD))
               : NULL;
}

// The part that holds that byte of the values, and where that ends.
mt_part mt_effect_part_at(const mt_effect *effect, size_t offset);
size_t mt_effect_end_of_part(const mt_effect *effect, size_t offset);

// What no single parameter's range can say, such as that a direction has a length.
mote_status mt_part_check(mt_part_kind kind, const void *part);

// What a mote_effect_slot stands for.
typedef struct mt_slot {
    mote_id effect;
    mt_part_kind kind;
    uint32_t emitter, index; // as in mt_part; for a program, the row of its table
    bool live;
    mote_param_place place;       // its offset is within the part's struct
    size_t size;                  // of the bytes there
    const struct mt_track *track; // that it follows; or NULL
} mt_slot;

// It fails with the slot's own error, or if its effect is gone. Neither call searches by name.
mote_status mt_slot_read(mote_effect_slot slot, mt_slot *out);

// Sets the value in a struct of the slot's kind, and checks that struct. A failure changes nothing.
mote_status mt_slot_set(const mt_slot *slot, void *part, mote_value value);

// The rest is for making one.

// An empty effect. On failure it gives NULL; `id` may still need destroying.
mt_effect *mt_effect_begin(const mote_effect_desc *desc, mote_id *id);

// Zeroed memory, and formatted text, that last as long as the effect; NULL on failure.
void *mt_effect_allocate(mt_effect *effect, size_t count, size_t item_size);
const char *mt_effect_print(mt_effect *effect, const char *format, ...) MOTE_PRINTF(2);

// These add parts with their defaults, in the order of the values, which move as they grow. Fields
// and colliders go to the newest emitter. `name` may be NULL.
mote_status mt_effect_add_stage(mt_effect *effect, const mote_param_table *table);
mote_status mt_effect_add_only_layer(mt_effect *effect, mt_layer_kind kind);
mt_layer *mt_effect_begin_layer(mt_effect *effect); // the next of `layers`
mote_status mt_effect_add_emitter(mt_effect *effect, const char *name, uint32_t parent);
mote_status mt_effect_add_field(mt_effect *effect, mote_field_type type);
mote_status mt_effect_add_collider(mt_effect *effect);
mote_status mt_effect_add_part(mt_effect *effect, mt_part part, mote_param row);
void *mt_effect_newest_part(const mt_effect *effect);

// After the last part.
mote_status mt_effect_close(mt_effect *effect);

// Fills an empty effect from the emitters, camera and seed of `desc`.
mote_status mt_effect_copy_emitters(mt_effect *effect, const mote_effect_desc *desc);

#endif
