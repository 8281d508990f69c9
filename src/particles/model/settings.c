// The parameter tables of emitters and triggers, and the checks that a table cannot express.
#include "recipe.h"

#define FAR 1e9
#define BRIGHTEST 100 // as linear light, a little more would overflow a half float
#define EMITTER(member, type) #member, MOTE_PARAM_##type, offsetof(mote_emitter_settings, member)
#define TRIGGER(member, type) #member, MOTE_PARAM_##type, offsetof(mote_trigger, member)

static const mote_param emitter_params[] = {
    {EMITTER(capacity, UINT), "0", 0, 1 << 30,
     .help = "The most particles alive at once; 0 makes room for all"},
    {EMITTER(seed, UINT), .help = "Picks the random numbers"},
    {EMITTER(rate, DOUBLE), "100", 0, FAR, "1/s", "Births a second", true},
    {EMITTER(distance_rate, FLOAT), "0", 0, FAR, "1/unit", "Births for each unit that it travels",
     true},
    {EMITTER(bursts, LIST), NULL, 0, FAR,
     .help = "Time, count, interval and times (0 is for ever) of each burst", .live = true,
     .width = 4, .capacity = MOTE_EMITTER_MAX_BURSTS},
    {EMITTER(prewarm, FLOAT), "0", 0, 120, "s", "How long it has run when it starts"},
    {EMITTER(start, FLOAT), "0", 0, FAR, "s", "When its births begin; bursts count from here",
     true},
    {EMITTER(duration, FLOAT), "0", 0, FAR, "s", "How long its births go on; 0 is for ever", true},

    {EMITTER(space, CHOICE), "world", .help = "Whether particles stay behind, or move with it",
     .choices = "world|local"},
    {EMITTER(position, FLOAT), NULL, -FAR, FAR, .help = "Where it is", .live = true, .width = 3},
    {EMITTER(orientation, FLOAT), NULL, -1e6, 1e6, "radians", "Turns about x, then y, then z", true,
     .width = 3},
    {EMITTER(scale, FLOAT), "1", 0, FAR, .help = "Multiplies its shape and speed", .live = true},

    {EMITTER(shape, CHOICE), "point", .help = "Where particles are born", .live = true,
     .choices = "point|line|box|disc|sphere|cone|image|text|mesh|path"},
    {EMITTER(extent, FLOAT), "1", -FAR, FAR,
     .help = "The size of a box, the run of a line, or the room for an image or text", .live = true,
     .width = 3, .flat = true},
    {EMITTER(radius, FLOAT), "1", 0, FAR, .help = "Of a disc, sphere or cone", .live = true},
    {EMITTER(height, FLOAT), "1", 0, FAR, .help = "Of a cone", .live = true},
    {EMITTER(depth, FLOAT), "0", 0, FAR, .help = "The thickness of an image or text", .live = true},
    {EMITTER(hollow, BOOL), .help = "Use only the shape's surface or rim", .live = true},
    {EMITTER(planar, BOOL), .help = "Keep births and motion in its xy plane, for 2D"},

    {EMITTER(direction, FLOAT), "0,1,0", .help = "The way that particles set out", .live = true,
     .width = 3},
    {EMITTER(outward, BOOL), .help = "Set out away from the emitter instead", .live = true},
    {EMITTER(spread, FLOAT), "0", 0, 3.1416, "radians", "The greatest angle from that way", true},
    {EMITTER(speed, FLOAT), "1", 0, FAR, "units/s", "The least and greatest speed at birth", true,
     .width = 2},
    {EMITTER(inherit_velocity, FLOAT), "0", -100, 100,
     .help = "The part of the emitter's or the parent's velocity to add", .live = true},
    {EMITTER(gravity, FLOAT), .unit = "units/s²", .help = "A constant acceleration", .live = true,
     .width = 3},

    {EMITTER(life, FLOAT), "2", 0, FAR, "s", "The shortest and longest life", true, .width = 2},
    {EMITTER(size, FLOAT), "0.1", 0, FAR, "units", "The least and greatest width", true,
     .width = 2},
    {EMITTER(size_y, FLOAT), "0", 0, FAR, "units",
     "The least and greatest height; 0 keeps the shape", true, .width = 2},
    {EMITTER(rotation, FLOAT), "0", -1e6, 1e6, "radians", "The least and greatest angle at birth",
     true, .width = 2},
    {EMITTER(spin, FLOAT), "0", -1e6, 1e6, "radians/s", "The least and greatest spin", true,
     .width = 2},
    {EMITTER(colors, COLORS), "white", .help = "Each particle takes a colour along these",
     .live = true, .capacity = MOTE_EMITTER_MAX_COLORS},
    {EMITTER(distinct_colors, BOOL), .help = "Take one of the colours, never a blend",
     .live = true},
    {EMITTER(size_ramp, LIST), NULL, 0, FAR,
     .help = "The part of the life, and the factor of the size, at each stop", .live = true,
     .width = 2, .capacity = MOTE_EMITTER_MAX_STOPS, .sorted = true},
    {EMITTER(size_y_ramp, LIST), NULL, 0, FAR, .help = "The same for the height, where it differs",
     .live = true, .width = 2, .capacity = MOTE_EMITTER_MAX_STOPS, .sorted = true},
    {EMITTER(color_ramp, LIST), NULL, 0, BRIGHTEST,
     .help = "The part of the life, and factors of red, green, blue and alpha, at each stop",
     .live = true, .width = 5, .capacity = MOTE_EMITTER_MAX_STOPS, .sorted = true},
    {EMITTER(size_by_speed, LIST), NULL, 0, FAR,
     .help = "The part of speed_range, and the factor of the size, at each stop", .live = true,
     .width = 2, .capacity = MOTE_EMITTER_MAX_STOPS, .sorted = true},
    {EMITTER(color_by_speed, LIST), NULL, 0, BRIGHTEST,
     .help = "The part of speed_range, and factors of red, green, blue and alpha, at each stop",
     .live = true, .width = 5, .capacity = MOTE_EMITTER_MAX_STOPS, .sorted = true},
    {EMITTER(speed_range, FLOAT), "0,1", 0, FAR, "units/s",
     "The speeds at which those two start and end", true, .width = 2},

    {EMITTER(trail_points, UINT), "0", 0, MOTE_EMITTER_MAX_TRAIL_POINTS,
     .help = "Past positions that each particle keeps"},
    {EMITTER(trail_time, FLOAT), "0.5", 0, FAR, "s", "How far back a trail reaches", true},

    {EMITTER(particle_radius, FLOAT), "0", 0, FAR,
     .help = "How far from colliders particles are kept", .live = true},
    {EMITTER(world_colliders, BOOL), "true",
     .help = "In a world, particles meet its colliders too"},

    {EMITTER(deposit_extent, FLOAT), "8", 0, 1e6, "units",
     "The size of the field that programs deposit into", .width = 3, .flat = true},
    {EMITTER(deposit_resolution, UINT), "0", 0, 4096,
     .help = "Cells along its longest side; 0 is 256 if planar, otherwise 48"},
    {EMITTER(deposit_diffusion, FLOAT), "0.01", 0, FAR, "units²/s", "How fast deposits spread",
     true},
    {EMITTER(deposit_decay, FLOAT), "1", 0, FAR, "1/s", "How fast deposits fade", true},
    {EMITTER(deposit_wrap, BOOL), .help = "Join the field's opposite sides", .live = true},
};

