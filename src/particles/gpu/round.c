// Plans a round of a step for all emitters at once: their lines of the table, and their jobs.
#include "round.h"

// Invocations share a run of births that is longer than this.
#define MOST_BIRTH_INVOCATIONS (1U << 17)

// For what runs for each of thousands of whole emitters, and so must fold into their loop.
#define INLINED static inline __attribute__((always_inline))

// These four are laid out as flight.wgsl, events.wgsl, birth.wgsl and shares.wgsl read them.

typedef struct packed_row {
    mt_packed_seat seat;
    mote_vec3 gravity;
    float dt;
    float time;
    uint32_t ticks[2];
    float trail_since;
    uint32_t around, space; // their lines
    uint32_t trail;         // the points to record, and from bit 8 the newest
    uint32_t capacity;
} packed_row;

typedef struct packed_space {
    mote_transform to_world;
    uint64_t instance;
    uint32_t emitter_and_round;
    float speed;
} packed_space;

typedef struct packed_run {
    uint32_t births, first_id, count;
    uint32_t skipped; // free slots that earlier runs of this round took
    float start, spacing;
    uint32_t group;
    uint16_t cause, reformed;
    uint32_t event_key;
    uint32_t source;  // the line of the parent's row, or of the list
    uint32_t journey; // its line, or 0
    float dt;
} packed_run;

// Lines of the surveys' running sums: those before a part, and those of all.
typedef struct packed_share {
    uint32_t own_before, own_all, parent_before, parent_all;
    uint32_t parent_row, padding[3];
} packed_share;

// In a job's second detail, beside the number of its invocations.
#define LAST_RUN (1U << 31)

size_t mt_lines_to_move(const mt_recipe *recipe) {
    const size_t lines =
        1 +
        MT_LINES(sizeof(mt_work) + sizeof(packed_row) + sizeof(packed_space) +
                 offsetof(mt_surroundings, solids) + recipe->field_count * sizeof(mt_force) +
                 recipe->collider_count * sizeof(mt_solid) +
                 recipe->in_world * sizeof(mt_outlook)) +
        mt_lines_to_step(recipe->program);
    return (lines + 31) / 32 * 32;
}

static mote_status add_job(mt_device *device, uint32_t stage, uint32_t line, uint32_t count) {
    if (device->job_count == device->job_capacity) {
        MOTE_TRY(mote_reserve(&device->allocator, &device->jobs, &device->job_capacity,
                              device->job_count + 1, sizeof *device->jobs));
    }
    device->jobs[device->job_count++] = (mt_planned_job){{.details = {line, count}}, stage};
    return MOTE_OK;
}

mote_status mt_plan_carry(mt_emitter *self, const mt_journey *journey) {
    mt_device *device = mt_device_of(self);
    MOTE_TRY(mt_table_reserve(&device->table, MT_LINES(sizeof *journey)));
    return add_job(device, CARRY, mt_table_add(&device->table, journey, sizeof *journey), 0);
}

static uint32_t add_births(mt_table *table, mt_recipe *recipe, const mt_births *births) {
    const bool shared = births == &recipe->births;
    if (shared && recipe->births_place.table == table->number) {
        return recipe->births_place.at;
    }
    const uint32_t at = mt_table_add(
        table, births, offsetof(mt_births, colors) + births->color_count * sizeof(mote_color));
    if (shared) {
        recipe->births_place = (mt_table_place){table->number, at};
    }
    return at;
}

