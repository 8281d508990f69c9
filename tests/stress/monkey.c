// Runs the topics, keeps their handles, and judges their results.
#include "monkey.h"

#include "render/renderer.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_KINDS = 64,
    HANDLES_OF_A_KIND = 4,
    MAX_CALLS = 512,
    LARGEST_BLOCK = 4 << 20,
    GPU_MEMORY = 48 << 20
};

typedef struct shelf {
    const char *kind;
    mote_id ids[HANDLES_OF_A_KIND];
    bool owned[HANDLES_OF_A_KIND];
    uint32_t count;
} shelf;

typedef struct tally {
    const char *call;
    bool has_worked;
} tally;

static struct {
    uint32_t seed, draws, wildness, failure_rate;
    bool real_driver, tracing;
    mote_renderer gpu, foreign;
    shelf shelves[MAX_KINDS];
    _Atomic size_t allocations, live;
} game;

static tally tallies[MAX_CALLS];
static tally *current;

uint32_t below(uint32_t limit) {
    return limit ? mote_random(game.seed, game.draws++, 0, 0) % limit : 0;
}

bool one_in(uint32_t times) {
    return below(times) == 0;
}

bool wild(void) {
    return one_in(game.wildness);
}

bool on_real_driver(void) {
    return game.real_driver;
}

static void *allocate(size_t size, void *user) {
    (void)user;
    const uint32_t chance = mote_random(game.seed, game.allocations++, 0, 1);
    if (size > LARGEST_BLOCK || (game.failure_rate && chance % game.failure_rate == 0)) {
        return NULL;
    }
    game.live++;
    return malloc(size);
}

static void release(void *memory, void *user) {
    (void)user;
    game.live--;
    free(memory);
}

mote_allocator monkey_allocator(void) {
    return (mote_allocator){allocate, release};
}

bool monkey_begin(const char *call) {
    if (one_in(2)) {
        return false;
    }
    for (current = tallies; current->call && current->call != call; current++) {
        assert_true(current + 2 < tallies + MAX_CALLS);
    }
    current->call = call;
    if (game.tracing) {
        fprintf(stderr, "%.100s\n", call);
    }
    mote_fail(MOTE_OK, NULL);
    return true;
}

void monkey_settle(mote_status status) {
    const bool failed = status > MOTE_PENDING;
    if (game.tracing && failed) {
        fprintf(stderr, "    %d: %s\n", status, mote_error());
    }
    // The recording device refuses only what the renderer should have refused first.
    if (status > MOTE_ERROR_UNSUPPORTED || (status == MOTE_ERROR_DEVICE && !game.real_driver) ||
        (failed && (mote_error_status() != status || !mote_error()[0]))) {
        fail_msg("Seed %u: %s gave status %d, and the last error is %d: %s", game.seed,
                 current->call, status, mote_error_status(), mote_error());
    }
    current->has_worked |= !failed;
}

size_t monkey_count_unproven(void) {
    size_t count = 0;
    for (const tally *each = tallies; each->call; each++) {
        if (!each->has_worked) {
            print_error("This never worked: %s\n", each->call);
            count++;
        }
    }
    return count;
}

static shelf *shelf_of(const char *kind) {
    shelf *found = game.shelves;
    while (found->kind && strcmp(found->kind, kind) != 0) {
        assert_true(++found < game.shelves + MAX_KINDS - 1);
    }
    found->kind = kind;
    return found;
}

// It takes the place of a dead handle if there is one, and otherwise of the oldest.
mote_status monkey_keep(const char *kind, mote_id id, bool owned) {
    shelf *place = shelf_of(kind);
    uint32_t index = 0;
    while (index < HANDLES_OF_A_KIND && mote_alive(place->ids[index])) {
        index++;
    }
    const mote_status status = mote_check(id);
    if (status != MOTE_OK && index == HANDLES_OF_A_KIND) {
        return status;
    }
    index = index < HANDLES_OF_A_KIND ? index : place->count++ % HANDLES_OF_A_KIND;
    if (place->owned[index] && place->ids[index] != id) {
        mote_destroy(place->ids[index]);
    }
    place->ids[index] = id;
    place->owned[index] = owned;
    return status;
}

static mote_id wrong_id(const char *kind) {
    const mote_id ids[] = {0, UINT64_MAX, any_u64(1 << 30), game.foreign.id,
                           shelf_of(kind)->ids[below(HANDLES_OF_A_KIND)]};
    const mote_id other = game.shelves[below(MAX_KINDS / 2)].ids[below(HANDLES_OF_A_KIND)];
    return one_in(3) ? other : ids[below(MOTE_COUNT_OF(ids))];
}

static mote_id live_id(const char *kind) {
    const shelf *place = shelf_of(kind);
    mote_id id = 0;
    for (uint32_t i = 0, first = below(HANDLES_OF_A_KIND); i < HANDLES_OF_A_KIND; i++) {
        id = mote_alive(id) ? id : place->ids[(first + i) % HANDLES_OF_A_KIND];
    }
    return id;
}

mote_id any_id(const char *kind) {
    if (wild()) {
        return wrong_id(kind);
    }
    if (strcmp(kind, "renderer") == 0) {
        return wild() ? game.foreign.id : game.gpu.id;
    }
    return live_id(kind);
}

