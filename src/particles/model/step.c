// Steps instances. A family may need several rounds: for its prewarm, and for the pieces of a long
// step. All families take each round together, which is what lets the GPU do them at once.
#include "particles/commons/commons.h"
#include "particles/crowd/crowd.h"

#define LONGEST_STEP 1e9

// Steps that are longer than one of these are cut into this many pieces at most.
#define LONGEST_PIECE (1.001 / 30)
#define LONGEST_ANIMATED_PIECE (1.001 / MT_NOMINAL_RATE)
#define MOST_PIECES 64

// For liquids and grains, the end of a step is cut into this many more, and has time to settle.
#define MOST_FINE_PIECES 2048

typedef struct stretch {
    double piece; // seconds
    uint32_t left;
    double taken; // seconds of the next of those, if the end of a lap has cut it
} stretch;

// What a family has left to do of a step.
typedef struct mt_errand {
    mt_emitter *root;
    bool opens;
    uint32_t prewarm;
    uint32_t splits; // from mt_crowd_splits
    stretch unseen, coarse, seen;
    double whole; // seconds
    bool carries, travels;
    bool local; // its particles go with the instance
    mt_journey journey;
} mt_errand;

// What a family does in one round.
typedef struct turn {
    mt_piece piece;
    const mt_journey *carry;
    bool opens; // or begins a lap
    bool gives_waiting;
} turn;

// The CPU counts them instead.
static void note_emptiness(mt_emitter *self) {
    const mt_surroundings *around = &self->recipe->around;
    if (self->in_use && mt_pools_of(self)->renderer &&
        self->time > self->empty_at + around->drain) {
        self->in_use = false;
    }
}

static mote_status animate(mt_emitter *root, double dt) {
    return root->recipe->animated
               ? mt_instance_of(root)->design->animate(root, mt_clock_after(root, dt))
               : MOTE_OK;
}

static mote_status open_family(mt_emitter *root, bool *born) {
    if (root->recipe->animated) {
        MOTE_TRY(mt_make_own(root));
        MOTE_TRY(animate(root, 0));
        mt_take_poses(root);
    }
    return root->recipe->period > 0 ? MOTE_OK : mt_give_opening_births(root, born);
}

static mote_status give_births(mt_emitter *self, const turn *now, bool parent_moved, bool *born) {
    const bool root = self->recipe->generation == 0;
    MOTE_TRY(root && now->opens ? open_family(self, born) : MOTE_OK);
    MOTE_TRY(animate(self, now->piece.dt));
    MOTE_TRY(now->gives_waiting ? mt_give_waiting_births(self, true, born) : MOTE_OK);
    if (now->piece.dt == 0) {
        return MOTE_OK;
    }
    return root ? mt_give_timed_births(self, &now->piece, born)
                : mt_give_triggered_births(self, now->piece.dt, parent_moved, born);
}

static mote_status move(mt_emitter *self, const mt_piece *piece, bool moves) {
    mt_moving_parts parts;
    mt_motion motion;
    mt_motion_plan(self, piece, &parts, &motion);
    MOTE_TRY(moves ? mt_pools_of(self)->simulator->move(self, &motion) : MOTE_OK);
    return moves && piece->dt > 0 && self->recipe->crowd_types
               ? mt_join_crowds(self, &motion, piece->splits)
               : MOTE_OK;
}

mote_status mt_carry(mt_emitter *self, const mt_journey *journey) {
    self->sized |= self->in_use && journey->resize != 1;
    return self->in_use ? mt_pools_of(self)->simulator->carry(self, journey) : MOTE_OK;
}

