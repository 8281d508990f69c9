// Particle emitters, in 3D with y up, in seconds and radians. See docs/particles.md.
// Nothing here needs or links a GPU; mote/emitter_gpu.h runs the same description on one.
// A call that is refused changes nothing.
#ifndef MOTE_EMITTER_H
#define MOTE_EMITTER_H

#include <mote/field.h>
#include <mote/jobs.h>

#define MOTE_EMITTER_MAX_FIELDS 16    // of one emitter
#define MOTE_EMITTER_MAX_COLLIDERS 16 // likewise
#define MOTE_EMITTER_MAX_CHILDREN 8   // likewise
#define MOTE_EMITTER_MAX_GENERATIONS 4
#define MOTE_EMITTER_MAX_STOPS 32
#define MOTE_EMITTER_MAX_BURSTS 16
#define MOTE_EMITTER_MAX_COLORS 16
#define MOTE_EMITTER_MAX_TRAIL_POINTS 64

typedef struct mote_emitter {
    mote_id id;
} mote_emitter;

// All are centred on the emitter, but for the cone, a mesh and a path.
typedef enum mote_emitter_shape {
    MOTE_EMIT_POINT,
    MOTE_EMIT_LINE,   // as long as `extent`, and along it
    MOTE_EMIT_BOX,    // of size `extent`
    MOTE_EMIT_DISC,   // of `radius`, facing y
    MOTE_EMIT_SPHERE, // of `radius`
    MOTE_EMIT_CONE,   // from its tip at the emitter to `radius` at y = `height`
    // These need a `source` of their kind, whose colour multiplies the emitter's.
    MOTE_EMIT_IMAGE, // facing z, as large as fits in the x and y of `extent`
    MOTE_EMIT_TEXT,  // likewise
    MOTE_EMIT_MESH,
    MOTE_EMIT_PATH
} mote_emitter_shape;

typedef enum mote_space {
    MOTE_SPACE_WORLD, // particles stay behind when the emitter moves
    MOTE_SPACE_LOCAL  // they move with it, and so do its gravity, fields, colliders and children
} mote_space;

// Each particle takes a value between the two, evenly.
typedef struct mote_interval {
    float min, max;
} mote_interval;

// Its time counts from the emitter's `start`. With an interval above 0 it happens `times` times, or
// for ever if that is 0.
typedef struct mote_burst {
    float time, count, interval, times;
} mote_burst;

typedef struct mote_bursts {
    uint32_t count;
    mote_burst items[MOTE_EMITTER_MAX_BURSTS];
} mote_bursts;

typedef struct mote_emitter_colors {
    uint32_t count;
    mote_color items[MOTE_EMITTER_MAX_COLORS];
} mote_emitter_colors;

// Ramps multiply a particle's own size and colour. `at` runs from 0 at birth to 1 at death, and
// never goes down. With no stops, a ramp is 1. A colour's factors may pass 1, up to 100.
typedef struct mote_size_stop {
    float at, size;
} mote_size_stop;

typedef struct mote_size_ramp {
    uint32_t count;
    mote_size_stop stops[MOTE_EMITTER_MAX_STOPS];
} mote_size_ramp;

typedef struct mote_color_stop {
    float at;
    mote_color color;
} mote_color_stop;

typedef struct mote_color_ramp {
    uint32_t count;
    mote_color_stop stops[MOTE_EMITTER_MAX_STOPS];
} mote_color_ramp;

// Start from mote_emitter_defaults(). All but `capacity`, `seed`, `prewarm`, `space`, `planar`,
// `trail_points`, `world_colliders`, `deposit_extent` and `deposit_resolution` can change while
// running. The ramps apply to live particles too; the settings of births, such as `size` and
// `spin`, leave them alone.
typedef struct mote_emitter_settings {
    size_t struct_size;
    uint32_t capacity; // 0 makes room for every birth; past any other, they are dropped and counted
    uint32_t seed;
    double rate;         // births a second
    float distance_rate; // births for each unit that it or its instance travels, evenly spaced
    mote_bursts bursts;
    float prewarm; // seconds that it has run, in steps of 1/60, when it starts
    float start; // seconds from the end of the prewarm to its first births; 0 includes the prewarm
    float duration; // seconds that they go on for, from `start`; 0 is for ever

    mote_space space;
    mote_vec3 position;
    mote_vec3 orientation; // turns about x, then y, then z
    float scale;           // of the shape and the speed

    mote_emitter_shape shape;
    mote_vec3 extent;
    float radius, height;
    mote_source source;
    float depth; // of an image or text, along z
    bool hollow; // only the rim of a disc, the faces of a box, or the side of a sphere or cone
    // For 2D: particles are born and move in its xy plane. A box is then a rectangle, a disc or a
    // sphere a circle, and a cone a triangle.
    bool planar;

    mote_vec3 direction;
    bool outward; // aim away from the emitter instead: along a mesh's normals, or a path
    float spread; // the greatest angle from that aim: pi is every way
    mote_interval speed;
    float inherit_velocity; // the part of the emitter's velocity, or the parent particle's, to add
    mote_vec3 gravity;

    mote_interval life, size, rotation, spin;
    mote_interval
        size_y; // the height, where `size` is the width; zeros keep a dot or image's shape
    mote_emitter_colors colors; // a particle takes a colour along these; with none, white
    bool distinct_colors;       // or exactly one of them
    mote_size_ramp size_ramp;
    mote_size_ramp size_y_ramp; // for the height; with no stops, `size_ramp`
    mote_color_ramp color_ramp;
    // These multiply too, with `at` running from 0 to 1 over `speed_range`.
    mote_size_ramp size_by_speed;
    mote_color_ramp color_by_speed;
    mote_interval speed_range;

    uint32_t trail_points; // past positions that each particle keeps: 0, or from 2
    float trail_time;      // the seconds that they span; after a death, the trail drains

    float particle_radius; // how far from colliders its particles are kept
    bool world_colliders;  // in a world, they meet its colliders as well as their own

    // The field that programs deposit into takes these from the first emitter that does so.
    mote_vec3 deposit_extent;    // its size, about the effect's origin
    uint32_t deposit_resolution; // cells along its longest side; 0 is 256 if planar, otherwise 48
    float deposit_diffusion;     // units² a second: the variance on each axis grows by twice this
    float deposit_decay;         // the rate at which it fades: e^-decay is left after a second
    bool deposit_wrap;           // its opposite sides are joined
} mote_emitter_settings;

