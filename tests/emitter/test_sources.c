// Births on images, text, meshes and paths, against places that are worked out here.
#include "subject.h"

#include "support/gpu.h"

#include <mote/io.h>

#include <stdlib.h>

#define STILL "speed=0; life=100"

static size_t count;

// Gives the source to a new emitter or to the last, destroys its handle, and reads a burst.
static const mote_particle *burst(void **state, mote_source source, const char *settings,
                                  uint32_t births) {
    static mote_emitter emitters[2];
    mote_emitter *emitter = &emitters[*state != NULL];
    if (!emitter->id) {
        *emitter = subject_of(state, STILL, NULL);
        assert_ok(mote_owner_take(mote_owner_create(test_gpu(), NULL), emitter->id));
    }
    restart(*emitter, settings);
    assert_ok(mote_emitter_set_source(*emitter, source));
    mote_source_destroy(source);
    assert_ok(mote_emitter_emit(*emitter, births));
    advance(*emitter, 1, 0);
    const mote_particle *particles = living(*emitter, &count);
    assert_int_equal(count, births);
    return particles;
}

// Calls each particle `at`.
#define EACH(list) for (const mote_particle *at = (list), *end = at + count; at < end; at++)

// 4 x 2: red, nothing, half of green, nothing; below, nothing but a dim blue at the right.
static uint8_t logo[2][4][4] = {{{255, 0, 0, 255}, {9, 9, 9, 0}, {0, 255, 0, 128}},
                                {[3] = {0, 0, 128, 255}}};

TEST(an_image_fits_the_extent_and_gives_its_colours_by_alpha) {
    const mote_source source = mote_source_from_image(MOTE_IMAGE_SOURCE(.image = {4, 2, **logo}));
    size_t counts[2][4] = {0};
    EACH(burst(state, source, STILL "; extent=8,100,3; colors=1,1,0.5,0.5", 6380)) {
        const int x = (int)floorf(at->position.x / 2 + 2), y = at->position.y < 0;
        assert_true(x >= 0 && x < 4 && fabsf(at->position.y) <= 2 && at->position.z == 0);
        assert_vec3((mote_vec3){at->color.r, at->color.g, at->color.b}, logo[y][x][0] / 255.0,
                    logo[y][x][1] / 255.0, logo[y][x][2] / 510.0, 0.005);
        assert_near(at->color.a, 0.5, 0.005);
        counts[y][x]++;
    }
    for (int i = 0; i < 8; i++) {
        const size_t got = counts[i / 4][i % 4], alpha = logo[i / 4][i % 4][3];
        assert_near(got, 10.0 * alpha, alpha ? 6 : 0);
    }
}

TEST(brightness_weighs_pixels_by_their_luma) {
    const double weights[] = {0.2126, 0.7152 * 128 / 255, 0.0722 * 128 / 255};
    const mote_source source = mote_source_from_image(
        MOTE_IMAGE_SOURCE(.image = {4, 2, **logo}, .sample = MOTE_SAMPLE_BRIGHTNESS));
    double counts[3] = {0}, deepest = 0;
    EACH(burst(state, source, STILL "; extent=0,1,0; depth=0.5", 10000)) {
        counts[at->position.x < 0 ? 0 : at->position.x < 0.5 ? 1 : 2]++;
        deepest = fmax(deepest, fabsf(at->position.z));
    }
    assert_near(deepest, 0.25, 1e-3);
    for (int i = 0; i < 3; i++) {
        assert_near(counts[i] / 10000, weights[i] / (weights[0] + weights[1] + weights[2]), 0.005);
    }
}