static mote_status take_piece(mt_emitter *self, const turn *now, bool parent_moved) {
    const mt_simulator *simulator = mt_pools_of(self)->simulator;
    const double dt = now->piece.dt;
    bool born = false;
    const bool has_commons = mt_has_commons(mt_instance_of(self));
    MOTE_TRY(has_commons ? mt_commons_begin_turn(self) : MOTE_OK);
    MOTE_TRY(now->carry ? mt_carry(self, now->carry) : MOTE_OK);
    MOTE_TRY(give_births(self, now, parent_moved, &born));
    // The GPU lists its newborn when it moves them, even by nothing.
    const bool moves = dt > 0 ? self->in_use : born && mt_pools_of(self)->renderer;
    MOTE_TRY(has_commons ? mt_commons_before_move(self, dt, moves) : MOTE_OK);
    if (moves || self->recipe->own || self->recipe->settings.trail_points) {
        MOTE_TRY(move(self, &now->piece, moves));
    }
    mote_status status = MOTE_OK;
    const mt_emitter *end = mt_end_of(self);
    for (mt_emitter *child = self + 1; child < end && status == MOTE_OK; child = mt_end_of(child)) {
        status = take_piece(child, now, moves);
    }
    if (self->recipe->period > 0 && self->recipe->generation == 0) {
        mt_advance_lap(self, dt);
    }
    self->time += dt;
    self->steps += dt > 0;
    note_emptiness(self);
    simulator->end_move(self, moves);
    return status;
}

static mote_status take_prewarm_step(mt_emitter *root, bool opens, bool seen, uint32_t splits) {
    const double period = root->recipe->period;
    const double dt = period > 0 ? mt_loop_step(period) : 1.0 / MT_NOMINAL_RATE;
    const mt_piece piece = {splits ? dt / splits : dt, root->recipe->animated, .seen = seen,
                            .splits = splits};
    return take_piece(root, &(turn){piece, .opens = mt_begin_lap(root) || opens}, false);
}

// Gives the steps that a root must take as it opens. A loop takes whole laps, but at first it only
// counts its births, which needs no rounds.
static mote_status plan_opening(mt_emitter *root, uint32_t *steps, uint32_t *splits) {
    const double period = mt_instance_of(root)->design->period;
    root->stage = MT_OUTDATED; // if it fails half way
    *steps = mt_prewarm_steps(&root->recipe->settings);
    if (period == 0) {
        *splits = mt_crowd_splits(root, 0);
        *steps *= *splits ? *splits : 1;
        return MOTE_OK;
    }
    MOTE_TRY(mt_enter_loop(root));
    const double step = mt_loop_step(period);
    const uint32_t lap = (uint32_t)round(period / step);
    *steps = (uint32_t)ceil(mt_preroll_of(root) / step);
    for (uint32_t left = (lap - *steps % lap) % lap; left > 0; left--) {
        MOTE_TRY(take_prewarm_step(root, false, false, 0));
    }
    return MOTE_OK;
}

// Takes the next piece of a stretch, or as much of that as the lap has room for.
static double take_time(const mt_emitter *root, stretch *from) {
    const double period = root->recipe->period, dt = from->piece - from->taken;
    const double room = period > 0 ? period - mt_clock_time(root) : INFINITY;
    const bool cut = dt > room + mt_lap_slack(period);
    from->taken = cut ? from->taken + room : 0;
    from->left -= !cut;
    return cut ? room : dt;
}

static double seconds_in(const stretch *own) {
    return own->piece * own->left - own->taken;
}

static mote_status take_turn(mt_errand *errand) {
    mt_emitter *root = errand->root;
    const bool opens = errand->opens;
    errand->opens = false;
    if (errand->prewarm > 0) {
        errand->prewarm--;
        return take_prewarm_step(root, opens, true, errand->splits);
    }
    root->stage = MT_RUNNING;
    const bool seen = errand->unseen.left == 0;
    stretch *own = !seen ? &errand->unseen : errand->coarse.left ? &errand->coarse : &errand->seen;
    const bool laps = own->piece > 0 && mt_begin_lap(root);
    const double dt = take_time(root, own);
    const double left =
        seconds_in(&errand->seen) + seconds_in(&errand->coarse) + seconds_in(&errand->unseen);
    mt_journey *journey = &errand->journey;
    journey->from = journey->to;
    journey->to = (float)(1 - left * journey->pace);
    const mt_journey *way = errand->travels ? journey : NULL;
    const double part = dt == 0 ? 0 : root->recipe->animated ? 1 : dt / (dt + left);
    const turn now = {
        {dt, part, errand->local ? NULL : way, seen, left, errand->whole, way, errand->splits},
        errand->carries && !errand->local ? journey : NULL,
        opens || laps,
        root->recipe->own};
    errand->carries = false;
    return take_piece(root, &now, false);
}

