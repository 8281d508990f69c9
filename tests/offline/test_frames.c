#include "offline/pictures.h"

#include <stdio.h>

// Marks the files there as old; then lists those that were written since.
#define AGE "touch -t 200001010000 "
#define WRITTEN " && find out -type f -mtime -1 | sort | xargs"

// Trails make each frame depend on all those before it.
#define FLOW "mote render flow --size 48x32 --set count=300 --set trails=0.3 --seed 4 "

TEST(frames_are_numbered_and_timed) {
    write_shaders();
    assert_runs("mkdir n && " CLOCK "--frames 2:5 --fps 10 -o n/f%03d.png && ls -A n");
    assert_string_equal(shell_out, "f002.png\nf003.png\nf004.png\n");
    assert_null(strchr(shell_err, '\r')); // no progress bar in a log
    assert_file_pixel("n/f002.png", 3, 3, 1, 51, 102, 204, 255);
    assert_file_pixel("n/f004.png", 3, 3, 1, 102, 102, 204, 255);
}

TEST(ranges_stills_and_parallel_jobs_equal_a_full_run) {
    assert_runs("mkdir full part jobs && " FLOW "--frames 0:24 --fps 25 -o full/%d.png");
    assert_runs("! cmp -s full/20.png full/21.png");
    assert_runs(FLOW "--frames 20:22 --fps 25 -o part/%d.png && cmp part/21.png full/21.png");
    assert_runs(FLOW "--time 0.8 --fps 25 -o still.png &&" SAME_PIXELS("still.png", "full/20.png"));
    assert_runs("PARALLEL_HOME=. parallel -j 2 " FLOW
                "--fps 25 --skip-existing --frames {1}:{2} -o jobs/%d.png ::: 0 12 :::+ 12 24");
    assert_runs("diff -r full jobs");
}

TEST(skip_existing_fills_the_gaps_and_leaves_the_rest) {
    assert_runs(FLOW "--frames 0:9 -o all/%d.png && cp -r all out && cd out && rm 2.png &&"
                     ": > 6.png && cp 1.png 3.png && truncate -s -1 7.png &&" AGE "*");
    assert_runs(FLOW "--frames 0:9 --skip-existing -o out/%d.png && diff -r all out" WRITTEN);
    assert_string_equal(shell_out, "out/2.png out/3.png out/6.png out/7.png\n");
}

TEST(any_name_is_taken_as_typed) {
    write_shaders();
    assert_runs("mkdir '50%done' && " CLOCK "--frames 7:8 -o \"50%done/é 'a' %s%n%% %02d.PNG\" && "
                "ls -A 50%done");
    assert_string_equal(shell_out, "é 'a' %s%n% 07.PNG\n");
    assert_runs(CLOCK "-o '-%d.png' && test -s ./-%d.png");
}

TEST(transparency_is_there_when_asked_for) {
    write_shaders();
    assert_runs(VEIL "-o opaque.png && " VEIL "--set background=#0000 -o clear.png");
    assert_file_pixel("opaque.png", 2, 2, 1, 128, 0, 128, 255);
    assert_file_pixel("clear.png", 2, 2, 1, 255, 0, 0, 128);
    assert_file_pixel("clear.png", 20, 2, 0, 0, 0, 0, 0);
    assert_runs("mote render flow --set count=0 --size 8x8 --transparent -o empty.png");
    assert_file_pixel("empty.png", 2, 2, 0, 0, 0, 0, 0);

    scratch_write("light.wgsl",
                  "@fragment fn f() -> @location(0) vec4f { return vec4f(0.4, 0.2, 0, 0); }");
    assert_runs("mote render tiles --set shader=light.wgsl --size 8x8 --transparent -o light.png");
    assert_file_pixel("light.png", 2, 2, 1, 255, 128, 0, 102);
}

TEST(supersampling_averages_within_each_pixel) {
    // White up to a quarter of the way across the third pixel.
    scratch_write("edge.wgsl", "@fragment fn f(vertex: VertexOutput) -> @location(0) vec4f {"
                               "  let x = vertex.engine_uv.z * engineUniform.resolution.x;"
                               "  return vec4f(vec3f(step(x, 2.25)), 1); }");
    assert_runs("mote render tiles --set shader=edge.wgsl --size 7x5 --supersample 4 -o edge.png");
    assert_file_pixel("edge.png", 1, 4, 0, 255, 255, 255, 255);
    assert_file_pixel("edge.png", 2, 4, 1, 64, 64, 64, 255);
    assert_file_pixel("edge.png", 6, 4, 0, 0, 0, 0, 255);
}