// With 16 in a cell, white noise would be out by 4 on average.
TEST(any_burst_covers_a_picture_evenly) {
    static uint8_t pixels[64 * 64 * 4];
    for (int columns = 16; columns >= 12; columns -= 4) {
        for (int i = 0; i < 64 * 64; i++) {
            pixels[4 * i + 3] = i % 64 < 4 * columns ? 255 : 0;
        }
        int cells[16][16] = {0};
        EACH(burst(state, mote_source_from_image(MOTE_IMAGE_SOURCE(.image = {64, 64, pixels})),
                   STILL "; extent=15.9999", 256 * columns)) {
            cells[(int)(at->position.x + 8)][(int)(at->position.y + 8)]++;
        }
        double squares = 0;
        for (int i = 0; i < 16 * columns; i++) {
            const int error = cells[i / 16][i % 16] - 16;
            squares += error * error;
        }
        assert_true(sqrt(squares / (16 * columns)) < 1.3);
    }
}

TEST(a_large_image_is_shrunk_without_taking_colour_from_what_is_clear) {
    const mote_image image = {4100, 2050, calloc(4100 * (size_t)2050, 4)};
    for (size_t i = 0; i < (size_t)4100 * 2050; i++) {
        const bool inked = i % 4100 > 3075 && i / 4100 < 1025;
        memcpy(image.pixels + 4 * i,
               inked ? (uint8_t[]){0, 0, 255, 255} : (uint8_t[]){255, 0, 0, 0}, 4);
    }
    EACH(burst(state, mote_source_from_image(MOTE_IMAGE_SOURCE(.image = image)), STILL "; extent=4",
               20000)) {
        assert_true(at->position.x > 0.998 && at->position.y > -0.002);
        assert_true(at->color.r == 0 && at->color.b == 1);
    }
    free(image.pixels);
}

// Each character is a square of ink, half an em wide; '?' is missing.
static mote_status shape_squares(const char *text, size_t size, const mote_shaped_glyph **glyphs,
                                 size_t *shaped, void *user) {
    static mote_shaped_glyph line[16];
    (void)user;
    for (uint32_t i = 0; i < size; i++) {
        line[i] = (mote_shaped_glyph){text[i] == '?' ? MOTE_GLYPH_MISSING : (uint8_t)text[i], i, 1};
    }
    *glyphs = line;
    *shaped = size;
    return MOTE_OK;
}

static mote_status draw_square(uint32_t glyph, uint32_t em, mote_glyph_image *image, void *user) {
    static uint8_t ink[256 * 256];
    (void)user;
    const uint32_t side = glyph == ' ' ? 0 : em / 2;
    *image = (mote_glyph_image){0, -(int32_t)side, side, side, memset(ink, 255, sizeof ink)};
    return MOTE_OK;
}

static const mote_font_source squares = {sizeof squares, .ascent = 0.75f, .descent = 0.25f,
                                         .shape = shape_squares, .render = draw_square};

TEST(lines_are_aligned_and_their_ink_is_centred) {
    const double starts[] = {[MOTE_TEXT_CENTER] = 1, [MOTE_TEXT_LEFT] = 0, [MOTE_TEXT_RIGHT] = 2};
    for (mote_text_align align = MOTE_TEXT_CENTER; align <= MOTE_TEXT_RIGHT; align++) {
        const mote_source source = mote_source_from_text(
            MOTE_TEXT_SOURCE(.text = "a b\r\nc\n", .glyphs = &squares, .align = align));
        size_t below = 0;
        EACH(burst(state, source, STILL "; extent=2.5,9,0", 3000)) { // an em is then a unit
            const double x = at->position.x + 1.25, y = at->position.y;
            assert_near(fabs(y), 0.5, 0.255);
            assert_near(x, (y < 0 ? starts[align] : x < 1 ? 0 : 2) + 0.25, 0.255);
            below += y < 0;
        }
        assert_near(below, 1000, 3);
    }
}

TEST(a_missing_character_is_a_box) {
    EACH(burst(state, mote_source_from_text(MOTE_TEXT_SOURCE(.text = "?", .glyphs = &squares)),
               STILL "; extent=0,0.7,0", 500)) {
        assert_near(fmax(fabsf(at->position.x) - 0.23, fabsf(at->position.y) - 0.35), -0.035, 0.04);
    }
}

