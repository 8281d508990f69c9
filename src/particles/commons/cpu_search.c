// Searches on the CPU. The VM would have a whole block wait while one particle passes over those
// that are too far. So each particle's neighbours are listed first, and its program reads that
// list.
#include "cpu.h"

#include "particles/cpu/cpu.h"

#include <string.h>

#define LIST_HEAD 2 // words: its end, and its weight

// The VM reaches them by offsets of 32 bits.
#define MOST_WORDS (1U << 30)

static uint32_t *put(uint32_t *to, const void *three, const void *fourth) {
    memcpy(to, three, 12);
    memcpy(to + 3, fourth, 4);
    return to + 4;
}

static uint32_t *put_looks(uint32_t *to, uint32_t lines, const mt_emitter *target, size_t index) {
    const mt_stored it = mt_stored_at(mt_living(target), index);
    const mt_words words = mt_words_at(target->recipe, mt_living(target), index);
    if (lines >> MT_LINE_SIZE & 1) {
        const mt_form form = mt_form_of(target, it.id, words);
        const float line[] = {mt_own_size(form, words), mt_own_rotation(target, form, words),
                              it.life};
        to = put(to, line, line);
    }
    const mote_color color = mt_own_color(target, it.color, words);
    return lines >> MT_LINE_COLOR & 1 ? put(to, &color, &color.a) : to;
}

static mote_vec3 vector_at(float *const columns[3], size_t index) {
    return (mote_vec3){columns[0][index], columns[1][index], columns[2][index]};
}

mote_status mt_take_snapshot_on_cpu(mt_snapshot *snapshot) {
    const mt_emitter *target = snapshot->target;
    const mt_columns *living = mt_living(target);
    const uint32_t lines = snapshot->reader->recipe->program->neighbour_lines;
    const size_t attributes = 4 * (size_t)__builtin_popcount(lines >> MT_LINE_ATTRIBUTES);
    MOTE_TRY(mote_reserve(&mt_pools_of(target)->memory.allocator, &snapshot->words,
                          &snapshot->capacity, living->count,
                          16 * (size_t)mt_snapshot_lines(snapshot)));
    snapshot->count = living->count;
    if (living->count == 0) {
        return MOTE_OK;
    }
    const mote_transform space = mt_snapshot_space(snapshot);
    const mt_particle_block all = mt_block_at(living, 0, living->count);
    const float *own = mt_own_at(living, 0);
    uint32_t *to = snapshot->words;
    for (size_t i = 0; i < all.count; i++) {
        const mote_vec3 position = transform_point(&space, vector_at(all.position, i));
        to = put(to, &position, all.id + i);
        if (lines >> MT_LINE_VELOCITY & 1) {
            const mote_vec3 velocity = transform_vector(&space, vector_at(all.velocity, i));
            to = put(to, &velocity, all.age + i);
        }
        to =
            lines & (1 << MT_LINE_SIZE | 1 << MT_LINE_COLOR) ? put_looks(to, lines, target, i) : to;
        for (size_t k = 0; k < attributes; k++) {
            const size_t word = snapshot->search->words[k];
            memcpy(to++, word ? own + word * living->stride + i : &(float){0}, 4);
        }
    }
    return MOTE_OK;
}

static mote_status sort(mt_pools *pools, const mt_snapshot *snapshot, uint32_t index,
                        float radius) {
    mt_cpu_commons *cpu = (mt_cpu_commons *)pools->commons;
    if (!cpu->finders[index].id) {
        const mote_neighbour_finder finder = mote_neighbour_finder_create(&pools->memory.allocator);
        MOTE_TRY(mote_check(finder.id));
        cpu->finders[index] = finder;
    }
    return mote_neighbour_finder_build(
        cpu->finders[index],
        MOTE_NEIGHBOURS(.count = radius > 0 ? snapshot->count : 0,
                        .stride = 16 * mt_snapshot_lines(snapshot),
                        .dimensions = mt_snapshot_dimensions(snapshot), .radius = radius,
                        .particles = snapshot->words,
                        .sorted = cpu->found + 4 * (size_t)snapshot->inputs.first),
        &cpu->grids[index]);
}

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