TEST(a_terminal_shows_progress) {
    write_shaders();
    assert_runs("script -qec '" CLOCK "--frames 0:5 -o p%d.png' /dev/null");
    assert_non_null(strstr(shell_out, "#] 5/5, 0:00:00 left"));
}

TEST(an_interrupt_or_a_full_disk_leaves_only_whole_files) {
    // The job is in the foreground, as a shell's background jobs ignore SIGINT.
    assert_exits("mkdir cut; (until test -e cut/3.png; do sleep 0.02; done; kill -INT $$) &"
                 "exec mote render sprites --size 320x240 --frames 0:20000 -o cut/%d.png",
                 130, "Interrupted");
    assert_runs("for f in $(ls -A cut); do tail -c 8 cut/$f | grep -qa IEND || exit 1; done;"
                "! ls -A cut | grep -v png$");

    assert_exits("mkdir tight; ln -s /dev/full tight/2.png;"
                 "mote render tiles --size 64x20 --frames 0:4000 -o tight/%d.png",
                 1, "'tight/2.png': No space left");
    assert_runs("test -s tight/1.png && test ! -e tight/99.png && ! ls -A tight | grep -v png$");
}

TEST(wrong_calls_say_what_to_do) {
    assert_exits("mote render flow --frames 0:2 -o a.png", 2, "frame%04d.png");
    assert_exits("mote render flow --frames 5:5 -o a%d.png", 2, "such as 0:120");
    assert_exits("mote render flow --frames 0:2 --time 1 -o a%d.png", 2, "frame 60");
    assert_exits("mote render flow --frames 0:2 --fps nan -o a%d.png", 2, "--fps");
    assert_exits("mote render flow -o a.jpg", 2, "expected .png");
    assert_exits("mote render flow --supersample 9 -o a.png", 2, "1 to 8");
    assert_exits("mote render flow --size 8000x2 --supersample 8 -o a.png", 1, "64000x16");
    assert_exits("mote render flow --fps 30/0 -o a.png", 2, "such as 30000/1001");
    assert_exits(": > file; mote render flow --time 80000 -o file/a.png", 1,
                 "'file/a.png': Not a directory");
}

TEST(skip_existing_skips_only_files_of_the_same_render) {
    // Each line changes one more thing, but for those that start with a space.
    static const char *const changes[][2] = {
        {" :", "--set level=0 --fps 60 --seed 0 --supersample 1"},
        {" mv a.png b.png; cp b.png a.png", "--set photo=b.png"},
        {" sed -i 's/$/\\r/' p.wgsl", ""},
        {":", "--size 3x2"},
        {":", "--set level=0.5"},
        {":", "--seed 3"},
        {":", "--fps 30"},
        {":", "--transparent"},
        {":", "--supersample 2"},
        {":", "--pixel-ratio 2"},
        {"sed -i s/+/-/ p.wgsl", ""},
        {"sed -i s/red/blue/ p.json", ""},
        {CLOCK "--time 1 -o b.png", ""}};
    write_shaders();
    scratch_write("p.wgsl", "@group(0) @binding(0) var photo: texture_2d<f32>;\n"
                            "@group(0) @binding(1) var<uniform> level: f32;\n"
                            "@fragment fn f() -> @location(0) vec4f {\n"
                            "    return textureLoad(photo, vec2u(), 0) + level; }\n");
    scratch_write("p.json", "{\"mote\": 1, \"params\": {\"photo\": \"a.png\"},"
                            " \"passes\": [{\"wgsl\": \"p.wgsl\", \"clear\": \"red\"}]}");
    char command[512] = "mote render p.json --size 2x2 --frames 4:5 -o out/%d.png", line[1024];
    assert_runs("rm -rf out; " CLOCK "-o a.png");
    assert_runs(command);
    for (size_t i = 0; i < MOTE_COUNT_OF(changes); i++) {
        snprintf(command + strlen(command), sizeof command - strlen(command), " %s", changes[i][1]);
        snprintf(line, sizeof line, "%s;" AGE "out/*; %s --skip-existing" WRITTEN, changes[i][0],
                 command);
        assert_runs(line);
        assert_string_equal(shell_out, changes[i][0][0] == ' ' ? "\n" : "out/4.png\n");
    }
}

