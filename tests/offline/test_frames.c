#include "offline/pictures.h"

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
    assert_runs(FLOW "--time 0.8 --fps 25 -o still.png && cmp still.png full/20.png");
    assert_runs("PARALLEL_HOME=. parallel -j 2 " FLOW
                "--fps 25 --skip-existing --frames {1}:{2} -o jobs/%d.png ::: 0 12 :::+ 12 24");
    assert_runs("diff -r full jobs");
}

TEST(skip_existing_fills_the_gaps_and_leaves_the_rest) {
    assert_runs("mkdir all && " FLOW "--frames 0:8 -o all/%d.png && cp -r all some && cd some &&"
                "rm 2.png 5.png && : > 6.png && echo mine > 3.png");
    assert_runs(FLOW "--frames 0:8 --skip-existing -o some/%d.png && cat some/3.png");
    assert_string_equal(shell_out, "mine\n");
    assert_runs("diff -r -x 3.png all some");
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
    assert_exits("mote render flow --time 80000 -o nowhere/a.png", 1, "nowhere/a.png");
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
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
