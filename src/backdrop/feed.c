// Snapshots are asked for ahead of the clock. When one comes, what is on show is latched as the new
// starting point, so that motion is continuous however early or late it is.
#include "backdrop/feed.h"

#include "backdrop/snapshot.h"

#include <math.h>

extern const mote_part mt_wgsl_backdrop_feed;

enum {
    GRID_BYTES = MT_DENSITY_BYTES + MT_VELOCITY_BYTES,
    LONGEST_GLIDE = 60 // steps
};

static void stop_worker(void *feed) {
    mt_worker_destroy(((mt_feed *)feed)->worker);
}

mote_status mt_feed_create(mt_feed *self, const mt_backdrop_common *common, bool offline) {
    const mote_backdrop_settings *settings = &common->settings;
    self->is_external = settings->simulation == MOTE_BACKDROP_SIMULATION_EXTERNAL;
    self->in_lockstep =
        !self->is_external && (offline || !mt_worker_can_thread() ||
                               settings->simulation == MOTE_BACKDROP_SIMULATION_INLINE);
    MOTE_TRY(mote_owner_defer(common->owner, stop_worker, self));
    MOTE_TRY(
        mt_worker_create(&self->worker, mote_renderer_allocator(common->gpu), settings->count));

    const uint32_t size = GRID_BYTES + (settings->count + MOTE_BACKDROP_MAX_ADDED) *
                                           (uint32_t)sizeof(mote_backdrop_particle);
    self->floats = size / sizeof(float);
    self->previous = mt_backdrop_buffer(common, "backdrop snapshot", size);
    self->next = mt_backdrop_buffer(common, "backdrop snapshot", size);
    self->shader = mt_backdrop_shader(common, &mt_wgsl_backdrop_feed);
    return mt_bind_buffers(self->shader, (mt_binding[]){{"previous", self->previous},
                                                        {"next", self->next},
                                                        {"density", common->buffers.density},
                                                        {"velocity", common->buffers.velocity},
                                                        {"particles", common->buffers.particles},
                                                        {NULL}});
}

uint32_t mt_feed_wanted_step(const mt_feed *self, double now, uint32_t interval) {
    // A worker gets one more interval to answer in.
    const uint32_t ahead = self->in_lockstep ? 1 : 2;
    const uint32_t step = now > 0 ? ((uint32_t)now / interval + ahead) * interval : 0;
    return step > self->requested.step ? step : self->requested.step;
}

static float progress(const mt_feed *self) {
    const double done =
        self->now < self->end ? (self->now - self->start) / (self->end - self->start) : 1;
    return done > 0 ? (float)done : 0;
}

static mote_status blend(const mt_feed *self, mote_renderer gpu, const char *entry, mote_vec2 size,
                         float amount) {
    mote_shader_set(self->shader, "blend",
                    MOTE_FLOATS(size.x / self->held.width, size.y / self->held.height, amount));
    const mote_compute_pass pass = mote_compute_pass_begin(gpu, "backdrop points");
    mote_dispatch(pass, self->shader, MOTE_DISPATCH(.entry = entry, .items = self->floats));
    return mote_compute_pass_end(pass);
}

// Writes the grids among `parts`, and the particles from `first` up to `end`.
static mote_status upload(mote_buffer buffer, const mote_backdrop_snapshot *snapshot,
                          uint32_t parts, uint32_t first, uint32_t end) {
    if (parts & MOTE_BACKDROP_DENSITY) {
        MOTE_TRY(mote_buffer_write(
            buffer, 0, mote_backdrop_snapshot_at(snapshot, snapshot->density), MT_DENSITY_BYTES));
    }
    if (parts & MOTE_BACKDROP_VELOCITY) {
        MOTE_TRY(mote_buffer_write(buffer, MT_DENSITY_BYTES,
                                   mote_backdrop_snapshot_at(snapshot, snapshot->velocity),
                                   MT_VELOCITY_BYTES));
    }
    const mote_backdrop_particle *particles =
        mote_backdrop_snapshot_at(snapshot, snapshot->particles);
    return mote_buffer_write(buffer, GRID_BYTES + first * sizeof *particles, particles + first,
                             (end - first) * sizeof *particles);
}