// The longest that a birth, or one that it causes, can be alive after it.
static double family_life(const mt_emitter *self) {
    double children = 0;
    for (const mt_emitter *child = self + 1; child < mt_end_of(self); child = mt_end_of(child)) {
        children = fmax(children, family_life(child));
    }
    const mt_recipe *recipe = self->recipe;
    return mt_sets_lives(recipe)
               ? INFINITY
               : fmaxf(recipe->settings.life.max, recipe->longest_life) + children;
}

// A step that is a whole number of a loop's own is taken as exactly those.
static stretch cut_for_loop(double period, double dt) {
    const double step = mt_loop_step(period);
    const uint32_t pieces = (uint32_t)fmin(fmax(ceil(dt / (1.001 * step)), 1), MOST_PIECES);
    return (stretch){fabs(dt / pieces - step) < 1e-6 * step ? step : dt / pieces, pieces};
}

// A small emitter's room allows for short pieces only.
static stretch cut_up(const mt_emitter *root, double dt) {
    const mt_recipe *recipe = root->recipe;
    if (recipe->period > 0) {
        return cut_for_loop(recipe->period, dt);
    }
    const bool cuts = recipe->animated || recipe->varies || !recipe->large || mt_collides(root);
    const double longest = recipe->animated ? LONGEST_ANIMATED_PIECE : LONGEST_PIECE;
    const uint32_t pieces =
        cuts && dt > longest ? (uint32_t)fmin(ceil(dt / longest), MOST_PIECES) : 1;
    return (stretch){dt / pieces, pieces};
}

static void cut_finely(mt_errand *errand) {
    const double pace = 1.0 / (MT_NOMINAL_RATE * errand->splits), whole = seconds_in(&errand->seen);
    const double pieces = fmax(ceil(whole / (1.001 * pace)), errand->seen.left);
    if (pieces <= MOST_FINE_PIECES) {
        errand->seen = (stretch){whole / pieces, (uint32_t)pieces};
        return;
    }
    errand->coarse = cut_up(errand->root, whole - MOST_FINE_PIECES * pace);
    errand->seen = (stretch){pace, MOST_FINE_PIECES};
}

static mote_status plan_errand(mt_emitter *root, double dt, mt_errand *errand) {
    if (root->stage == MT_OUTDATED) {
        mt_rewind(root);
    }
    errand->root = root;
    errand->whole = dt;
    const bool opens = root->stage == MT_UNOPENED;
    errand->splits = opens ? 0 : mt_crowd_splits(root, dt);
    MOTE_TRY(opens ? plan_opening(root, &errand->prewarm, &errand->splits) : MOTE_OK);
    const double period = root->recipe->period;
    errand->opens = opens && period == 0;
    // After a stall, only the last lifetime's births are left, and they need the room.
    const double life = dt <= 0.25 ? 0 : period > 0 ? mt_preroll_of(root) : family_life(root);
    const bool stalls = life > 0 && dt > life;
    const double unseen = period > 0 ? fmod(dt - life, period) : dt - life;
    errand->unseen = stalls ? cut_up(root, unseen) : (stretch){0};
    errand->seen = cut_up(root, stalls ? life : dt);
    if (errand->splits) {
        cut_finely(errand);
    }
    return MOTE_OK;
}

// Takes an errand's first turn, and keeps it if there are more.
static mote_status begin_errand(mt_pools *pools, mt_errand *errand, size_t *count) {
    if (errand->prewarm + errand->unseen.left + errand->seen.left == 1 &&
        errand->root->recipe->period == 0) {
        return take_turn(errand);
    }
    MOTE_TRY(mote_reserve(&pools->memory.allocator, &pools->errands, &pools->errand_capacity,
                          *count + 1, sizeof *errand));
    const mote_status status = take_turn(errand);
    pools->errands[*count] = *errand;
    *count += errand->seen.left > 0;
    return status;
}

