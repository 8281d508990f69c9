// A program that only reads effects links nothing that only scenes use.
#include "support/shell.h"

#define GAME "'" BUILD_DIR "/tests/effect_game' "

TEST(a_game_links_no_scene_sketch_post_effect_or_font) {
    assert_runs("nm --defined-only " GAME "> symbols && grep -q ' mote_effect_load$' symbols &&"
                "! grep -E ' (mote_scene_|mote_sketch_|mote_post_(create|wrapper)|mote_flow_|"
                "mote_backdrop_|mote_batch_|mote_font_|mote_window_|mote_renderer_|mote_shader_)' "
                "symbols >&2");
}

TEST(it_still_reads_every_effect_of_emitters) {
    assert_runs(GAME "'" SOURCE_DIR "/examples/effects/attractor.json'");
    scratch_write("saved.json",
                  "{\"mote\": 1, \"scene\": \"fountain\", \"params\": {\"rate\": 1}}");
    assert_runs(GAME "saved.json");
    assert_exits(GAME "'" SOURCE_DIR "/examples/effects/currents.json'", 1, "not one of emitters");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_links_no_scene_sketch_post_effect_or_font),
        cmocka_unit_test(it_still_reads_every_effect_of_emitters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