mote_status mt_plan_births(mt_emitter *self, const mt_run *run) {
    mt_device *device = mt_device_of(self);
    mt_table *table = &device->table;
    mt_recipe *recipe = self->recipe;
    const size_t list_size =
        run->list ? sizeof *run->list * ((run->count - 1) / run->group + 1) : 0;
    MOTE_TRY(mt_table_reserve(
        table, MT_LINES(sizeof(mt_births) + sizeof(mt_journey) + sizeof(packed_run) + list_size)));
    const uint32_t left = recipe->capacity - device->planned_births;
    const uint32_t count = run->count < left ? run->count : left;
    const uint32_t births = add_births(table, recipe, run->births);
    const uint32_t source = run->list                  ? mt_table_add(table, run->list, list_size)
                            : run->cause < MT_NO_EVENT ? device->rows[recipe->generation - 1][0]
                                                       : 0;
    const uint32_t journey =
        run->journey ? mt_table_add(table, run->journey, sizeof *run->journey) : 0;
    const packed_run packed = {births,        run->first_id,  count,      device->planned_births,
                               run->start,    run->spacing,   run->group, (uint16_t)run->cause,
                               run->reformed, run->event_key, source,     journey,
                               run->dt};
    MOTE_TRY(add_job(device, BIRTH, mt_table_add(table, &packed, sizeof packed),
                     run->cause < MT_NO_EVENT ? UINT32_MAX : count));
    device->planned_births += count;
    if (count < run->count) {
        mt_note_dropped(self, run->count - count);
    }
    if (recipe->own) {
        mt_census_note_births(self, run, count);
    }
    return MOTE_OK;
}

static uint32_t add_surroundings(mt_table *table, mt_recipe *recipe, const mt_motion *motion) {
    const bool shared = motion->shared && !recipe->large;
    if (shared && recipe->around_place.table == table->number) {
        return recipe->around_place.at;
    }
    const mt_surroundings *around = &motion->around;
    const uint32_t at = mt_table_add(table, around, offsetof(mt_surroundings, solids));
    mt_table_add(table, around->forces, around->force_count * sizeof(mt_force));
    mt_table_add(table, around->solids, around->solid_count * sizeof(mt_solid));
    if (shared) {
        recipe->around_place = (mt_table_place){table->number, at};
    }
    return at;
}

static uint32_t add_space(const mt_emitter *self) {
    mt_device *device = mt_device_of(self);
    const mt_instance *instance = mt_instance_of(self);
    const packed_space space = {mt_shown_space(self), instance->row,
                                self->recipe->index | device->rounds << 8, instance->speed};
    return mt_table_add(&device->table, &space, sizeof space);
}

// A large emitter's space, its program's inputs and its surroundings follow its row, where its
// kernel knows to find them. Its outlook comes last; a small emitter's comes first.
INLINED uint32_t add_row(const mt_emitter *self, const mt_seat *seat, const mt_motion *motion,
                         bool born) {
    mt_table *table = &mt_device_of(self)->table;
    packed_row row = {mt_pack(self, seat),
                      motion->gravity,
                      motion->dt,
                      motion->time,
                      {motion->ticks[0], motion->ticks[1]},
                      motion->trail_since,
                      .trail = motion->trail_count | motion->trail_head << 8,
                      .capacity = self->recipe->capacity};
    row.seat.flags |= (born ? MT_GAVE_BIRTH : 0) | (seat->contacts ? MT_HAS_CONTACTS : 0) |
                      (seat->contacted ? 0 : MT_CONTACTS_UNSET) |
                      (mt_reports(self, MOTE_ON_COLLISION) ? MT_REPORTS_COLLISIONS : 0) |
                      (mt_reports(self, MOTE_ON_DEATH) ? MT_REPORTS_DEATHS : 0) |
                      (mt_reports(self, MOTE_ON_EVENT) ? MT_REPORTS_RAISED : 0);
    const uint32_t at = (uint32_t)table->count;
    table->count += MT_LINES(sizeof row);
    if (motion->obstacles && !self->recipe->large) {
        mt_table_add(table, &motion->outlook, sizeof motion->outlook);
    }
    const bool runs = mt_lines_to_step(self->recipe->program) > 0;
    row.space = self->reports || self->recipe->large || runs ? add_space(self) : 0;
    if (runs) {
        mt_add_inputs(table, self, 0, motion->dt, !self->recipe->large);
    }
    row.around = add_surroundings(table, self->recipe, motion);
    if (motion->obstacles && self->recipe->large) {
        mt_table_add(table, &motion->outlook, sizeof motion->outlook);
    }
    memcpy(table->lines + at, &row, sizeof row);
    return at;
}