mote_status mt_search_on_cpu(mt_snapshot *snapshots, const float *radii) {
    const mt_emitter *reader = snapshots->reader;
    const mt_program *program = reader->recipe->program;
    mt_pools *pools = mt_pools_of(reader);
    mt_cpu_commons *cpu = (mt_cpu_commons *)pools->commons;
    const uint32_t alive = mt_living(reader)->count;
    uint64_t lines = 0, list_words = 0;
    for (mt_snapshot *at = snapshots; at < snapshots + program->search_count; at++) {
        at->inputs.first = (uint32_t)lines;
        lines += (uint64_t)at->count * mt_snapshot_lines(at);
        list_words +=
            least(alive, MT_BLOCK) * (LIST_HEAD + least(at->count, MOTE_PROGRAM_MAX_CANDIDATES));
    }
    const uint64_t words = 4 * lines + 4 + list_words * mt_move_job_count(reader);
    if (words >= MOST_WORDS) {
        return mote_fail(MOTE_ERROR_LIMIT, "A program's neighbours take more than 4 GiB.");
    }
    MOTE_TRY(mote_reserve(&pools->memory.allocator, &cpu->found, &cpu->found_capacity,
                          (size_t)words, 4));
    cpu->found_count = (size_t)words;
    cpu->first_list = 4 * (size_t)lines;
    cpu->list_words = (size_t)list_words;
    for (uint32_t i = 0; i < program->search_count; i++) {
        MOTE_TRY(sort(pools, &snapshots[i], i, radii[i]));
    }
    return MOTE_OK;
}

// Ids alone will not do, since those of children are hashes. Gives how many are left.
static uint32_t leave_out(uint32_t *places, uint32_t count, const mote_neighbour_cells *grid,
                          const uint32_t *records, size_t stride, mote_vec3 position, uint32_t id) {
    for (uint32_t i = 0; i < count; i++) {
        if (grid->x[places[i]] == position.x && grid->y[places[i]] == position.y &&
            records[places[i] * stride + 3] == id) {
            memmove(places + i, places + i + 1, (count - i - 1) * sizeof *places);
            return count - 1;
        }
    }
    return count;
}

void mt_list_neighbours(const mt_emitter *self, uint32_t job, void *const *columns, size_t count) {
    const mt_cpu_commons *cpu = (mt_cpu_commons *)mt_pools_of(self)->commons;
    const mt_snapshot *snapshot = mt_snapshots_of(self);
    float *const before[] = {columns[MT_PORT_BEFORE], columns[MT_PORT_BEFORE + 1],
                             columns[MT_PORT_BEFORE + 2]};
    uint32_t next = (uint32_t)(cpu->first_list + job * cpu->list_words);
    for (uint32_t k = 0; k < self->recipe->program->search_count; k++, snapshot++) {
        const uint32_t *records = cpu->found + 4 * (size_t)snapshot->inputs.first;
        for (size_t i = 0; i < count; i++) {
            const mote_vec3 position = vector_at(before, i);
            uint32_t list[LIST_HEAD + MOTE_PROGRAM_MAX_CANDIDATES];
            uint32_t *places = list + LIST_HEAD, id = 0;
            float weight = 1;
            uint32_t found = mote_neighbours_find(&cpu->grids[k], position, places,
                                                  MOTE_PROGRAM_MAX_CANDIDATES, &weight);
            if (snapshot->inputs.is_own) {
                memcpy(&id, (const float *)columns[MT_PORT_ID] + i, sizeof id);
                found = leave_out(places, found, &cpu->grids[k], records,
                                  4 * (size_t)mt_snapshot_lines(snapshot), position, id);
            }
            memcpy((float *)columns[MT_PORT_LISTS + k] + i, &next, sizeof next);
            list[0] = next + LIST_HEAD + found;
            list[1] = (uint32_t)weight;
            // Atomic, since the idle lanes of other jobs read anywhere in this memory.
            for (uint32_t word = 0; word < LIST_HEAD + found; word++) {
                __atomic_store_n(cpu->found + next++, list[word], __ATOMIC_RELAXED);
            }
        }
    }
}
