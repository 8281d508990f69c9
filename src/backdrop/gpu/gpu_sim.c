#include "backdrop/gpu/gpu_sim.h"

#include "backdrop/snapshot.h"

#include <math.h>

extern const mote_part mt_wgsl_backdrop_gpu_drift, mt_wgsl_backdrop_gpu_grids,
    mt_wgsl_backdrop_gpu_mesh, mt_wgsl_backdrop_gpu_links;

#define MOST_STEPS 120 // in one dispatch

// Fewer would have more rows share their places in the grid's table, and more would be looked at.
#define SITES_IN_CELL 2

static mote_status make_shader(mote_shader *shader, const mt_backdrop_common *common,
                               const mote_part *source, const mt_binding *bindings) {
    *shader = mt_backdrop_shader(common, source);
    MOTE_TRY(mote_shader_set_buffer(*shader, "backdrop", common->buffers.frame));
    MOTE_TRY(mote_shader_set_buffer(*shader, "particles", common->buffers.particles));
    return mt_bind_buffers(*shader, bindings);
}

mote_status mt_gpu_sim_create(mt_gpu_sim *self, const mt_backdrop_common *common) {
    const mote_backdrop_buffers *buffers = &common->buffers;
    const uint64_t count = common->settings.count + MOTE_BACKDROP_MAX_ADDED;
    const mote_buffer own =
        mt_backdrop_buffer(common, "backdrop points", count * sizeof(mote_vec2));
    const mote_buffer sums = mt_backdrop_buffer(common, "backdrop sums", 3 * MT_DENSITY_BYTES);
    const mote_buffer rows = mt_backdrop_buffer(common, "backdrop rows", 4 * MT_DENSITY_BYTES);
    const mote_buffer reaches =
        mt_backdrop_buffer(common, "backdrop reaches", count * sizeof(float));
    self->grid = mote_neighbour_grid_create(common->gpu);
    MOTE_TRY(mote_owner_take(common->owner, self->grid.id));

    MOTE_TRY(make_shader(&self->drift, common, &mt_wgsl_backdrop_gpu_drift,
                         (mt_binding[]){{"own_velocities", own}, {NULL}}));
    MOTE_TRY(make_shader(&self->grids, common, &mt_wgsl_backdrop_gpu_grids,
                         (mt_binding[]){{"sums", sums},
                                        {"rows", rows},
                                        {"density", buffers->density},
                                        {"velocity", buffers->velocity},
                                        {NULL}}));
    MOTE_TRY(make_shader(&self->mesh, common, &mt_wgsl_backdrop_gpu_mesh,
                         (mt_binding[]){{"edges", buffers->edges},
                                        {"triangles", buffers->triangles},
                                        {"draws", buffers->draws},
                                        {NULL}}));
    return make_shader(
        &self->links, common, &mt_wgsl_backdrop_gpu_links,
        (mt_binding[]){
            {"reaches", reaches}, {"links", buffers->links}, {"draws", buffers->draws}, {NULL}});
}

mote_status mt_gpu_sim_compile(const mt_gpu_sim *self, uint32_t parts) {
    MOTE_TRY(parts & (MOTE_BACKDROP_MESH | MOTE_BACKDROP_LINKS)
                 ? mote_neighbour_grid_compile(self->grid)
                 : MOTE_OK);
    MOTE_TRY(parts & MOTE_BACKDROP_MESH ? mote_compile_dispatch(self->mesh, NULL) : MOTE_OK);
    MOTE_TRY(parts & MOTE_BACKDROP_LINKS ? mote_compile_dispatch(self->links, NULL) : MOTE_OK);
    for (uint32_t is_velocity = 0; is_velocity < 2; is_velocity++) {
        if (parts & (is_velocity ? MOTE_BACKDROP_VELOCITY : MOTE_BACKDROP_DENSITY)) {
            MOTE_TRY(mote_shader_set(self->grids, "IS_VELOCITY", MOTE_UINTS(is_velocity)));
            MOTE_TRY(mote_compile_dispatch(self->grids, NULL));
        }
    }
    return mote_compile_dispatch(self->drift, NULL);
}