static bool binds_textures(const mt_dispatch *dispatch) {
    return dispatch->program && dispatch->program->texture_count > 0;
}

// There is room for another.
INLINED mt_dispatch *dispatch_like(mt_device *device, const mt_dispatch *wanted, bool alone) {
    for (size_t i = alone ? 0 : device->dispatch_count; i-- > 0;) {
        mt_dispatch *other = &device->dispatches[i];
        if (other->stage == wanted->stage && other->store == wanted->store &&
            other->kernel == wanted->kernel && other->parents == wanted->parents &&
            other->work.details[0] == wanted->work.details[0] &&
            (other->program == wanted->program || !binds_textures(wanted))) {
            return other;
        }
    }
    device->dispatches[device->dispatch_count] = *wanted;
    return &device->dispatches[device->dispatch_count++];
}

static uint32_t invocations_for(const mt_seat *seat, uint32_t births) {
    const uint32_t slots = seat->pages * MT_PAGE;
    // Only the GPU knows how many births a parent causes. Most steps have few.
    const uint32_t wanted = births == UINT32_MAX ? slots / 8 + 1 : births < slots ? births : slots;
    return wanted < 1 ? 1 : wanted < MOST_BIRTH_INVOCATIONS ? wanted : MOST_BIRTH_INVOCATIONS;
}

static bool is_caused(const mt_planned_job *planned) {
    return planned->dispatch == BIRTH && planned->job.details[1] == UINT32_MAX;
}

// Where a job is carried out.
typedef struct site {
    const mt_seat *seat;
    uint32_t row;
    uint32_t kernel;  // that moves it
    uint32_t parents; // their store, if they cause births
    uint32_t share;   // the line of its packed_share, or 0
} site;

// Gives a job its row and its dispatch. `counts` is for the run that writes the seat's counters.
INLINED void settle(const mt_emitter *self, mt_planned_job *planned, const site *at, bool counts) {
    mt_device *device = mt_device_of(self);
    const mt_recipe *recipe = self->recipe;
    mt_job *job = &planned->job;
    const uint32_t kind = planned->dispatch, store = at->seat->store;
    const uint32_t stage = kind == CARRY ? CARRY : recipe->generation * STAGES + kind;
    const bool caused = is_caused(planned);
    mt_dispatch wanted = {stage, store, .parents = caused ? at->parents : store};
    if (kind != CARRY) {
        const bool runs =
            kind == MOVE ? mt_has_stage(recipe->program, MT_UPDATE_STAGE) : recipe->birth_shader;
        wanted.kernel = kind == MOVE ? at->kernel : recipe->birth_shader;
        wanted.program = runs ? recipe->program : NULL;
    }
    uint32_t items = kind == MOVE ? at->seat->pages : at->seat->known * MT_PAGE;
    if (kind == BIRTH) {
        items = invocations_for(at->seat, job->details[1]);
        job->details[1] = items | (counts ? LAST_RUN : 0);
        wanted.work.details[0] = at->share;
    }
    const bool alone = kind == MOVE && recipe->large;
    mt_dispatch *dispatch = dispatch_like(device, &wanted, alone || (caused && at->share));
    dispatch->alone_lines = alone ? (uint32_t)device->table.count - at->row : 0;
    dispatch->row = at->row;
    job->start = dispatch->work.items;
    job->row = at->row;
    planned->dispatch = (uint32_t)(dispatch - device->dispatches);
    dispatch->work.items += items;
    dispatch->work.job_count++;
}