MOTE_API const mote_param_table *mote_emitter_table(void);

MOTE_INLINE mote_emitter_settings mote_emitter_defaults(void) {
    mote_emitter_settings settings;
    mote_params_init(mote_emitter_table(), &settings, sizeof settings);
    return settings;
}

typedef enum mote_trigger_event {
    MOTE_ON_DEATH,
    MOTE_ON_COLLISION, // an impact: lying on a collider under gravity is not one
    MOTE_ON_STEP,      // each 1/60 s of a living particle, along its path
    MOTE_ON_EVENT      // its program called raise()
} mote_trigger_event;

// When a child emitter gives birth. Its shape is then placed where the event was, with its
// position as an offset. A child's rates, bursts, prewarm and space are not used.
typedef struct mote_trigger {
    size_t struct_size;
    mote_trigger_event on;
    uint32_t count;     // births for each event
    bool inherit_color; // multiply their colour by the one that the parent was born with
} mote_trigger;

MOTE_API const mote_param_table *mote_trigger_table(void);

MOTE_INLINE mote_trigger mote_trigger_defaults(void) {
    mote_trigger trigger;
    mote_params_init(mote_trigger_table(), &trigger, sizeof trigger);
    return trigger;
}

// Everything is copied. A pointer may be NULL for the defaults.
typedef struct mote_emitter_desc {
    size_t struct_size;
    const char *name;
    const mote_emitter_settings *settings;
    const mote_field *fields; // added in this order
    size_t field_count;
    const mote_collider *colliders;
    size_t collider_count;
    const struct mote_emitter_desc *children;
    size_t child_count;
    const mote_trigger *trigger;  // for a child
    const struct mote_look *look; // for a particle system or an effect; a view takes its own
    // Its program, and first values for that program's uniforms and textures (mote/program.h).
    mote_parts wgsl;
    const struct mote_program_param *params;
    size_t param_count;

    // Children use their parent's of these.
    uint32_t seed; // joined with the seed of each emitter's settings
    mote_jobs jobs;
    mote_allocator allocator;
    uint32_t lanes; // floats in a vector: 1, 4, 8 (AVX2) or 16 (AVX-512); 0 for the most there are
} mote_emitter_desc;
#define MOTE_EMITTER(...) MOTE_DESC(mote_emitter_desc, __VA_ARGS__)

// The most lanes that this processor has. Results have the same bits for any lanes and threads.
MOTE_API uint32_t mote_emitter_max_lanes(void);

// An emitter on the CPU. With a `capacity` it allocates once; otherwise again when it must grow.
MOTE_API mote_emitter mote_emitter_create(const mote_emitter_desc *desc);

// A child is stepped, reset, saved and destroyed with its parent, and never alone.
MOTE_API void mote_emitter_destroy(mote_emitter emitter);
MOTE_API mote_emitter mote_emitter_child(mote_emitter emitter, size_t index);

// Gives birth, moves, collides and ages. The result hardly depends on `dt`, which is from 0 to 1e9;
// for the same bits every time, keep it fixed with mote_stepper. A particle that is no longer
// finite is removed. The prewarm and the bursts at time 0 use the settings of the first step.
MOTE_API mote_status mote_emitter_step(mote_emitter emitter, double dt);

// Gives birth now. On the GPU, up to 4,096 calls wait for the next step or view's prepare.
MOTE_API mote_status mote_emitter_emit(mote_emitter emitter, uint32_t count);

// One birth of a list, in the world's space.
typedef struct mote_birth {
    mote_vec3 position, velocity;
    mote_color color; // zeros for the emitter's
    float size;       // its width; 0 for the emitter's
} mote_birth;