// Hebrew's yod hangs from the top of the line, and its final nun goes below it.
TEST(text_runs_in_its_own_direction) {
    const mote_source source =
        mote_source_from_text(MOTE_TEXT_SOURCE(.text = "ין", .files = mote_io_files()));
    float lowest[2] = {0};
    EACH(burst(state, source, STILL, 2000)) {
        lowest[at->position.x > 0] = fminf(lowest[at->position.x > 0], at->position.y);
    }
    assert_near(lowest[0], -0.5, 0.01);
    assert_near(lowest[1], 0, 0.05);
}

// A triangle of area 2 that faces z, and one of area 6 that faces -x.
static const mote_vec3 pair[] = {{0, 0, 1},  {2, 0, 1},  {0, 2, 1},
                                 {-1, 0, 0}, {-1, 0, 3}, {-1, 4, 0}};
static const mote_color paints[] = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1},
                                    {1, 1, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 1}};

TEST(a_surface_is_covered_by_area_with_its_colours_and_normals) {
    const mote_source source = mote_source_from_mesh(
        MOTE_MESH_SOURCE(.positions = pair, .colors = paints, .vertex_count = 6));
    size_t first = 0, corner = 0;
    EACH(burst(state, source, "speed=2; outward=true", 8000)) {
        const mote_vec3 p = at->position;
        if (p.x >= 0) {
            assert_true(p.z == 1 && p.y >= 0 && p.x + p.y <= 2.0001);
            assert_vec3((mote_vec3){at->color.r, at->color.g, at->color.b}, 1 - (p.x + p.y) / 2,
                        p.x / 2, p.y / 2, 0.005);
        }
        assert_vec3(at->velocity, p.x < 0 ? -2 : 0, 0, p.x < 0 ? 0 : 2, 1e-5);
        first += p.x >= 0;
        corner += p.x >= 1;
    }
    assert_near(first, 2000, 4);
    assert_near(corner, 500, 15);
}

TEST(each_vertex_gets_a_particle_in_turn) {
    const mote_vec3 normals[] = {{0, 3, 0}, {0, 3, 0}, {0, 3, 0}, {0, 3, 0}, {0, 3, 0}, {0, 3, 0}};
    const mote_source source =
        mote_source_from_mesh(MOTE_MESH_SOURCE(.positions = pair, .normals = normals,
                                               .vertex_count = 6, .sample = MOTE_SAMPLE_VERTICES));
    size_t counts[6] = {0};
    EACH(burst(state, source, "outward=true; direction=1,0,0", 12)) {
        assert_vec3(at->velocity, 0, 1, 0, 1e-5);
        for (int i = 0; i < 6; i++) {
            const mote_vec3 p = at->position;
            counts[i] += p.x == pair[i].x && p.y == pair[i].y && p.z == pair[i].z;
        }
    }
    assert_memory_equal(counts, ((size_t[]){2, 2, 2, 2, 2, 2}), sizeof counts);
}