static inline mote_status reserve_for_parts(mt_device *device, const mt_recipe *recipe,
                                            size_t parts, size_t parent_parts, size_t more_lines) {
    const size_t row = MT_LINES_ALONE + mt_program_lines(recipe->program);
    MOTE_TRY(mt_table_reserve(&device->table, parts * row + more_lines));
    // One for the carry, one for the move, and for births one more than the parent has parts.
    const size_t dispatches = device->dispatch_count + parts * (3 + parent_parts);
    return dispatches <= device->dispatch_capacity
               ? MOTE_OK
               : mote_reserve(&device->allocator, &device->dispatches, &device->dispatch_capacity,
                              dispatches, sizeof(mt_dispatch));
}

// The two of these settle an emitter's jobs, of which the last is its move. `parent` is NULL unless
// that causes births, which are then the job before.

static mote_status settle_whole(const mt_emitter *self, const mt_emitter *parent,
                                const mt_motion *motion, bool born, uint32_t kernel) {
    mt_device *device = mt_device_of(self);
    MOTE_TRY(reserve_for_parts(device, self->recipe, 1, 1, 0));
    const site at = {&self->seat, add_row(self, &self->seat, motion, born), kernel,
                     parent ? parent->seat.store : 0};
    device->rows[self->recipe->generation][0] = at.row;
    for (; device->settled < device->job_count; device->settled++) {
        settle(self, &device->jobs[device->settled], &at, device->settled + 2 == device->job_count);
    }
    return MOTE_OK;
}

static uint32_t kind_that_triggers(const mt_emitter *self) {
    const mote_trigger_event on = self->recipe->trigger.on;
    return on == MOTE_ON_STEP    ? mt_alive_kind(mt_parent_of(self)->recipe)
           : on == MOTE_ON_EVENT ? MT_RAISED
           : on == MOTE_ON_DEATH ? MT_DIED
                                 : MT_HIT;
}

// Surveys an emitter and its parent, and gives the first line of a share for each pair of their
// parts, in the order of its own.
static uint32_t add_shares(const mt_emitter *self, const mt_emitter *parent) {
    mt_device *device = mt_device_of(self);
    const uint32_t generation = self->recipe->generation, stage = generation * STAGES + BIRTH;
    const uint32_t parts = mt_part_count(self), parent_parts = parent ? mt_part_count(parent) : 1;
    const uint32_t own = mt_plan_survey(self, stage, mt_alive_kind(self->recipe));
    const uint32_t events = parent ? mt_plan_survey(parent, stage, kind_that_triggers(self)) : 0;
    const uint32_t first = (uint32_t)device->table.count;
    for (uint32_t part = 0; part < parts; part++) {
        for (uint32_t from = 0; from < parent_parts; from++) {
            const packed_share share = {own + part, own + parts, events + from,
                                        events + parent_parts,
                                        parent ? device->rows[generation - 1][from] : 0};
            mt_table_add(&device->table, &share, sizeof share);
        }
    }
    return first;
}