// Sets the times of the glide to a later step, and returns how much of the last one to keep.
static float start_glide(mt_feed *self, uint32_t step) {
    const float reached = self->in_lockstep ? 1 : progress(self);
    // A late snapshot is given as long as it took to come.
    const double late = fmin(fmax(self->now - self->start, 1), LONGEST_GLIDE);
    self->start = self->in_lockstep ? self->held.step : self->now;
    self->end = self->in_lockstep || step > self->now + 1 ? step : self->now + late;
    return reached;
}

static mote_status accept_newest(mt_feed *self, const mt_backdrop_common *common) {
    const mote_backdrop_snapshot *snapshot = NULL;
    MOTE_TRY(mt_worker_take(self->worker, &snapshot));
    if (!snapshot) {
        return MOTE_OK;
    }
    const bool is_first = self->held.size == 0;
    if (!is_first) {
        const float amount =
            snapshot->step > self->held.step ? start_glide(self, snapshot->step) : 0;
        MOTE_TRY(blend(self, common->gpu, "latch", (mote_vec2){snapshot->width, snapshot->height},
                       amount));
    }
    MOTE_TRY(upload(self->previous, snapshot, snapshot->parts & ~self->held.parts, 0,
                    is_first ? snapshot->count : 0));
    const uint32_t count = snapshot->count, total = mt_with_added(count, snapshot->added);
    // A new particle has nowhere to glide from.
    for (uint32_t i = count; i < total; i++) {
        const uint32_t added_since = (snapshot->added - 1 - (i - count)) % MOTE_BACKDROP_MAX_ADDED;
        if (added_since < snapshot->added - self->held.added) {
            MOTE_TRY(upload(self->previous, snapshot, 0, i, i + 1));
        }
    }
    MOTE_TRY(upload(self->next, snapshot, snapshot->parts, 0, total));
    self->held = *snapshot;
    MOTE_TRY(mote_buffer_write(common->buffers.edges, 0,
                               mote_backdrop_snapshot_at(snapshot, snapshot->edges),
                               snapshot->edge_count * sizeof(mote_backdrop_edge)));
    MOTE_TRY(mote_buffer_write(common->buffers.triangles, 0,
                               mote_backdrop_snapshot_at(snapshot, snapshot->triangles),
                               snapshot->triangle_count * (size_t)MT_TRIANGLE_BYTES));
    MOTE_TRY(mote_buffer_write(common->buffers.links, 0,
                               mote_backdrop_snapshot_at(snapshot, snapshot->links),
                               snapshot->link_count * sizeof(mote_backdrop_link)));
    return mt_backdrop_set_draws(common, snapshot);
}

static mote_status run_inline(mt_feed *self, const mt_backdrop_common *common, uint32_t step) {
    mote_backdrop_input input = common->input;
    input.step = step;
    mt_worker_request(self->worker, &input);
    return accept_newest(self, common);
}

mote_status mt_feed_update(mt_feed *self, const mt_backdrop_common *common, double now) {
    self->now = now;
    const mote_backdrop_input *input = &common->input;
    if (mt_is_same_input(input, &self->requested)) {
        return accept_newest(self, common);
    }
    if (self->in_lockstep) {
        const uint32_t interval = common->settings.interval;
        if (input->step >= interval &&
            (!self->held.size || self->held.step < input->step - interval)) {
            MOTE_TRY(run_inline(self, common, input->step - interval));
        }
        MOTE_TRY(run_inline(self, common, input->step));
    } else if (self->is_external) {
        MOTE_TRY(self->has_foreign_snapshot ? accept_newest(self, common)
                                            : run_inline(self, common, 0));
    } else {
        MOTE_TRY(self->held.size ? accept_newest(self, common) : run_inline(self, common, 0));
        MOTE_TRY(mt_worker_start_thread(self->worker));
        mt_worker_request(self->worker, input);
    }
    self->requested = *input;
    return MOTE_OK;
}