const mote_param_table *mote_emitter_table(void) {
    static const mote_param_table table = {"emitter", sizeof(mote_emitter_settings), emitter_params,
                                           MOTE_COUNT_OF(emitter_params)};
    return &table;
}

static const mote_param trigger_params[] = {
    {TRIGGER(on, CHOICE), "death", .help = "What a parent particle does to cause births",
     .live = true, .choices = "death|collision|step|event"},
    {TRIGGER(count, UINT), "1", 0, 1 << 20, .help = "Births each time; on a step, each 1/60 s",
     .live = true},
    {TRIGGER(inherit_color, BOOL), .help = "Multiply their colour by the parent's", .live = true},
};

const mote_param_table *mote_trigger_table(void) {
    static const mote_param_table table = {"trigger", sizeof(mote_trigger), trigger_params,
                                           MOTE_COUNT_OF(trigger_params)};
    return &table;
}

static mote_status check_interval(const char *name, mote_interval interval) {
    if (interval.min > interval.max) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The emitter's '%s' is %g,%g; expected the lesser number first.", name,
                         interval.min, interval.max);
    }
    return MOTE_OK;
}

// Each stop starts with its `at`.
static mote_status check_stops(const char *name, const void *stops, size_t size, uint32_t count) {
    float before = 0;
    for (uint32_t i = 0; i < count; i++) {
        const float at = *(const float *)((const char *)stops + i * size);
        if (at < before || at > 1) {
            return mote_fail(MOTE_ERROR_ARGUMENT,
                             "Stop %u of the emitter's '%s' is at %g; expected %g to 1, in order.",
                             i, name, at, before);
        }
        before = at;
    }
    return MOTE_OK;
}

