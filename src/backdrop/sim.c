#include "backdrop/drift.h"
#include "backdrop/links.h"
#include "backdrop/snapshot.h"

#include <mote/delaunay.h>
#include <mote/grid.h>

#include <math.h>
#include <string.h>

typedef struct sim {
    mote_allocator allocator;
    mote_delaunay delaunay;
    mote_gridder gridder;
    mt_drifter *drifters;
    mote_vec2 *points;
    size_t drifter_capacity, point_capacity;
    mt_linker linker;
    uint32_t added;
    mote_backdrop_input last; // all zeros before the first run
} sim;

static void release(void *state) {
    sim *self = state;
    mote_release(&self->allocator, self->drifters);
    mote_release(&self->allocator, self->points);
    mote_release(&self->allocator, self->linker.sites);
    mote_release(&self->allocator, self->linker.starts);
    mote_delaunay_destroy(self->delaunay);
    mote_gridder_destroy(self->gridder);
}

static const mote_kind sim_kind = {"backdrop simulation", release};

static mote_status create(const mote_backdrop_sim_desc *given, mote_id *id) {
    mote_backdrop_sim_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_backdrop_sim_desc"));
    sim *self = mote_object_create(
        MOTE_OBJECT(.kind = &sim_kind, .state_size = sizeof *self, .allocator = &desc.allocator),
        id);
    if (!self) {
        return mote_error_status();
    }
    self->allocator = desc.allocator;
    self->delaunay = mote_delaunay_create(MOTE_DELAUNAY(.allocator = desc.allocator));
    MOTE_TRY(mote_check(self->delaunay.id));
    self->gridder = mote_gridder_create(MOTE_GRIDDER(.allocator = desc.allocator));
    return mote_check(self->gridder.id);
}

mote_backdrop_sim mote_backdrop_sim_create(const mote_backdrop_sim_desc *desc) {
    mote_id id = 0;
    const mote_status status = create(desc, &id);
    return (mote_backdrop_sim){mote_object_finish(id, status)};
}

void mote_backdrop_sim_destroy(mote_backdrop_sim handle) {
    mote_object_destroy(handle.id, &sim_kind);
}

size_t mote_backdrop_snapshot_capacity(uint32_t count) {
    const size_t each = sizeof(mote_backdrop_particle) +
                        MT_EDGES_EACH * sizeof(mote_backdrop_edge) +
                        MT_TRIANGLES_EACH * (size_t)MT_TRIANGLE_BYTES;
    count = count < MOTE_BACKDROP_MAX_COUNT ? count : MOTE_BACKDROP_MAX_COUNT;
    return sizeof(mote_backdrop_snapshot) + MT_DENSITY_BYTES + MT_VELOCITY_BYTES + each * count +
           MOTE_BACKDROP_MAX_ADDED * sizeof(mote_backdrop_particle) +
           mt_most_links(count) * sizeof(mote_backdrop_link);
}

static mote_status check_input(const mote_backdrop_input *input) {
    const struct {
        const char *name;
        double value, low, high;
    } fields[] = {{"struct_size", input->struct_size, sizeof *input, sizeof *input},
                  {"count", input->count, 0, MOTE_BACKDROP_MAX_COUNT},
                  {"color_count", input->color_count, 1, MOTE_BACKDROP_MAX_COLORS},
                  {"width", input->width, 1, 1e6},
                  {"height", input->height, 1, 1e6},
                  {"pointer.x", input->pointer.x, -1e6, 1e6},
                  {"pointer.y", input->pointer.y, -1e6, 1e6},
                  {"pointer_radius", input->pointer_radius, 0, 1e6},
                  {"pointer_force", input->pointer_force, -1e6, 1e6},
                  {"click.x", input->click.x, -1e6, 1e6},
                  {"click.y", input->click.y, -1e6, 1e6},
                  {"click_radius", input->click_radius, 0, 1e6},
                  {"click_speed", input->click_speed, -1e6, 1e6},
                  {"speed", input->speed, 0, 1e6},
                  {"max_distance", input->max_distance, 0, 1e6}};
    for (size_t i = 0; i < MOTE_COUNT_OF(fields); i++) {
        if (!(fields[i].value >= fields[i].low && fields[i].value <= fields[i].high)) {
            return mote_fail(MOTE_ERROR_ARGUMENT,
                             "The backdrop input's %s is %.9g; expected %.9g to %.9g.",
                             fields[i].name, fields[i].value, fields[i].low, fields[i].high);
        }
    }
    for (uint32_t i = 0; i < input->color_count; i++) {
        const mote_color color = input->colors[i];
        if (!isfinite(color.r + color.g + color.b + color.a)) {
            return mote_fail(MOTE_ERROR_ARGUMENT, "The backdrop input's colour %u is not finite.",
                             i);
        }
    }
    return MOTE_OK;
}