static void add_box(mote_vec3 *corners, uint32_t *triangles, uint32_t number, mote_vec3 low,
                    mote_vec3 high) {
    static const char faces[] = "021123456576014154263367042246135375";
    for (uint32_t i = 0; i < 8; i++) {
        corners[8 * number + i] =
            (mote_vec3){i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
    }
    for (uint32_t i = 0; i < 36; i++) {
        triangles[36 * number + i] = 8 * number + (uint32_t)(faces[i] - '0');
    }
}

TEST(a_volume_is_filled_evenly_and_what_overlaps_counts_once) {
    mote_vec3 corners[24];
    uint32_t triangles[108];
    add_box(corners, triangles, 0, (mote_vec3){0, 0, 0}, (mote_vec3){2, 2, 2});
    add_box(corners, triangles, 1, (mote_vec3){0, 0, 1}, (mote_vec3){2, 2, 3});
    add_box(corners, triangles, 2, (mote_vec3){0, 0, 5}, (mote_vec3){1, 1, 9});
    const mote_source source = mote_source_from_mesh(
        MOTE_MESH_SOURCE(.positions = corners, .vertex_count = 24, .triangles = triangles,
                         .triangle_count = 36, .sample = MOTE_SAMPLE_VOLUME));
    size_t layers[9] = {0};
    EACH(burst(state, source, STILL, 16000)) {
        const mote_vec3 p = at->position;
        assert_true(fminf(p.x, p.y) >= 0 && fmaxf(p.x, p.y) <= (p.z < 4 ? 2 : 1) && p.z >= 0);
        layers[(int)fminf(p.z, 8)]++;
    }
    for (int z = 0; z < 9; z++) {
        assert_near(layers[z], z < 3 ? 4000 : z < 5 ? 0 : 1000, 50);
    }
}

TEST(a_path_is_walked_in_even_steps_or_covered_by_length) {
    const mote_vec3 bend[] = {{0, 0, 0}, {3, 0, 0}, {3, 0, 0}, {3, 0, 1}};
    const mote_source steps =
        mote_source_from_path(MOTE_PATH_SOURCE(.points = bend, .point_count = 4, .steps = 6));
    EACH(burst(state, steps, "outward=true", 14)) {
        const double along = at->id % 6 * 0.8;
        assert_vec3(at->position, fmin(along, 3), 0, fmax(along - 3, 0), 1e-5);
        assert_vec3(at->velocity, along<3, 0, along> 3, 1e-5);
    }
    size_t units[4] = {0};
    EACH(burst(state, mote_source_from_path(MOTE_PATH_SOURCE(.points = bend, .point_count = 4)),
               STILL, 400)) {
        units[(int)at->position.x]++;
    }
    for (int i = 0; i < 4; i++) {
        assert_near(units[i], 100, 3);
    }
}

TEST(a_smooth_loop_through_points_of_a_circle_is_that_circle) {
    mote_vec3 ring[13];
    for (int i = 0; i < 13; i++) {
        ring[i] = (mote_vec3){cos(i % 12 * MOTE_PI / 6), sin(i % 12 * MOTE_PI / 6), 0};
    }
    const mote_source source =
        mote_source_from_path(MOTE_PATH_SOURCE(.points = ring, .point_count = 13, .smooth = true,
                                               .closed = true, .steps = 50));
    EACH(burst(state, source, STILL, 50)) {
        assert_vec3(at->position, cos(at->id * MOTE_PI / 25), sin(at->id * MOTE_PI / 25), 0, 0.003);
    }
}

static mote_source line_at(float y, const mote_allocator *allocator) {
    return mote_source_from_path(MOTE_PATH_SOURCE(.points = MOTE_ARRAY(mote_vec3, {0, y}, {1, y}),
                                                  .point_count = 2, .allocator = *allocator));
}

TEST(a_call_to_emit_keeps_the_source_of_its_moment_and_old_ones_are_freed) {
    counting_allocator counts = {0};
    const mote_allocator hooks = counting_hooks(&counts);
    const mote_emitter emitter = subject_of(state, STILL, NULL);
    for (int i = 0; i < 40; i++) {
        const mote_source source = line_at((float)i, &hooks);
        assert_ok(mote_emitter_set_source(emitter, source));
        mote_source_destroy(source);
        assert_ok(mote_emitter_set(emitter, "size", MOTE_FLOATS(i)));
        assert_ok(mote_emitter_emit(emitter, 1));
        advance(emitter, i % 4 == 3, DT);
    }
    assert_true(counts.live <= 10);
    EACH(living(emitter, &count)) {
        assert_near(at->position.y, at->id, 0);
    }
    assert_int_equal(count, 40);
    mote_emitter_destroy(emitter);
    assert_int_equal(counts.live, 0);
}

TEST(every_width_gives_the_same_bits_and_a_save_keeps_the_source) {
    mote_emitter_settings settings = settings_from("rate=999; outward=true; shape=mesh");
    settings.source = mote_source_from_mesh(
        MOTE_MESH_SOURCE(.positions = pair, .colors = paints, .vertex_count = 6));
    const mote_emitter wide = mote_emitter_create(MOTE_EMITTER(.settings = &settings));
    const mote_emitter narrow =
        mote_emitter_create(MOTE_EMITTER(.settings = &settings, .lanes = 1));
    const mote_emitter plain = emitter_from("rate=1");
    mote_source_destroy(settings.source);
    run(wide, 5, DT);
    const size_t size = mote_emitter_save_size(wide);
    void *saved = malloc(size);
    assert_ok(mote_emitter_save(wide, saved, size));
    assert_ok(mote_emitter_restore(narrow, saved, size));
    assert_fails(mote_emitter_restore(plain, saved, size), MOTE_ERROR_ARGUMENT, "kind of source");
    run(wide, 5, DT);
    run(narrow, 5, DT);
    assert_int_equal(mote_emitter_hash(wide), mote_emitter_hash(narrow));
    free(saved);
    mote_emitter_destroy(wide);
    mote_emitter_destroy(narrow);
    mote_emitter_destroy(plain);
}

#define assert_refused(source, status, words) assert_fails(mote_check((source).id), status, words)

TEST(a_source_with_nowhere_to_put_a_particle_is_refused_by_name) {
    const mote_status bad = MOTE_ERROR_ARGUMENT;
    assert_refused(
        mote_source_from_image(MOTE_IMAGE_SOURCE(.name = "gap", .image = {1, 1, logo[0][1]})), bad,
        "The image 'gap' is blank");
    assert_refused(mote_source_from_image(NULL), bad, "has no pixels");
    assert_refused(mote_source_from_image(MOTE_IMAGE_SOURCE(.image = {40000, 1, **logo})),
                   MOTE_ERROR_LIMIT, "32768");
    assert_refused(mote_source_from_image(MOTE_IMAGE_SOURCE(.path = "a.png")),
                   MOTE_ERROR_UNSUPPORTED, "'a.png' cannot be read");
    assert_refused(
        mote_source_from_text(MOTE_TEXT_SOURCE(.text = " \t\n", .files = mote_io_files())), bad,
        "is blank");
    assert_refused(mote_source_from_text(MOTE_TEXT_SOURCE(.text = "A")), MOTE_ERROR_UNSUPPORTED,
                   "The text 'A' cannot be set");
    assert_refused(
        mote_source_from_mesh(MOTE_MESH_SOURCE(.name = "thin", .positions = pair, .vertex_count = 6,
                                               .triangles = MOTE_ARRAY(uint32_t, 0, 1, 1),
                                               .triangle_count = 1)),
        bad, "The mesh 'thin' has no area");
    assert_refused(mote_source_from_mesh(MOTE_MESH_SOURCE(.positions = pair, .vertex_count = 6,
                                                          .sample = MOTE_SAMPLE_VOLUME)),
                   bad, "encloses no volume");
    assert_refused(mote_source_from_mesh(MOTE_MESH_SOURCE(.positions = pair, .vertex_count = 5)),
                   bad, "triangle 1 uses 5");
    assert_refused(mote_source_from_path(MOTE_PATH_SOURCE(.points = pair, .point_count = 1)), bad,
                   "has no length");
    assert_refused(line_at(NAN, &(mote_allocator){0}), bad, "expected a place");

    const mote_emitter emitter = emitter_from("");
    assert_fails(mote_emitter_set(emitter, "shape", mote_string("text")), bad, "needs a 'source'");
    const mote_source line = line_at(0, &(mote_allocator){0});
    assert_ok(mote_emitter_set_source(emitter, line));
    assert_fails(mote_emitter_set(emitter, "shape", mote_string("mesh")), bad, "The path cannot");
    mote_source_destroy(line);
    assert_fails(mote_emitter_set_source(emitter, line), MOTE_ERROR_HANDLE, "destroyed");
    mote_emitter_destroy(emitter);
}

// Corners come from a few places, so that many triangles are thin, flat or the same.
static mote_source random_source(uint32_t seed, const mote_allocator *hooks) {
    const uint32_t kind = seed % 6, size = 1 + seed / 6 % 12;
    const double scale = log_chance(&seed, 1e-12, 1e6);
    mote_vec3 places[12];
    uint8_t pixels[12 * 3 * 4];
    for (size_t i = 0; i < MOTE_COUNT_OF(places); i++) {
        const mote_vec3 p = chance_vec3(&seed, 1.5);
        places[i] = (mote_vec3){roundf(p.x) * scale, roundf(p.y) * scale, roundf(p.z) * scale};
    }
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = (uint8_t)fmax(chance(&seed, -500, 255), 0);
    }
    if (kind < 3) {
        return mote_source_from_mesh(MOTE_MESH_SOURCE(.positions = places,
                                                      .vertex_count = (size + 2) / 3 * 3,
                                                      .sample = kind, .allocator = *hooks));
    }
    return kind == 3
               ? mote_source_from_image(MOTE_IMAGE_SOURCE(.image = {size, 3, pixels},
                                                          .sample = size % 2, .allocator = *hooks))
               : mote_source_from_path(MOTE_PATH_SOURCE(.points = places, .point_count = size,
                                                        .smooth = kind == 4, .closed = seed % 7 < 3,
                                                        .allocator = *hooks));
}