#define CHECK_RAMP(ramp)                                                                           \
    check_stops(#ramp, settings->ramp.stops, sizeof *settings->ramp.stops, settings->ramp.count)

static mote_status check_lists(const mote_emitter_settings *settings) {
    MOTE_TRY(CHECK_RAMP(size_ramp));
    MOTE_TRY(CHECK_RAMP(size_y_ramp));
    MOTE_TRY(CHECK_RAMP(color_ramp));
    MOTE_TRY(CHECK_RAMP(size_by_speed));
    MOTE_TRY(CHECK_RAMP(color_by_speed));
    for (uint32_t i = 0; i < settings->bursts.count; i++) {
        const mote_burst burst = settings->bursts.items[i];
        if (burst.count != floorf(burst.count) || burst.times != floorf(burst.times) ||
            (burst.interval > 0 && burst.count > burst.interval * FAR)) {
            return mote_fail(MOTE_ERROR_ARGUMENT,
                             "Item %u of the emitter's 'bursts' is %g births every %g s, %g times; "
                             "expected whole numbers, and at most 1e9 births a second.",
                             i, burst.count, burst.interval, burst.times);
        }
    }
    return MOTE_OK;
}

mote_status mt_emitter_settings_read(mote_emitter_settings *settings,
                                     const mote_emitter_settings *given) {
    MOTE_TRY(mote_params_read(mote_emitter_table(), settings, given));
    MOTE_TRY(check_interval("speed", settings->speed));
    MOTE_TRY(check_interval("speed_range", settings->speed_range));
    MOTE_TRY(check_interval("life", settings->life));
    MOTE_TRY(check_interval("size", settings->size));
    MOTE_TRY(check_interval("size_y", settings->size_y));
    MOTE_TRY(check_interval("rotation", settings->rotation));
    MOTE_TRY(check_interval("spin", settings->spin));
    if (vec3_length(settings->direction) == 0) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The emitter's 'direction' is 0,0,0; expected a direction.");
    }
    if (settings->trail_points == 1) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The emitter's 'trail_points' is 1; expected 0, or 2 to %d.",
                         MOTE_EMITTER_MAX_TRAIL_POINTS);
    }
    return check_lists(settings);
}

static void mend_interval(mote_interval *interval) {
    if (interval->min > interval->max) {
        *interval = (mote_interval){interval->max, interval->min};
    }
}

static void mend_stops(void *stops, size_t size, uint32_t count) {
    float before = 0;
    for (uint32_t i = 0; i < count; i++) {
        float *at = (float *)((char *)stops + i * size);
        before = *at = *at < before ? before : *at > 1 ? 1 : *at;
    }
}

#define MEND_RAMP(ramp)                                                                            \
    mend_stops(settings->ramp.stops, sizeof *settings->ramp.stops, settings->ramp.count)

void mt_emitter_settings_mend(mote_emitter_settings *settings) {
    mend_interval(&settings->speed);
    mend_interval(&settings->speed_range);
    mend_interval(&settings->life);
    mend_interval(&settings->size);
    mend_interval(&settings->size_y);
    mend_interval(&settings->rotation);
    mend_interval(&settings->spin);
    settings->direction = vec3_or_up(settings->direction);
    MEND_RAMP(size_ramp);
    MEND_RAMP(size_y_ramp);
    MEND_RAMP(color_ramp);
    MEND_RAMP(size_by_speed);
    MEND_RAMP(color_by_speed);
    for (uint32_t i = 0; i < settings->bursts.count; i++) {
        mote_burst *burst = &settings->bursts.items[i];
        const double most = burst->interval > 0 ? burst->interval * FAR : FAR;
        burst->count = (float)floor(fmin(roundf(burst->count), most));
        burst->times = ceilf(burst->times);
    }
}