// The last input, as it applies to all the particles.
static mote_backdrop_input for_all(const sim *self) {
    mote_backdrop_input input = self->last;
    input.count = mt_with_added(input.count, self->added);
    return input;
}

static void advance(sim *self, const mote_backdrop_input *input) {
    mote_backdrop_input *last = &self->last;
    if (input->seed != last->seed || input->count != last->count || input->step < last->step) {
        mt_drift_scatter(self->drifters, input);
        last->step = last->clicks = self->added = 0;
    } else if (input->width != last->width || input->height != last->height) {
        for (uint32_t i = 0; i < mt_with_added(input->count, self->added); i++) {
            mote_vec2 *at = &self->drifters[i].position;
            *at = (mote_vec2){at->x / last->width * input->width,
                              at->y / last->height * input->height};
        }
    }
    if (input->clicks != last->clicks && input->parts & MOTE_BACKDROP_LINKS) {
        mt_drift_add(self->drifters, input, self->added);
        self->added += MOTE_BACKDROP_ADDED_BY_CLICK;
    } else if (input->clicks != last->clicks) {
        mt_drift_kick(self->drifters, input);
    }
    const bool skips = input->max_steps > 0 && input->step - last->step > input->max_steps;
    const uint32_t first = skips ? input->step - input->max_steps : last->step;
    *last = *input;
    const mote_backdrop_input all = for_all(self);
    for (uint32_t step = first; step < input->step; step++) {
        mt_drift_step(self->drifters, &all, step);
    }
}

static bool is_short(const sim *self, uint32_t a, uint32_t b) {
    const float x = self->points[a].x - self->points[b].x;
    const float y = self->points[a].y - self->points[b].y;
    return x * x + y * y <= self->last.max_distance * self->last.max_distance;
}

static uint32_t opposite_corner(const mote_triangulation *mesh, uint32_t edge) {
    return edge == MOTE_NO_EDGE ? edge : mesh->triangles[edge % 3 == 0 ? edge + 2 : edge - 1];
}

static mote_status build_mesh(sim *self, mote_backdrop_snapshot *out) {
    for (uint32_t i = 0; i < out->count; i++) {
        self->points[i] = self->drifters[i].position;
    }
    const mote_triangulation *mesh = NULL;
    MOTE_TRY(mote_delaunay_triangulate(
        self->delaunay, mote_floats((const float *)self->points, 2 * (size_t)out->count), &mesh));
    const uint32_t *corners = mesh->triangles;

    // Both lists are written always and kept sometimes, since a branch would be a coin toss.
    mote_backdrop_edge *edges = (void *)((char *)out + out->edges);
    uint32_t count = 0;
    for (uint32_t e = 0; e < 3 * mesh->triangle_count; e++) {
        const uint32_t twin = mesh->halfedges[e], end = corners[mote_next_edge(e)];
        edges[count] = (mote_backdrop_edge){corners[e], end, opposite_corner(mesh, e),
                                            opposite_corner(mesh, twin)};
        count += (uint32_t)(e < twin) & is_short(self, corners[e], end);
    }
    for (uint32_t i = 1; mesh->triangle_count == 0 && i < mesh->hull_count; i++) {
        edges[count] =
            (mote_backdrop_edge){mesh->hull[i - 1], mesh->hull[i], UINT32_MAX, UINT32_MAX};
        count += is_short(self, mesh->hull[i - 1], mesh->hull[i]);
    }
    out->edge_count = count;
    out->triangles = out->edges + count * (uint32_t)sizeof *edges;

    uint32_t *triangles = (void *)(edges + count);
    count = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++, corners += 3) {
        memcpy(triangles + 3 * (size_t)count, corners, MT_TRIANGLE_BYTES);
        count += (uint32_t)is_short(self, corners[0], corners[1]) &
                 is_short(self, corners[1], corners[2]) & is_short(self, corners[2], corners[0]);
    }
    out->triangle_count = count;
    out->size = out->triangles + count * MT_TRIANGLE_BYTES;
    return MOTE_OK;
}