typedef struct mote_emit_desc {
    size_t struct_size;
    const mote_birth *births; // copied; NULL for the emitter's own place and aim
    size_t count;             // at most 16,777,216
    uint32_t each;            // particles for each birth of the list; default 1
    bool scatter;             // add the emitter's shape and speed to each position and velocity
} mote_emit_desc;
#define MOTE_EMIT(...) MOTE_DESC(mote_emit_desc, __VA_ARGS__)

// Likewise from a list, which reaches the GPU in one upload. Numbers must be finite.
MOTE_API mote_status mote_emitter_emit_with(mote_emitter emitter, const mote_emit_desc *desc);

// Removes every particle and goes back to time 0, with the settings as they are now.
MOTE_API mote_status mote_emitter_reset(mote_emitter emitter);

// The next step spreads its births along the way to a new position, unless it was a teleport.
// Setting `position` is a move too, but before the first step a teleport.
MOTE_API mote_status mote_emitter_move(mote_emitter emitter, mote_vec3 position);
MOTE_API mote_status mote_emitter_teleport(mote_emitter emitter, mote_vec3 position);

typedef enum mote_pointer_state {
    MOTE_POINTER_AWAY, // as at first; its position is ignored
    MOTE_POINTER_OVER, // over the view
    MOTE_POINTER_DOWN  // and pressed
} mote_pointer_state;

// Where the pointer is in the world, for fields and programs that follow it. It travels there
// through the next step, which gives it its velocity. All emitters of a particle system share one.
// mote_orbit_camera_unproject finds the place under a mouse.
MOTE_API mote_status mote_emitter_set_pointer(mote_emitter emitter, mote_vec3 position,
                                              mote_pointer_state state);

// Change one parameter by name, or all of them. A uniform of its program hides a setting of the
// same name.
MOTE_API mote_status mote_emitter_set(mote_emitter emitter, const char *name, mote_value value);
MOTE_API mote_status mote_emitter_set_settings(mote_emitter emitter,
                                               const mote_emitter_settings *settings);

// Sets its `source`, and its `shape` to match.
MOTE_API mote_status mote_emitter_set_source(mote_emitter emitter, mote_source source);

// Owned by the emitter, and kept up to date; NULL on failure.
MOTE_API const mote_emitter_settings *mote_emitter_get_settings(mote_emitter emitter);

// The most particles that can be alive at once: `capacity`, or where an automatic one stops
// growing. 0 on failure.
MOTE_API uint32_t mote_emitter_capacity(mote_emitter emitter);

// A field keeps its type, and a custom one its name and functions.
MOTE_API mote_status mote_emitter_set_field(mote_emitter emitter, size_t index,
                                            const mote_field *field);
MOTE_API mote_status mote_emitter_set_trigger(mote_emitter emitter, const mote_trigger *trigger);

// Through the next step, a collider moves, grows or tilts to its new pose, and hands its velocity
// on to what it meets. A teleported one is there at once.
MOTE_API mote_status mote_emitter_set_collider(mote_emitter emitter, size_t index,
                                               const mote_collider *collider);
MOTE_API mote_status mote_emitter_teleport_collider(mote_emitter emitter, size_t index,
                                                    const mote_collider *collider);

// The rest is for emitters on the CPU.

typedef struct mote_emitter_counts {
    uint64_t alive, born, dropped;
} mote_emitter_counts;

// The live particles, in no fixed order, in the emitter's space. The arrays move when it grows.
typedef struct mote_emitter_state {
    mote_emitter_counts counts;
    double time;
    const float *position[3], *velocity[3];
    const float *age, *life;
    const uint32_t *id;    // counts up from 0; in a child, a hash
    const uint32_t *color; // at birth: 8 bits each of red (the lowest), green, blue and alpha
    // `trail_points` positions a particle, in a ring: the newest is at `trail_head`, and the older
    // ones follow it. NULL without trails.
    const mote_vec3 *trails;
    uint32_t trail_head;
} mote_emitter_state;

// Owned by the emitter, and kept up to date; NULL on failure.
MOTE_API const mote_emitter_state *mote_emitter_get_state(mote_emitter emitter);

// A particle as it should be drawn: in world space, with its ramps and spin applied.
typedef struct mote_particle {
    mote_vec3 position, velocity;
    mote_color color;
    float size, rotation, age, life;
    uint32_t id;
    float size_y; // its height, before any image's shape
} mote_particle;

// Writes up to `capacity` of the living, and in `count` how many it wrote.
MOTE_API mote_status mote_emitter_read(mote_emitter emitter, mote_particle *particles,
                                       size_t capacity, size_t *count);

// A hash of the time, counts and particles, with the children's: the same on every platform.
// 0 on failure.
MOTE_API uint64_t mote_emitter_hash(mote_emitter emitter);

// Save and restore the particles, time and settings, for replays. The bytes suit any emitter made
// from the same description by the same build of Mote, and it keeps its own sources.
// The size is for now; 0 on failure.
MOTE_API size_t mote_emitter_save_size(mote_emitter emitter);
MOTE_API mote_status mote_emitter_save(mote_emitter emitter, void *bytes, size_t size);
MOTE_API mote_status mote_emitter_restore(mote_emitter emitter, const void *bytes, size_t size);

#endif
