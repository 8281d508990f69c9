#include "compute/searches.h"

#include <stdlib.h>

// A neighbour that is misreported gets a number that no dot has.
static const char WGSL[] =
    "struct Dot { number: u32, x: f32, y: f32, z: f32, tag: u32 }\n"
    "@group(0) @binding(0) var<uniform> job: vec3u;\n" // places, the room in a row, dimensions
    "@group(0) @binding(1) var<storage> places: array<array<f32, 3>>;\n"
    "@group(0) @binding(2) var<storage> sorted: array<Dot>;\n"
    "@group(0) @binding(3) var<storage, read_write> out: array<u32>;\n"
    "@compute @workgroup_size(64) fn search(@builtin(global_invocation_id) id: vec3u) {\n"
    "    if id.x >= job.x { return; }\n"
    "    let at = vec3f(places[id.x][0], places[id.x][1], places[id.x][2]);\n"
    "    var near = neighbours_of(at);\n"
    "    var count = 0u;\n"
    "    while next_neighbour(&near) {\n"
    "        let it = sorted[near.index];\n"
    "        let offset = vec3f(it.x - at.x, it.y - at.y, select(0, it.z - at.z, job.z == 3));\n"
    "        let is_true = it.number == near.item && all(near.offset == offset) &&\n"
    "            abs(near.distance_squared - dot(offset, offset)) <= near.distance_squared / 1e6;\n"
    "        out[2 * job.x + id.x * job.y + count] = select(~0u, near.item, is_true);\n"
    "        count++;\n"
    "    }\n"
    "    out[id.x] = count;\n"
    "    out[job.x + id.x] = u32(near.weight);\n"
    "}\n";

static size_t word_count(const searches *plan) {
    return (size_t)plan->place_count * (2 + plan->most);
}

static findings findings_in(const searches *plan, dot *sorted, uint32_t *words) {
    return (findings){sorted, words, words + plan->place_count,
                      words + (size_t)2 * plan->place_count};
}

static mote_neighbours_desc desc_of(const searches *plan) {
    return *MOTE_NEIGHBOURS(.count = plan->count, .stride = sizeof(dot),
                            .position_at = offsetof(dot, position), .dimensions = plan->dimensions,
                            .radius = plan->radius, .most = plan->most);
}

static mote_buffer buffer_with(const void *bytes, size_t size) {
    const mote_buffer buffer = mote_buffer_create(test_gpu(), MOTE_BUFFER(.size = size + 20));
    assert_ok(bytes && size ? mote_buffer_write(buffer, 0, bytes, size) : mote_check(buffer.id));
    return buffer;
}

// One grid serves every call, so it has always held some other build before.
findings search_on_gpu(const searches *plan) {
    static mote_neighbour_grid grid;
    static mote_shader shader;
    if (!grid.id) {
        grid = mote_neighbour_grid_create(test_gpu());
        shader = mote_shader_create_from(
            test_gpu(), MOTE_SHADER(.parts = MOTE_PARTS(mote_neighbour_grid_part(),
                                                        MOTE_TEXT("search", WGSL))));
    }
    mote_neighbours_desc desc = desc_of(plan);
    desc.from = buffer_with(plan->dots, plan->count * sizeof(dot));
    desc.to = buffer_with(NULL, plan->count * sizeof(dot));
    const mote_buffer places = buffer_with(plan->places, plan->place_count * sizeof(mote_vec3));
    const mote_buffer out = buffer_with(NULL, word_count(plan) * 4);
    const uint32_t job[] = {plan->place_count, plan->most, plan->dimensions};
    assert_ok(mote_shader_set(shader, "job", mote_bytes(job, sizeof job)));
    assert_ok(mote_shader_set_buffer(shader, "places", places));
    assert_ok(mote_shader_set_buffer(shader, "sorted", desc.to));
    assert_ok(mote_shader_set_buffer(shader, "out", out));

    const mote_compute_pass pass = mote_compute_pass_begin(test_gpu(), "search");
    assert_ok(mote_neighbour_grid_build(grid, pass, &desc));
    if (plan->count % 2) { // the grid alone must be the same, with no reordering
        mote_neighbours_desc alone = desc;
        alone.to = (mote_buffer){0};
        assert_ok(mote_neighbour_grid_build(grid, pass, &alone));
    }
    assert_ok(mote_neighbour_grid_bind(grid, shader));
    assert_ok(mote_dispatch(pass, shader, MOTE_DISPATCH(.items = plan->place_count)));
    assert_ok(mote_compute_pass_end(pass));

    const findings all = findings_in(plan, test_read_buffer(desc.to), test_read_buffer(out));
    mote_buffer_destroy(desc.from);
    mote_buffer_destroy(desc.to);
    mote_buffer_destroy(places);
    mote_buffer_destroy(out);
    return all;
}

findings search_on_cpu(const searches *plan) {
    const findings all =
        findings_in(plan, calloc(plan->count + 1, sizeof(dot)), calloc(word_count(plan), 4));
    const mote_neighbour_finder finder = mote_neighbour_finder_create(NULL);
    mote_neighbours_desc desc = desc_of(plan);
    desc.particles = plan->dots;
    desc.sorted = all.sorted;
    mote_neighbour_cells cells;
    assert_ok(mote_neighbour_finder_build(finder, &desc, &cells));
    uint32_t *indices = malloc(plan->most * sizeof *indices); // no more, for the sanitizer
    for (size_t place = 0; place < plan->place_count; place++) {
        float weight = 0;
        all.counts[place] =
            mote_neighbours_find(&cells, plan->places[place], indices, plan->most, &weight);
        all.weights[place] = (uint32_t)weight;
        for (uint32_t k = 0; k < all.counts[place]; k++) {
            const uint32_t i = indices[k];
            const dot *it = &all.sorted[i];
            assert_true(it->number == cells.items[i] && it->position.x == cells.x[i] &&
                        it->position.y == cells.y[i] &&
                        cells.z[i] == (plan->dimensions == 3 ? it->position.z : 0));
            all.found[place * plan->most + k] = it->number;
        }
    }
    free(indices);
    mote_neighbour_finder_destroy(finder);
    return all;
}

void findings_free(findings *all) {
    free(all->sorted);
    free(all->counts);
}
