#include "field_kinds.h"
#include "pools.h"

double mt_loop_step(double period) {
    return period / fmax(round(period * MT_NOMINAL_RATE), 1);
}

mote_status mt_check_period(double period) {
    if (!(period >= MT_SHORTEST_LOOP && period <= MT_LONGEST_LOOP)) {
        return mote_fail(MOTE_ERROR_LIMIT, "Particles cannot loop in %g s; expected %g to %d.",
                         period, MT_SHORTEST_LOOP, MT_LONGEST_LOOP);
    }
    return MOTE_OK;
}

// A trail drains for no longer than its particle lived.
static double drain_of(const mote_emitter_settings *settings, double life) {
    return settings->trail_points ? fmin(settings->trail_time, life) : 0;
}

mote_status mt_check_loop(const mote_emitter_settings *settings, const mt_program *program,
                          const mote_field *fields, size_t field_count, double longest_life,
                          bool is_child, double *lives) {
    for (size_t i = 0; i < field_count; i++) {
        if (mt_field_is(fields[i].type, MT_FIELD_CROWD)) {
            return mote_fail(MOTE_ERROR_ARGUMENT,
                             "The emitter cannot loop: through its %s, each particle passes "
                             "something on to later ones, so no lap is like the last.",
                             mote_field_table(fields[i].type)->noun);
        }
    }
    if (program && program->sets_lives) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The emitter cannot loop: its program sets 'particle.age' or "
                         "'particle.life', so its particles may never end. Give it a 'life', and "
                         "end them sooner with kill().");
    }
    if (program && (program->deposits || program->search_count > 0)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The emitter cannot loop: through its program's %s, each particle passes "
                         "something on to later ones, so no lap is like the last.",
                         program->deposits ? "deposits" : "neighbours");
    }
    const double life = fmax(settings->life.max, longest_life);
    *lives += life;
    if (*lives + drain_of(settings, life) > MT_LONGEST_PREROLL) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "The emitter cannot loop: its 'life', with its parents' and its trail's, "
                         "comes to %g s; the limit is %d.",
                         *lives + drain_of(settings, life), MT_LONGEST_PREROLL);
    }
    const double alive = settings->rate * (settings->life.min + settings->life.max) / 2;
    const bool steady = !is_child && settings->start == 0 && settings->duration == 0;
    if (steady && settings->capacity && alive > settings->capacity) {
        return mote_fail(MOTE_ERROR_LIMIT,
                         "The emitter cannot loop: it has a 'capacity' of %u for about %.0f "
                         "particles, and would drop different births each time round.",
                         settings->capacity, alive);
    }
    return MOTE_OK;
}

mote_status mt_enter_loop(mt_emitter *root) {
    MOTE_TRY(mt_make_own(root));
    const double period = mt_instance_of(root)->design->period;
    for (const mt_emitter *self = root; self < mt_end_of(root); self++) {
        self->recipe->period = period;
        mt_recipe_take_forms(self->recipe, self->recipe->births.forms);
    }
    mt_own_of(root)->lap = (mt_lap){period};
    mt_take_poses(root);
    mt_bounds_follow_change(root, false);
    return MOTE_OK;
}

static double lasts_for(const mt_emitter *self, bool animated) {
    const mt_recipe *recipe = self->recipe;
    const double life =
        mt_sets_lives(recipe) ? INFINITY : fmaxf(recipe->settings.life.max, recipe->longest_life);
    // An animation may lengthen its trails.
    double after =
        animated && recipe->settings.trail_points ? life : drain_of(&recipe->settings, life);
    for (const mt_emitter *child = self + 1; child < mt_end_of(self); child = mt_end_of(child)) {
        after = fmax(after, lasts_for(child, animated));
    }
    return life + after;
}

// Ages lag a little behind the clock, and each generation may outlast its life by a step.
double mt_preroll_of(const mt_emitter *root) {
    return fmin(lasts_for(root, root->recipe->animated), 2 * MT_LONGEST_PREROLL) * 1.001 +
           (MOTE_EMITTER_MAX_GENERATIONS + 1) * mt_loop_step(root->recipe->period);
}

bool mt_begin_lap(mt_emitter *root) {
    if (root->recipe->period == 0 || mt_own_of(root)->lap.clock < root->recipe->period) {
        return false;
    }
    mt_own *own = mt_own_of(root);
    own->lap.clock = own->travelled = 0;
    own->lap.ids = root->next_id;
    for (mt_emitter *self = root; self < mt_end_of(root); self++) {
        self->steps = self->next_id = 0;
        self->carry = 0;
    }
    // So no birth of its rate falls on the seam, where rounding could lose it.
    root->carry = 0.5;
    return true;
}

void mt_advance_lap(const mt_emitter *root, double dt) {
    mt_lap *lap = &mt_own_of(root)->lap;
    const double middle = root->recipe->period / 2, before = lap->clock;
    lap->clock = mt_clock_after(root, dt);
    lap->early_ids = before < middle && lap->clock >= middle ? root->next_id : lap->early_ids;
}

mt_lap_order mt_lap_order_of(const mt_emitter *self) {
    const double pace = 1 / self->recipe->period;
    if (self->recipe->generation) {
        return (mt_lap_order){0, 1, 0, (float)pace};
    }
    const mt_lap *lap = &mt_own_of(self)->lap;
    return (mt_lap_order){lap->early_ids, lap->ids > self->next_id ? lap->ids : self->next_id,
                          (float)(lap->clock * pace), (float)pace};
}