// Each part gets a copy of every job; and of the births that a parent causes, one for each of its.
__attribute__((noinline)) static mote_status settle_parts(const mt_emitter *self,
                                                          const mt_emitter *parent,
                                                          const mt_motion *motion, bool born,
                                                          uint32_t kernel) {
    mt_device *device = mt_device_of(self);
    const size_t first = device->settled, end = device->job_count;
    const size_t parts = mt_part_count(self), parent_parts = parent ? mt_part_count(parent) : 1;
    const uint32_t share_lines = MT_LINES(sizeof(packed_share));
    MOTE_TRY(mote_reserve(&device->allocator, &device->jobs, &device->job_capacity,
                          end + parts * (end - first + parent_parts), sizeof *device->jobs));
    MOTE_TRY(mote_reserve(&device->allocator, &device->surveys, &device->survey_capacity,
                          device->survey_count + parts + parent_parts, sizeof *device->surveys));
    MOTE_TRY(reserve_for_parts(device, self->recipe, parts, parent_parts,
                               (parts + 1) * (parent_parts + 1) * share_lines));
    uint32_t shares = born ? add_shares(self, parent) : 0;
    for (uint32_t part = 0; part < parts; part++, shares += parent_parts * share_lines) {
        const mt_seat *seat = mt_part_seat(self, part);
        site at = {seat, add_row(self, seat, motion, born), kernel};
        device->rows[self->recipe->generation][part] = at.row;
        for (size_t i = first; i < end; i++) {
            const bool caused = parent && i + 2 == end;
            for (uint32_t from = 0; from < (caused ? parent_parts : 1); from++) {
                at.parents = caused ? mt_part_seat(parent, from)->store : 0;
                at.share = shares + from * share_lines;
                mt_planned_job *copy = &device->jobs[device->job_count++];
                *copy = device->jobs[i];
                settle(self, copy, &at, i + 2 == end && from == 0);
            }
        }
    }
    memmove(device->jobs + first, device->jobs + end,
            (device->job_count - end) * sizeof *device->jobs);
    device->settled = device->job_count -= end - first;
    return MOTE_OK;
}

// Left in the census, they would have every later step ask for the same room.
static void drop_planned_births(const mt_emitter *self) {
    const uint32_t births = mt_device_of(self)->planned_births;
    mt_note_dropped(self, births);
    if (self->recipe->own) {
        mt_own_of(self)->census.births -= births;
    }
}

static mote_status make_room(mt_emitter *self, float dt) {
    const uint32_t room = mt_whole_seat(self).pages * MT_PAGE;
    const bool born = mt_device_of(self)->job_count > mt_device_of(self)->settled;
    const double needed = self->recipe->own && born ? mt_census_needed(self, room) : 0;
    const bool fits = needed <= room && self->seat.contacts == mt_collides(self) &&
                      self->seat.own_words == mt_own_words(self) &&
                      self->seat.forms == self->formed;
    const mote_status status = fits ? MOTE_OK : mt_seat_fit(self, needed);
    if (status != MOTE_OK) {
        drop_planned_births(self);
    } else if (self->recipe->own) {
        mt_census_note_step(self, dt);
    }
    return status;
}

mote_status mt_plan_move(mt_emitter *self, const mt_motion *motion) {
    mt_device *device = mt_device_of(self);
    mt_recipe *recipe = self->recipe;
    MOTE_TRY(make_room(self, motion->dt));
    MOTE_TRY(recipe->program
                 ? mt_need_program_textures(device->gpu, recipe->program, MT_STEP_STAGES)
                 : MOTE_OK);
    const mt_solver solver = mt_solver_for(mt_pools_of(self), recipe);
    uint32_t kernel = recipe->shaders[solver];
    if (!kernel) {
        MOTE_TRY(mt_need_kernel(mt_pools_of(self), recipe, solver, &kernel));
    }
    MOTE_TRY(motion->obstacles ? device->send_obstacles(device, motion->obstacles) : MOTE_OK);
    const bool born = device->job_count > device->settled &&
                      device->jobs[device->job_count - 1].dispatch == BIRTH;
    const mt_emitter *parent =
        born && is_caused(&device->jobs[device->job_count - 1]) ? mt_parent_of(self) : NULL;
    MOTE_TRY(add_job(device, MOVE, 0, 0));
    MOTE_TRY(self->seat.continues || (parent && parent->seat.continues)
                 ? settle_parts(self, parent, motion, born, kernel)
                 : settle_whole(self, parent, motion, born, kernel));
    device->planned_births = 0;
    device->has_stepped = true;
    device->has_events |= self->reports;
    self->seat.counted |= born;
    for (mt_seat *seat = &self->seat; seat; seat = mt_next_part(self, seat)) {
        seat->known = seat->pages;
        seat->contacted = seat->contacts;
    }
    return MOTE_OK;
}