mote_status mt_gpu_sim_update(mt_gpu_sim *self, const mt_backdrop_common *common) {
    const mote_backdrop_input *input = &common->input;
    mote_backdrop_input *last = &self->last;
    if (mt_is_same_input(input, last)) {
        return MOTE_OK;
    }
    const bool skips = input->max_steps > 0 && input->step - last->step > input->max_steps;
    uint32_t step = skips ? input->step - input->max_steps : last->step;
    const bool is_linked = input->parts & MOTE_BACKDROP_LINKS;
    uint32_t first_new = UINT32_MAX;
    if (is_linked && input->clicks != last->clicks) {
        first_new = input->count + self->added % MOTE_BACKDROP_MAX_ADDED;
        self->added += MOTE_BACKDROP_ADDED_BY_CLICK;
    }
    const uint32_t total = mt_with_added(input->count, self->added);
    // What is built again counts its instances from zero.
    MOTE_TRY(mt_backdrop_set_draws(common, &(mote_backdrop_snapshot){.added = self->added}));
    const mote_compute_pass pass = mote_compute_pass_begin(common->gpu, "backdrop drift");
    do {
        const uint32_t end = input->step - step > MOST_STEPS ? step + MOST_STEPS : input->step;
        const bool scatters = last->struct_size == 0;
        mote_shader_set(
            self->drift, "run",
            MOTE_DOUBLES(step, end, scatters,
                         input->clicks != last->clicks ? input->click_speed : 0,
                         scatters ? 1 : input->width / last->width,
                         scatters ? 1 : input->height / last->height, input->pointer_force,
                         is_linked ? 3 * fmaxf(input->pointer_force, 0) : 0, total, first_new));
        mote_dispatch(pass, self->drift, MOTE_DISPATCH(.items = total));
        first_new = UINT32_MAX;
        *last = *input;
        step = end;
    } while (step < input->step);
    self->built = 0;
    return mote_compute_pass_end(pass);
}

// Sorts particles into the grid, and runs a shader's entry on each.
static mote_status visit_sites(const mt_gpu_sim *self, const mt_backdrop_common *common,
                               mote_compute_pass pass, mote_shader shader, const char *entry,
                               uint32_t count) {
    const float area = self->last.width * self->last.height;
    MOTE_TRY(mote_neighbour_grid_build(
        self->grid, pass,
        MOTE_NEIGHBOURS(.from = common->buffers.particles, .count = count,
                        .stride = sizeof(mote_backdrop_particle), .dimensions = 2,
                        .radius = sqrtf(SITES_IN_CELL * area / (float)(count + 1)))));
    MOTE_TRY(mote_neighbour_grid_bind(self->grid, shader));
    return mote_dispatch(pass, shader, MOTE_DISPATCH(.entry = entry, .items = count));
}

static void build_grid(const mt_gpu_sim *self, mote_compute_pass pass, bool is_velocity) {
    const uint32_t nodes = is_velocity ? MT_VELOCITY_NODES : MT_DENSITY_NODES;
    mote_shader_set(self->grids, "IS_VELOCITY", MOTE_UINTS(is_velocity));
    mote_dispatch(pass, self->grids, MOTE_DISPATCH(.entry = "share", .items = self->last.count));
    mote_dispatch(pass, self->grids, MOTE_DISPATCH(.entry = "across", .items = nodes));
    mote_dispatch(pass, self->grids, MOTE_DISPATCH(.entry = "down", .items = nodes));
}

mote_status mt_gpu_sim_prepare(mt_gpu_sim *self, const mt_backdrop_common *common) {
    const uint32_t missing = self->last.parts & ~self->built;
    if (missing == 0) {
        return MOTE_OK;
    }
    const uint32_t count = self->last.count, total = mt_with_added(count, self->added);
    const mote_compute_pass pass = mote_compute_pass_begin(common->gpu, "backdrop mesh");
    mote_status status = missing & MOTE_BACKDROP_MESH
                             ? visit_sites(self, common, pass, self->mesh, "triangulate", count)
                             : MOTE_OK;
    if (status == MOTE_OK && missing & MOTE_BACKDROP_LINKS) {
        mote_shader_set(self->links, "most_neighbours", MOTE_UINTS(mt_most_neighbours(count)));
        status = visit_sites(self, common, pass, self->links, "measure", total);
        mote_dispatch(pass, self->links, MOTE_DISPATCH(.entry = "join", .items = total));
    }
    if (missing & MOTE_BACKDROP_DENSITY) {
        build_grid(self, pass, false);
    }
    if (missing & MOTE_BACKDROP_VELOCITY) {
        build_grid(self, pass, true);
    }
    self->built |= missing;
    return mote_compute_pass_finish(pass, status);
}