// What was planned is carried out, even after a failure.
static mote_status end_round(mt_pools *pools, mote_id pass, mote_status status) {
    const mote_status ended = pools->renderer ? pools->simulator->end_round(pools, pass) : MOTE_OK;
    const mote_status settled = pools->commons ? mt_commons_end_round(pools, pass) : MOTE_OK;
    status = status != MOTE_OK ? status : ended != MOTE_OK ? ended : settled;
    return pools->crowds ? mt_mingle(pools, pass, status) : status;
}

static mote_status finish_errands(mt_pools *pools, mote_id pass, size_t count, mote_status status) {
    pools->version++;
    MOTE_TRY(end_round(pools, pass, status));
    while (count > 0) {
        size_t kept = 0;
        for (size_t i = 0; i < count && status == MOTE_OK; i++) {
            status = take_turn(&pools->errands[i]);
            if (pools->errands[i].seen.left > 0) {
                pools->errands[kept++] = pools->errands[i];
            }
        }
        count = kept;
        MOTE_TRY(end_round(pools, pass, status));
    }
    return pools->renderer ? pools->simulator->end_step(pools, pass) : MOTE_OK;
}

// Puts an instance where it was sent, and says how that moves its particles.
static void set_out(mt_instance *instance, double dt, mt_errand *errand) {
    const mote_vec3 way = vec3_subtract(instance->target.position, instance->frame.position);
    const float resize =
        mt_transform_scale(&instance->frame) / mt_transform_scale(&instance->target);
    errand->carries = true;
    errand->travels = !instance->jumped;
    errand->journey =
        (mt_journey){mt_frame_in(&instance->target, &instance->frame), .pace = (float)(1 / dt),
                     .resize = fabsf(resize - 1) < 1e-5f ? 1 : resize};
    if (errand->travels) {
        mt_bounds_follow(instance, 0, (float)(vec3_length(way) / dt));
    }
    instance->frame = instance->target;
    instance->moved = instance->jumped = false;
}

// The pieces of a stall can be too long for the room that a short-lived emitter was given.
static mote_status allow_for_pieces(mt_emitter *root, double piece) {
    if (piece <= LONGEST_PIECE || !mt_pools_of(root)->renderer) {
        return MOTE_OK;
    }
    for (const mt_emitter *self = root; self < mt_end_of(root); self++) {
        if (piece > self->recipe->settings.life.max / 50 + LONGEST_PIECE) {
            return mt_make_own(root);
        }
    }
    return MOTE_OK;
}

static mote_status begin_instance(mt_instance *instance, double dt, size_t *count) {
    mt_errand shared = {0};
    if (instance->moved && dt > 0) {
        set_out(instance, dt, &shared);
    }
    if (mt_has_commons(instance) && !instance->pools->renderer) {
        MOTE_TRY(mt_commons_line_up(instance, shared.carries ? &shared.journey : NULL));
        shared.carries = false;
    }
    instance->opened = true;
    instance->pending = false;
    const mt_emitter *end = instance->emitters + instance->design->count;
    for (mt_emitter *root = instance->emitters; root < end; root = mt_end_of(root)) {
        mt_errand errand = shared;
        errand.local = root->recipe->settings.space == MOTE_SPACE_LOCAL;
        MOTE_TRY(plan_errand(root, dt, &errand));
        MOTE_TRY(allow_for_pieces(root, fmax(errand.seen.piece, errand.coarse.piece)));
        MOTE_TRY(begin_errand(instance->pools, &errand, count));
    }
    mt_bounds_age(instance, dt);
    return MOTE_OK;
}

// A rate that was turned down to nothing may be turned up again, so the design's counts too.
static bool has_births_to_come(const mt_emitter *root) {
    const mt_design *design = mt_instance_of(root)->design;
    const mt_recipe *recipe = root->recipe, *shared = design->recipes[recipe->index];
    const bool resumes = recipe->animated
                             ? mt_clock_time(root) <= design->settles_at
                             : !mt_has_rate(&recipe->settings) && mt_has_rate(&shared->settings) &&
                                   recipe->settings.duration == 0;
    return resumes || design->period > 0 || mt_clock_time(root) <= recipe->births_end;
}

static bool is_done(const mt_instance *instance) {
    bool done = instance->stopped || !instance->kept;
    for (uint32_t i = 0; done && i < instance->design->count; i++) {
        const mt_emitter *self = &instance->emitters[i];
        done = !self->in_use &&
               (instance->stopped || self->recipe->generation > 0 || !has_births_to_come(self));
    }
    return done;
}

