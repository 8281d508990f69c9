// The neighbour grid on the GPU.
#include "compute/words.h"
#include "table.h"

#include <mote/compute.h>
#include <mote/owner.h>

extern const mote_part mt_wgsl_compute_neighbours_build, mt_wgsl_compute_neighbours_search;

#define POINT_WORDS 4

// These two are laid out as build.wgsl and search.wgsl read them.

typedef struct build_job {
    mt_neighbour_table table;
    uint32_t count, stride, position_at;
} build_job;

typedef struct search_job {
    mt_neighbour_table table;
    float radius_squared;
    uint32_t most;
} search_job;

enum {
    KEYS,
    ORDER,
    STARTS,
    POINTS,
    BUFFERS
};

typedef struct grid_state {
    mote_renderer gpu;
    mote_shader shader;
    mote_sorter sorter;
    mote_buffer buffers[BUFFERS];
    uint32_t capacity; // in particles and in cells; 0 unless all of those are ready
    search_job built;  // zeros until a build has worked
} grid_state;

static const mote_kind grid_kind = {"neighbour grid", NULL};

static mote_status create(mote_renderer gpu, mote_owner owner) {
    grid_state *grid = mote_owner_state(owner.id, &grid_kind);
    if (!grid) {
        return mote_error_status();
    }
    grid->gpu = gpu;
    grid->sorter = mote_sorter_create(gpu);
    MOTE_TRY(mote_owner_take(owner, grid->sorter.id));
    grid->shader = mote_shader_create_from(
        gpu, MOTE_SHADER(.name = "neighbour grid",
                         .parts = MOTE_PARTS(mt_wgsl_compute_neighbours_build)));
    return mote_owner_take(owner, grid->shader.id);
}

mote_neighbour_grid mote_neighbour_grid_create(mote_renderer gpu) {
    const mote_owner owner =
        mote_owner_create(gpu, MOTE_OWNER(.kind = &grid_kind, .state_size = sizeof(grid_state)));
    return (mote_neighbour_grid){mote_object_finish(owner.id, create(gpu, owner))};
}

void mote_neighbour_grid_destroy(mote_neighbour_grid grid) {
    mote_object_destroy(grid.id, &grid_kind);
}

mote_status mote_neighbour_grid_compile(mote_neighbour_grid handle) {
    const grid_state *grid = mote_owner_state(handle.id, &grid_kind);
    if (!grid) {
        return mote_error_status();
    }
    MOTE_TRY(mote_sorter_compile(grid->sorter));
    return mote_compile_dispatch(grid->shader, NULL);
}

static mote_status reserve(mote_owner owner, grid_state *grid, uint32_t count) {
    static const char *const names[BUFFERS] = {"sorted_keys", "order", "starts", "points"};
    const uint64_t limit =
        mote_renderer_get_info(grid->gpu)->max_storage_binding_size / 4 / POINT_WORDS;
    if (count <= grid->capacity) {
        return MOTE_OK;
    }
    if (count > limit) {
        return mote_fail(MOTE_ERROR_LIMIT, "'count' is %u, but this device's limit is %llu.", count,
                         (unsigned long long)limit);
    }
    const uint64_t ample = grid->capacity + grid->capacity / 2ULL;
    const uint64_t capacity = count > ample ? count : ample < limit ? ample : limit;
    grid->capacity = 0;
    grid->built = (search_job){0};
    for (int i = 0; i < BUFFERS; i++) {
        const uint64_t words = i == POINTS ? capacity * POINT_WORDS : capacity + 1;
        mote_buffer_destroy(grid->buffers[i]);
        grid->buffers[i] =
            mote_buffer_create(grid->gpu, MOTE_BUFFER(.name = names[i], .size = words * 4));
        MOTE_TRY(mote_owner_take(owner, grid->buffers[i].id));
        MOTE_TRY(mote_shader_set_buffer(grid->shader, names[i], grid->buffers[i]));
    }
    grid->capacity = (uint32_t)capacity;
    return MOTE_OK;
}

static mote_status bind_particles(const grid_state *grid, const mote_neighbours_desc *desc) {
    const uint64_t words = (uint64_t)desc->count * (desc->stride / 4);
    MOTE_TRY(mt_bind_words(grid->gpu, grid->shader, "particles",
                           (mt_words){"from", desc->from, 0, words}, NULL));
    if (desc->to.id == desc->from.id) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "'to' is written, so it needs a buffer to itself.");
    }
    return desc->to.id ? mt_bind_words(grid->gpu, grid->shader, "sorted",
                                       (mt_words){"to", desc->to, 0, words}, NULL)
                       : mote_shader_set_buffer(grid->shader, "sorted", (mote_buffer){0});
}

mote_status mote_neighbour_grid_build(mote_neighbour_grid handle, mote_compute_pass pass,
                                      const mote_neighbours_desc *given) {
    grid_state *grid = mote_owner_state(handle.id, &grid_kind);
    if (!grid) {
        return mote_error_status();
    }
    MOTE_TRY(mote_check(pass.id));
    mote_neighbours_desc desc;
    mt_neighbour_table table;
    MOTE_TRY(mt_neighbours_read(&desc, given, &table));
    const uint32_t cells = 1U << table.bits, items = desc.count > cells ? desc.count : cells;
    MOTE_TRY(bind_particles(grid, &desc));
    MOTE_TRY(reserve((mote_owner){handle.id}, grid, items));
    const build_job job = {table, desc.count, desc.stride / 4, desc.position_at / 4};
    MOTE_TRY(mote_shader_set(grid->shader, "job", mote_bytes(&job, sizeof job)));
    MOTE_TRY(
        mote_dispatch(pass, grid->shader, MOTE_DISPATCH(.entry = "find_keys", .items = items)));
    MOTE_TRY(mote_sort(grid->sorter, pass,
                       MOTE_SORT(.keys = grid->buffers[KEYS], .values = grid->buffers[ORDER],
                                 .count = desc.count, .key_bits = table.bits + 1)));
    MOTE_TRY(mote_dispatch(
        pass, grid->shader,
        MOTE_DISPATCH(.entry = desc.to.id ? "reorder" : "arrange", .items = items + 1)));
    grid->built = (search_job){table, desc.radius * desc.radius, desc.most};
    return MOTE_OK;
}

mote_part mote_neighbour_grid_part(void) {
    return mt_wgsl_compute_neighbours_search;
}

mote_status mote_neighbour_grid_bind(mote_neighbour_grid handle, mote_shader shader) {
    const grid_state *grid = mote_owner_state(handle.id, &grid_kind);
    if (!grid) {
        return mote_error_status();
    }
    if (!grid->built.most) {
        return mote_fail(MOTE_ERROR_STATE, "The %s has not been built.",
                         mote_object_label(handle.id));
    }
    MOTE_TRY(
        mote_shader_set(shader, "neighbour_grid", mote_bytes(&grid->built, sizeof grid->built)));
    MOTE_TRY(mote_shader_set_buffer(shader, "neighbour_starts", grid->buffers[STARTS]));
    return mote_shader_set_buffer(shader, "neighbour_points", grid->buffers[POINTS]);
}
