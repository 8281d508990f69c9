// What all instances of an effect share: a recipe for each emitter.
#ifndef MT_PARTICLES_RECIPE_H
#define MT_PARTICLES_RECIPE_H

#include "births.h"
#include "forces.h"
#include "params/palette.h"
#include "particles/program/program.h"

#include <mote/emitter_view.h>

// Where a recipe's data lie in the table that is being filled for the GPU. They are written once,
// however many instances use them.
typedef struct mt_table_place {
    uint64_t table; // the number of that table
    uint32_t at;
} mt_table_place;

typedef struct mt_image_file {
    const char *path; // NULL for a texture of the host's
    uint32_t size[2]; // zeros for no image
    // If it lies at the top left of a layer of an array: that layer, and its width and height.
    uint32_t layer, side;
} mt_image_file;

// How much of the code for colliders a kernel on the GPU has. Each has all that the last has.
typedef enum mt_solver {
    MT_NO_SOLVER,
    MT_PLAIN_SOLVER, // planes, spheres, and boxes along the axes
    MT_FULL_SOLVER,
    MT_WORLD_SOLVER,
    MT_SOLVERS
} mt_solver;

typedef struct mt_recipe {
    // Recipes are listed depth first, so a family is those from `root` up to its `end`.
    uint32_t index, parent, root, end;
    uint32_t generation, sibling, child_count;
    const char *name;
    uint32_t seed, lanes;
    mote_jobs jobs;
    // It has a kernel of its own on the GPU, and if additive its own buffers and draws.
    bool large;
    bool in_world;     // and not in single pools
    bool own;          // it belongs to one instance, and is the start of an mt_own
    uint32_t capacity; // as given, or where an automatic one stops

    bool animated;            // of a root: its design's `animate` changes its family
    float longest_life;       // seconds: the most that an animation makes `life`; or 0
    double period;            // its design's, once it has opened; it is then its instance's own
    float fade;               // multiplies its look's opacity
    mt_recoloring recoloring; // by its effect's palette
    // From mt_thin: the part of its births that it gives, and that times its parent's `kept`.
    float share, kept;

    mote_emitter_settings settings;
    mote_trigger trigger;
    mote_look look;
    mt_image_file image; // its look's, in a world
    uint32_t field_count, collider_count;
    mote_field *fields;
    mote_collider *colliders;
    mt_held_source *source, *field_sources[MOTE_EMITTER_MAX_FIELDS]; // NULL where there is none
    mt_program *program;                                             // its design's; or NULL
    void *values;                                                    // of that program's uniforms
    mt_program **field_programs; // on the CPU, for the custom fields that have only WGSL; or NULL

    // Those of all its particles that store no form: the settings when it was last empty.
    mt_forms first_forms;
    bool had_heights; // some may have been born with a `size_y`

    // Worked out from those, by mt_recipe_update:
    mt_births births;
    mt_surroundings around;
    bool varies;          // a long step must be cut up to come out as short ones do
    bool sweeps;          // it has colliders or radial fields, which travel rather than jump
    bool follows;         // some field changes with its clock, or with the pointer
    uint32_t crowd_types; // a bit for each type of its fields in which particles feel each other
    mt_solver solver;     // for its own colliders
    double births_end;    // on its clock; infinite if they go on for ever

    // The simulator's and the drawer's:
    const mt_kernels *kernels;
    uint32_t shaders[MT_SOLVERS]; // from 1
    uint32_t birth_shader;        // from 1, if it has one of its own
    uint32_t most_slots;          // that the device holds
    mt_table_place births_place, around_place, look_place, values_place;
} mt_recipe;

static inline size_t mt_values_size(const mt_recipe *recipe) {
    return recipe->program ? recipe->program->uniforms.size : 0;
}

// Fields that need short steps, and a word of memory in each particle.
#define MT_STIFF_FIELDS (1U << MOTE_FIELD_LIQUID | 1U << MOTE_FIELD_COLLIDE)

static inline mt_own_layout mt_layout_of(const mt_recipe *recipe) {
    mt_own_layout own = recipe->program ? recipe->program->own : (mt_own_layout){0};
    if (recipe->crowd_types & MT_STIFF_FIELDS) {
        own.memory = own.words ? own.words : 1;
        own.words = own.memory + 1;
    }
    return own;
}

// It raises events for its children where it is churned.
static inline bool mt_splashes(const mt_recipe *recipe) {
    return recipe->child_count && recipe->crowd_types >> MOTE_FIELD_LIQUID & 1;
}

// Fails if an emitter's fields in which particles feel each other cannot work together.
mote_status mt_check_crowd_fields(const mote_field *fields, size_t count);

// The distance between its particles at rest, if they are a liquid; otherwise 0.
float mt_liquid_spacing(const mt_recipe *recipe);

// Whether nobody knows how long its particles last.
static inline bool mt_sets_lives(const mt_recipe *recipe) {
    return recipe->program && recipe->program->sets_lives;
}

// A trail that drains must know how much of its life its particle had, as after a collider's kill.
static inline bool mt_cuts_trails_short(const mt_recipe *recipe) {
    return recipe->program && recipe->program->ends_lives && recipe->settings.trail_points;
}

// The arrays of a recipe follow it in memory, from `arrays` on.
size_t mt_recipe_arrays_size(const mt_recipe *recipe);
void mt_recipe_copy(mt_recipe *to, void *arrays, const mt_recipe *from);

