// A program links only what it uses: no scenes to read effects, and no renderer to take vertices.
#include "support/shell.h"

#define GAME "'" BUILD_DIR "/tests/effect_game' "
#define OWN_RENDERER "'" BUILD_DIR "/examples/own_renderer' "

TEST(a_game_links_no_scene_sketch_post_effect_or_atlas) {
    assert_runs(
        "nm --defined-only " GAME "> symbols && grep -q ' mote_effect_load$' symbols &&"
        "! grep -E ' (mote_scene_|mote_sketch_|mote_post_(create|wrapper)|mote_flow_|"
        "mote_backdrop_|mote_batch_|mote_font_create|mote_window_|mote_renderer_|mote_shader_)' "
        "symbols >&2");
}

TEST(it_still_reads_every_effect_of_emitters) {
    assert_runs(GAME "'" SOURCE_DIR "/examples/effects/attractor.json'");
    scratch_write("saved.json",
                  "{\"mote\": 1, \"scene\": \"fountain\", \"params\": {\"rate\": 1}}");
    assert_runs(GAME "saved.json");
    assert_exits(GAME "'" SOURCE_DIR "/examples/effects/currents.json'", 1, "not one of emitters");
}

TEST(a_program_with_its_own_renderer_links_none_of_ours) {
    assert_runs("nm " OWN_RENDERER
                "| grep -v ' w ' > symbols && grep -q ' mote_world_vertices$' symbols &&"
                "! grep -E ' "
                "(wgpu|FT_|hb_|SDL_|mt_(wgsl_particles_(gpu|draw)|drawer|table|gpu)_|mote_("
                "renderer|shader|texture|"
                "buffer|target|frame|scene|atlas|window|render_pass|compute_pass)_)' symbols >&2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_links_no_scene_sketch_post_effect_or_atlas),
        cmocka_unit_test(it_still_reads_every_effect_of_emitters),
        cmocka_unit_test(a_program_with_its_own_renderer_links_none_of_ours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