mote_status mt_feed_prepare(const mt_feed *self, const mt_backdrop_common *common) {
    return blend(self, common->gpu, "show", common->frame.size, progress(self));
}

static mote_status check_external(const mt_feed *self, const void *argument) {
    if (!self->is_external) {
        return mote_fail(MOTE_ERROR_STATE,
                         "The backdrop runs its own simulation; expected simulation=external.");
    }
    return argument ? MOTE_OK : mote_fail(MOTE_ERROR_ARGUMENT, "The input or snapshot is NULL.");
}

mote_status mt_feed_take_input(mt_feed *self, mote_backdrop_input *input) {
    MOTE_TRY(check_external(self, input));
    if (input->struct_size != sizeof *input) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The input's struct_size is %u; expected %zu.",
                         input->struct_size, sizeof *input);
    }
    if (mt_is_same_input(&self->taken, &self->requested)) {
        return MOTE_PENDING;
    }
    *input = self->taken = self->requested;
    return MOTE_OK;
}

static bool holds(const mote_backdrop_snapshot *snapshot, uint32_t offset, uint64_t size) {
    return offset % 4 == 0 && offset + size <= snapshot->size;
}

static bool is_whole(const mote_backdrop_snapshot *snapshot, size_t size) {
    if (size < sizeof *snapshot) {
        return false;
    }
    const uint64_t count = snapshot->count, edges = snapshot->edge_count;
    const uint64_t triangles = snapshot->triangle_count, parts = snapshot->parts;
    const uint64_t total = mt_with_added(snapshot->count, snapshot->added),
                   links = snapshot->link_count;
    return snapshot->size >= sizeof *snapshot && snapshot->size <= size &&
           snapshot->size <= mote_backdrop_snapshot_capacity(snapshot->count) &&
           snapshot->width >= 1 && snapshot->height >= 1 &&
           isfinite(snapshot->width + snapshot->height) && edges <= MT_EDGES_EACH * count &&
           triangles <= MT_TRIANGLES_EACH * count && links <= mt_most_links(snapshot->count) &&
           holds(snapshot, snapshot->links, links * sizeof(mote_backdrop_link)) &&
           holds(snapshot, snapshot->particles, total * sizeof(mote_backdrop_particle)) &&
           holds(snapshot, snapshot->density,
                 parts & MOTE_BACKDROP_DENSITY ? MT_DENSITY_BYTES : 0) &&
           holds(snapshot, snapshot->velocity,
                 parts & MOTE_BACKDROP_VELOCITY ? MT_VELOCITY_BYTES : 0) &&
           holds(snapshot, snapshot->edges, edges * sizeof(mote_backdrop_edge)) &&
           holds(snapshot, snapshot->triangles, triangles * MT_TRIANGLE_BYTES);
}

mote_status mt_feed_put_snapshot(mt_feed *self, const mote_backdrop_snapshot *snapshot,
                                 size_t size) {
    MOTE_TRY(check_external(self, snapshot));
    if (!is_whole(snapshot, size)) {
        return mote_fail(MOTE_ERROR_FORMAT,
                         "The %zu bytes given are not a whole backdrop snapshot.", size);
    }
    const mote_backdrop_input *taken = &self->taken;
    if (taken->struct_size && snapshot->seed == taken->seed && snapshot->count == taken->count &&
        snapshot->step <= taken->step && snapshot->step >= self->held.step) {
        mt_worker_put(self->worker, snapshot);
        self->has_foreign_snapshot = true;
    }
    return MOTE_OK;
}