// The parts of a recipe that can change.
enum {
    MT_CHANGED_SETTINGS = 1 << 0,
    MT_CHANGED_TRIGGER = 1 << 1,
    MT_CHANGED_LOOK = 1 << 2,
    MT_CHANGED_FIELDS = 1 << 3,
    MT_CHANGED_COLLIDERS = 1 << 4,
    MT_CHANGED_VALUES = 1 << 5,
    MT_CHANGED_ALL = (1 << 6) - 1
};

// Works out what follows from those parts, but for its `solver`.
void mt_recipe_update(mt_recipe *recipe, unsigned what);

// For a recipe that has no particles.
void mt_recipe_take_forms(mt_recipe *recipe, mt_forms forms);

// It never goes back: a collider that was turned has yet to travel from there.
void mt_recipe_raise_solver(mt_recipe *recipe);

// Gives what mt_emitter_settings_read would refuse, though it is in range, the nearest meaning.
void mt_emitter_settings_mend(mote_emitter_settings *settings);

// Copies a caller's struct over the defaults, and checks it.
mote_status mt_emitter_settings_read(mote_emitter_settings *settings,
                                     const mote_emitter_settings *given);

static inline float mt_opacity_of(const mt_recipe *recipe, const mote_look *look) {
    return look->opacity * recipe->fade;
}

// What multiplies its particles' colours: that of water, for a surface that is left plain white.
static inline mote_color mt_plain_color(const mt_recipe *recipe, const mote_look *look) {
    const mote_emitter_settings *settings = &recipe->settings;
    const mote_color first = settings->colors.items[0];
    const bool given = settings->colors.count > 1 ||
                       (settings->colors.count && first.r + first.g + first.b != 3) ||
                       settings->color_ramp.count || settings->color_by_speed.count ||
                       recipe->trigger.inherit_color || settings->shape == MOTE_EMIT_IMAGE ||
                       mt_writes(recipe->program, MT_APPEAR, MT_PORT_COLOR, 3) ||
                       mt_layout_of(recipe).color;
    return look->surface && !given ? (mote_color){0.3f, 0.75f, 0.93f, 1} : (mote_color){1, 1, 1, 1};
}

#define MT_MOST_RIBBON_REPEATS 64

// Copies of its image for each second of a ribbon; 0 if one is stretched over it.
static inline float mt_ribbon_pace(const mote_emitter_settings *settings, const mote_look *look) {
    const float least = fmaxf(settings->trail_time / MT_MOST_RIBBON_REPEATS, 1e-6f);
    return look->ribbon_repeat > 0 ? 1 / fmaxf(look->ribbon_repeat, least) : 0;
}

// The height of a frame over its width, in an image of that size.
float mt_frame_tallness(const mote_look *look, uint32_t width, uint32_t height);

// Turns about x, then y, then z.
mote_transform mt_turned_frame(mote_vec3 turn, float scale, mote_vec3 position);

// The emitter's own frame.
mote_transform mt_emitter_frame(const mote_emitter_settings *settings);

static inline bool mt_has_rate(const mote_emitter_settings *settings) {
    return settings->rate > 0 || settings->distance_rate > 0;
}

// Seconds of the prewarm, in whole steps.
static inline uint32_t mt_prewarm_steps(const mote_emitter_settings *settings) {
    return (uint32_t)(settings->prewarm * MT_NOMINAL_RATE + 0.5f);
}

// Fills `around` for a step that takes the colliders and radial fields from one pose to another.
typedef struct mt_pose {
    mote_vec3 *centers; // of the fields
    mote_collider *colliders;
} mt_pose;

void mt_surroundings_plan(const mt_recipe *recipe, const mt_pose *from, const mt_pose *to,
                          double dt, mt_surroundings *around);

// How far an emitter's particles can get from its root's position, and how fast.
typedef struct mt_reach {
    float distance, speed;
    float seconds; // from a birth of the root to the last of what it leads to
    float follow;  // the part of an instance's speed that they can take on
} mt_reach;

struct mt_emitter;

// An emitter with all the descendants that it can have.
#define MT_MOST_IN_FAMILY                                                                          \
    (1 + MOTE_EMITTER_MAX_CHILDREN *                                                               \
             (1 + MOTE_EMITTER_MAX_CHILDREN * (1 + MOTE_EMITTER_MAX_CHILDREN)))

// The recipes of an effect, or of a particle system or an emitter.
typedef struct mt_design {
    struct mt_design *next;
    mote_id source; // the effect, for a world
    uint32_t count, instances;
    bool alone;            // one emitter and its children, whose looks are their views'
    uint32_t commons_size; // bytes of each instance; 0 unless its programs need them

    // Sets an `animated` root's family as it is at that time on its clock. It is called when the
    // root opens or begins a lap, and before each piece of a step with the time at which that ends.
    // Or NULL.
    mote_status (*animate)(struct mt_emitter *root, double clock);
    void *animation;
    double settles_at; // seconds: `animate` changes nothing later. It starts as infinity
    double period;     // seconds of its loop, which mt_check_period allows; or 0

    // In the effect's own space:
    mote_vec3 center;
    mt_reach reach;
    uint32_t *rooms; // the slots that each emitter starts with
    mt_recipe *recipes[];
} mt_design;

#endif