static mote_status check_step(const mt_pools *pools, mote_id pass, double *dt) {
    if (!(*dt >= 0 && *dt <= LONGEST_STEP)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The %s was given a dt of %g; expected 0 to %g.",
                         mote_object_label(pools->id), *dt, LONGEST_STEP);
    }
    *dt = *dt < 1e-30 ? 0 : *dt;
    return pools->renderer ? mote_check(pass) : MOTE_OK;
}

// Programs see the particles that were born before a step, whether or not anyone has looked at them
// since. So instances with commons open, and give the births that wait, in rounds of their own.
static mote_status open_commons(mt_pools *pools, mote_id pass) {
    size_t count = 0;
    mote_status status = MOTE_OK;
    bool any = false;
    for (mt_instance *at = pools->first; at && status == MOTE_OK; at = at->later) {
        if (mt_has_commons(at) && at->pending) {
            any = true;
            status = begin_instance(at, 0, &count);
        }
    }
    return any ? finish_errands(pools, pass, count, status) : MOTE_OK;
}

mote_status mt_pools_step(mt_pools *pools, mote_id pass, double dt) {
    MOTE_TRY(check_step(pools, pass, &dt));
    if (dt == 0 && !pools->pending) {
        return MOTE_OK;
    }
    MOTE_TRY(pools->commons && pools->pending && dt > 0 ? open_commons(pools, pass) : MOTE_OK);
    mt_pointer_step(&pools->pointer, 0, dt);
    size_t count = 0;
    mote_status status = MOTE_OK;
    for (mt_instance *at = pools->first; at && status == MOTE_OK; at = at->later) {
        const double own = at->paused ? 0 : dt * at->speed;
        if (own >= 1e-30 || at->pending) {
            status = begin_instance(at, own >= 1e-30 ? own : 0, &count);
        }
    }
    pools->pending = status != MOTE_OK;
    MOTE_TRY(finish_errands(pools, pass, count, status));
    for (mt_instance *at = pools->first, *later; at && dt > 0; at = later) {
        later = at->later;
        at->stopped |= at->stopping && !at->paused;
        if (is_done(at)) {
            mt_instance_remove(at);
        }
    }
    return mt_report_cut_loop(pools);
}

mote_status mt_family_step(mt_emitter *root, mote_id pass, double dt) {
    mt_pools *pools = mt_pools_of(root);
    MOTE_TRY(check_step(pools, pass, &dt));
    if (pools->commons && dt > 0 && (root->stage != MT_RUNNING || mt_has_waiting(root))) {
        MOTE_TRY(mt_family_step(root, pass, 0)); // as in open_commons
    }
    mt_pointer_step(&pools->pointer, root->recipe->index + 1, dt);
    size_t count = 0;
    mt_errand errand = {0};
    MOTE_TRY(plan_errand(root, dt, &errand));
    const mote_status status = begin_errand(pools, &errand, &count);
    MOTE_TRY(finish_errands(pools, pass, count, status));
    return mt_report_cut_loop(pools);
}

mote_status mt_open(mt_emitter *root) {
    mt_pools *pools = mt_pools_of(root);
    bool born = false;
    if (root->stage == MT_OUTDATED) {
        mt_rewind(root);
    }
    if (root->stage == MT_UNOPENED) {
        uint32_t steps = 0, splits = 0;
        pools->version++;
        MOTE_TRY(plan_opening(root, &steps, &splits));
        const bool opens = root->recipe->period == 0;
        MOTE_TRY(opens && steps == 0 ? open_family(root, &born) : MOTE_OK);
        for (uint32_t i = 0; i < steps; i++) {
            MOTE_TRY(end_round(pools, 0, take_prewarm_step(root, opens && i == 0, true, splits)));
        }
        root->stage = MT_OPENED;
    }
    for (mt_emitter *self = root; self < mt_end_of(root); self++) {
        MOTE_TRY(mt_give_waiting_births(self, root->stage == MT_RUNNING, &born));
    }
    pools->version += born;
    return mt_report_cut_loop(pools);
}