static void end_passes(void) {
    for (int i = 0; i < HANDLES_OF_A_KIND; i++) {
        mote_render_pass_end((mote_render_pass){shelf_of("render_pass")->ids[i]});
        mote_compute_pass_end((mote_compute_pass){shelf_of("compute_pass")->ids[i]});
    }
}

void leave_pass(void) {
    if (!wild()) {
        end_passes();
    }
}

void leave_frame(void) {
    leave_pass();
    if (!wild()) {
        mote_frame_end(game.gpu);
    }
}

mote_render_pass any_render_pass(void) {
    if (!mote_alive(live_id("render_pass"))) {
        leave_pass();
        monkey_keep("render_pass", mote_render_pass_begin(ANY(renderer), any_pass_desc()).id, true);
    }
    return ANY(render_pass);
}

mote_compute_pass any_compute_pass(void) {
    if (!mote_alive(live_id("compute_pass"))) {
        leave_pass();
        monkey_keep("compute_pass", mote_compute_pass_begin(ANY(renderer), any_text("c")).id, true);
    }
    return ANY(compute_pass);
}

static mote_renderer open_recording(void) {
    return mote_recording_create(
        MOTE_RECORDING(.allocator = monkey_allocator(), .delay = below(3),
                       .memory_limit = GPU_MEMORY,
                       .max_storage_binding_size = one_in(4) ? 1 << 16 : 0));
}

static void open_renderers(void) {
    game.foreign = open_recording();
    game.gpu = game.real_driver
                   ? mote_renderer_create(MOTE_RENDERER(.allocator = monkey_allocator(),
                                                        .default_limits = one_in(2)))
                   : open_recording();
    assert_ok(mote_renderer_wait(game.foreign));
    assert_ok(mote_renderer_wait(game.gpu));
    mt_renderer_of(game.gpu)->device->memory_limit = GPU_MEMORY;
    monkey_keep("target", mote_target_create(game.gpu, MOTE_TARGET(.width = 32, .height = 24)).id,
                true);
}

// Whatever came before, a device that was not lost still draws.
static void check_it_still_works(void) {
    end_passes();
    mote_frame_end(game.gpu);
    if (mote_renderer_wait(game.gpu) == MOTE_ERROR_LOST) {
        return;
    }
    mt_renderer_of(game.gpu)->device->memory_limit = 2 * GPU_MEMORY;
    const mote_target target = mote_target_create(game.gpu, MOTE_TARGET(.width = 1, .height = 1));
    assert_ok(mote_render_pass_end(mote_render_pass_begin(
        game.gpu, MOTE_RENDER_PASS(.target = target, .clear = {1, 0, 1, 1}))));
    uint8_t pixel[4];
    assert_ok(mote_target_read_wait(target, pixel, sizeof pixel));
    assert_memory_equal(pixel, ((uint8_t[]){255, 0, 255, 255}), sizeof pixel);
}

static void close_all(void) {
    mote_renderer_destroy(game.gpu);
    mote_renderer_destroy(game.foreign);
    for (const shelf *each = game.shelves; each->kind; each++) {
        for (int i = 0; i < HANDLES_OF_A_KIND; i++) {
            mote_destroy(each->ids[i]);
        }
    }
    if (game.live != 0) {
        fail_msg("Seed %u leaves %zu blocks of memory.", game.seed, (size_t)game.live);
    }
}

static void play_one(monkey_topic *const *topics) {
    size_t count = 0;
    while (topics[count]) {
        count++;
    }
    topics[below(count)](); // NOLINT(clang-analyzer-core.CallAndMessage): it is before the NULL
    if (!one_in(4)) {
        leave_pass();
    }
    mote_recording_clear(game.gpu);
    mote_recording_clear(game.foreign);
}

void monkey_play(uint32_t seed, uint32_t topics, bool real_driver) {
    static const uint32_t wildnesses[] = {12, 40, 100, 400};
    monkey_topic *const *const fields[] = {render_topics, kit_topics, sprite_topics,
                                           particle_topics, cpu_topics};
    memset(&game, 0, sizeof game);
    game.seed = seed;
    game.real_driver = real_driver;
    game.tracing = getenv("MOTE_STRESS_SEED") != NULL;
    game.wildness = wildnesses[below(MOTE_COUNT_OF(wildnesses))];
    memset(any_memory(), 0, PLAYGROUND_SIZE);
    open_renderers();
    game.failure_rate = one_in(4) ? 200 : 0;
    const uint32_t lose_at = below(4 * topics);
    // Dwelling on one field builds up deeper states.
    monkey_topic *const *favourite = fields[seed % MOTE_COUNT_OF(fields)];
    for (uint32_t i = 0; i < topics; i++) {
        play_one(one_in(4)   ? fields[below(MOTE_COUNT_OF(fields))]
                 : one_in(5) ? render_topics
                             : favourite);
        if (i == lose_at) {
            assert_ok(mote_renderer_lose(game.gpu));
        }
    }
    game.failure_rate = 0;
    check_it_still_works();
    close_all();
}