TEST(a_seeded_source_is_refused_or_gives_the_same_finite_points_on_both_processors) {
    static counting_allocator counts;
    const mote_allocator hooks = counting_hooks(&counts);
    size_t made = 0;
    for (uint32_t seed = 0; seed < 240; seed++) {
        const size_t live = counts.live;
        counts.fail_at = seed % 5 ? 0 : counts.made + 1 + seed / 5 % 5;
        const mote_source source = random_source(seed, &hooks);
        counts.fail_at = 0;
        if (!mote_alive(source.id)) {
            assert_int_equal(counts.live, live);
            continue;
        }
        mote_particle expected[32];
        memcpy(expected, burst(&(void *){NULL}, source, "outward=true", 32), sizeof expected);
        double size = 1e-30;
        EACH(expected) {
            size = fmax(size, length_of(at->position));
            assert_near(length_of(at->velocity), 1, 1e-4);
        }
        EACH(burst(&(void *){"GPU"}, random_source(seed, &hooks), "outward=true", 32)) {
            const mote_vec3 p = expected[at->id].position;
            assert_vec3(at->position, p.x, p.y, p.z, 1e-4 * size);
            assert_near(at->color.g, expected[at->id].color.g, 0.005);
        }
        made++;
    }
    assert_uint_in_range(made, 120, 230);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(an_image_fits_the_extent_and_gives_its_colours_by_alpha),
        ON_BOTH(brightness_weighs_pixels_by_their_luma),
        ON_BOTH(any_burst_covers_a_picture_evenly),
        ON_BOTH(a_large_image_is_shrunk_without_taking_colour_from_what_is_clear),
        ON_BOTH(lines_are_aligned_and_their_ink_is_centred),
        cmocka_unit_test(a_missing_character_is_a_box),
        cmocka_unit_test(text_runs_in_its_own_direction),
        ON_BOTH(a_surface_is_covered_by_area_with_its_colours_and_normals),
        ON_BOTH(each_vertex_gets_a_particle_in_turn),
        ON_BOTH(a_volume_is_filled_evenly_and_what_overlaps_counts_once),
        ON_BOTH(a_path_is_walked_in_even_steps_or_covered_by_length),
        ON_BOTH(a_smooth_loop_through_points_of_a_circle_is_that_circle),
        ON_BOTH(a_call_to_emit_keeps_the_source_of_its_moment_and_old_ones_are_freed),
        cmocka_unit_test(every_width_gives_the_same_bits_and_a_save_keeps_the_source),
        cmocka_unit_test(a_source_with_nowhere_to_put_a_particle_is_refused_by_name),
        cmocka_unit_test(
            a_seeded_source_is_refused_or_gives_the_same_finite_points_on_both_processors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