static mote_status write_snapshot(sim *self, mote_backdrop_snapshot *out) {
    const mote_backdrop_input *input = &self->last, all = for_all(self);
    *out = (mote_backdrop_snapshot){.seed = input->seed,
                                    .count = input->count,
                                    .step = input->step,
                                    .parts = input->parts,
                                    .width = input->width,
                                    .height = input->height,
                                    .particles = sizeof *out,
                                    .added = self->added};
    out->density = out->particles + all.count * (uint32_t)sizeof(mote_backdrop_particle);
    out->velocity = out->density + (input->parts & MOTE_BACKDROP_DENSITY ? MT_DENSITY_BYTES : 0);
    out->edges = out->velocity + (input->parts & MOTE_BACKDROP_VELOCITY ? MT_VELOCITY_BYTES : 0);
    out->size = out->triangles = out->edges;

    char *bytes = (char *)out;
    mote_backdrop_particle *particles = (void *)(bytes + out->particles);
    mt_drift_report(self->drifters, &all, particles);
    mote_grid grid = {sizeof grid, .area = {0, 0, input->width, input->height}};
    mote_grid_source source = {sizeof source, (const float *)particles, input->count,
                               sizeof *particles / sizeof(float)};
    if (input->parts & MOTE_BACKDROP_DENSITY) {
        grid.columns = MOTE_BACKDROP_DENSITY_COLUMNS;
        grid.rows = MOTE_BACKDROP_DENSITY_ROWS;
        source.radius = MOTE_BACKDROP_DENSITY_RADIUS;
        MOTE_TRY(
            mote_gridder_density(self->gridder, &grid, &source, (void *)(bytes + out->density)));
    }
    if (input->parts & MOTE_BACKDROP_VELOCITY) {
        grid.columns = MOTE_BACKDROP_VELOCITY_COLUMNS;
        grid.rows = MOTE_BACKDROP_VELOCITY_ROWS;
        source.radius = MOTE_BACKDROP_VELOCITY_RADIUS;
        MOTE_TRY(
            mote_gridder_velocity(self->gridder, &grid, &source, (void *)(bytes + out->velocity)));
    }
    MOTE_TRY(input->parts & MOTE_BACKDROP_MESH ? build_mesh(self, out) : MOTE_OK);
    out->links = out->size;
    return input->parts & MOTE_BACKDROP_LINKS
               ? mt_link(&self->linker, &self->allocator, input->max_distance, out)
               : MOTE_OK;
}

mote_status mote_backdrop_sim_run(mote_backdrop_sim handle, const mote_backdrop_input *input,
                                  mote_backdrop_snapshot *snapshot, size_t capacity) {
    sim *self = mote_object_state(handle.id, &sim_kind);
    if (!self) {
        return mote_error_status();
    }
    if (!input || !snapshot) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The backdrop's input or snapshot is NULL.");
    }
    MOTE_TRY(check_input(input));
    const size_t needed = mote_backdrop_snapshot_capacity(input->count);
    if (capacity < needed) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "The snapshot has room for %zu bytes; %u particles need %zu.", capacity,
                         input->count, needed);
    }
    MOTE_TRY(mote_reserve(&self->allocator, &self->drifters, &self->drifter_capacity,
                          input->count + MOTE_BACKDROP_MAX_ADDED, sizeof *self->drifters));
    MOTE_TRY(mote_reserve(&self->allocator, &self->points, &self->point_capacity, input->count,
                          sizeof *self->points));
    advance(self, input);
    return write_snapshot(self, snapshot);
}