TEST(skip_existing_leaves_a_single_picture_that_is_right) {
    write_shaders();
    assert_runs("rm -rf out;" CLOCK "-o out/a.png &&" AGE "out/* &&" CLOCK
                "--skip-existing -o out/a.png" WRITTEN);
    assert_string_equal(shell_out, "\n");
    assert_runs(CLOCK "--skip-existing --time 0.4 -o out/a.png");
    assert_file_pixel("out/a.png", 3, 3, 1, 102, 102, 204, 255);
}

TEST(missing_folders_are_made_for_a_sound_scene) {
    write_shaders();
    assert_runs(CLOCK "--frames 0:2 -o 'new/shot %d/../é/a%d.png' &&" CLOCK
                      "--frames 3:5 -o \"$PWD/new//%d/b.png\" && find new -type f | sort | xargs");
    assert_string_equal(shell_out, "new/3/b.png new/4/b.png new/é/a0.png new/é/a1.png\n");
    assert_exits("mote render tiles --set image=missing.png -o never/a.png", 1, "missing.png");
    assert_runs("test ! -e never");
}

TEST(a_scene_with_no_state_goes_straight_to_its_frame) {
    // Four thousand million frames, which would outlast the test if each were run.
    scratch_write("late.wgsl", "@group(0) @binding(0) var<uniform> time: f32;"
                               "@group(0) @binding(1) var<uniform> frame: u32;"
                               "@fragment fn f() -> @location(0) vec4f {"
                               "  return vec4f(time / 5e6, f32(frame % 251) / 255, 0, 1); }");
    assert_runs("mote render late.wgsl --size 1x1 --fps 1000 --frames 4000000000:4000000001 "
                "-o late.png && mote render late.wgsl --size 1x1 --time 36000 -o hours.png");
    assert_file_pixel("late.png", 0, 0, 0, 204, INT32_MAX % 251, 0, 255);
    assert_file_pixel("hours.png", 0, 0, 0, 2, 36000 * 60 % 251, 0, 255);
}

TEST(dropped_births_are_reported_once) {
    scratch_write("full.json", "{\"mote\": 1, \"emitters\": [{\"name\": \"jet\", \"rate\": 0,"
                               " \"capacity\": 10, \"life\": 100, \"bursts\": [[0, 25, 0, 0]]}]}");
    assert_runs("for where in cpu gpu; do mote render full.json --set simulation=$where --size 8x8"
                "  --frames 2:5 -o full%d.png 2>said && grep dropped said | cut -d. -f1; done;"
                "mote render full.json --set capacity=25 --size 8x8 --time 0.1 -o a.png");
    assert_string_equal(
        shell_out,
        "mote: 15 births were dropped: the emitter 'jet' is full at its capacity of 10\n"
        "mote: 15 births were dropped: the emitter 'jet' is full at its capacity of 10\n");
    assert_null(strstr(shell_err, "dropped"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_are_numbered_and_timed),
        cmocka_unit_test(ranges_stills_and_parallel_jobs_equal_a_full_run),
        cmocka_unit_test(skip_existing_fills_the_gaps_and_leaves_the_rest),
        cmocka_unit_test(any_name_is_taken_as_typed),
        cmocka_unit_test(transparency_is_there_when_asked_for),
        cmocka_unit_test(supersampling_averages_within_each_pixel),
        cmocka_unit_test(a_terminal_shows_progress),
        cmocka_unit_test(an_interrupt_or_a_full_disk_leaves_only_whole_files),
        cmocka_unit_test(wrong_calls_say_what_to_do),
        cmocka_unit_test(skip_existing_skips_only_files_of_the_same_render),
        cmocka_unit_test(skip_existing_leaves_a_single_picture_that_is_right),
        cmocka_unit_test(missing_folders_are_made_for_a_sound_scene),
        cmocka_unit_test(a_scene_with_no_state_goes_straight_to_its_frame),
        cmocka_unit_test(dropped_births_are_reported_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
