#include "support/shell.h"

#include <mote/library.h>

static void assert_printed(const char *words) {
    if (!strstr(shell_out, words)) {
        fail_msg("Expected %s in:\n%.900s", words, shell_out);
    }
}

TEST(library_lists_every_entry_first_on_its_line) {
    assert_runs("mote library");
    const char *line = shell_out;
    for (size_t i = 0; i < mote_library_count(); i++, line += strcspn(line, "\n") + 1) {
        const char *name = mote_library_at(i)->name;
        assert_int_equal(strcspn(line, " "), strlen(name));
        assert_memory_equal(line, name, strlen(name));
    }
    assert_string_equal(line, "");
}

TEST(reflect_prints_layouts_and_entry_points) {
    scratch_write("types.wgsl", "\xef\xbb\xbfstruct Light { on: u32, color: vec3f }\r\n"
                                "struct U { light: Light, more: array<Light, 2> }");
    scratch_write("-my é.WGSL", "@group(1) @binding(2) var<uniform> u: U;"
                                "@group(0) @binding(0) var photo: texture_2d<f32>;"
                                "@id(7) override n = 8u;"
                                "@compute @workgroup_size(n, 2) fn run() { _ = pcg(u.light.on); }"
                                "@vertex fn v(@location(3) p:vec2f) -> @builtin(position) vec4f {"
                                "  return p.xyxy; }");
    assert_runs("mote reflect hash/pcg types.wgsl -- '-my é.WGSL' | tr -d ' \\n' | tr '\"' \"'\"");
    assert_string_equal(
        shell_out,
        "{'bindings':["
        "{'group':0,'binding':0,'name':'photo','kind':'texture','type':'texture_2d<f32>',"
        "'access':'read','size':0,'fields':[]},"
        "{'group':1,'binding':2,'name':'u','kind':'uniform','type':'U','access':'read','size':96,"
        "'fields':[{'path':'u.light.on','type':'u32','offset':0,'size':4},"
        "{'path':'u.light.color','type':'vec3f','offset':16,'size':12},"
        "{'path':'u.more','type':'array<Light,2>','offset':32,'size':64,'stride':32}]}],"
        "'entry_points':[{'name':'run','stage':'compute','bindings':['u'],'workgroup_size':[8,2,1]}"
        ","
        "{'name':'v','stage':'vertex','bindings':[],"
        "'inputs':[{'name':'p','location':3,'type':'vec2f'}],'outputs':[]}],"
        "'overrides':[{'name':'n','type':'u32','id':7,'default':8}]}");
    assert_runs("mote reflect noise/simplex2");
    assert_printed("\"bindings\": []");
}

TEST(reflect_prints_nothing_for_wrong_parts) {
    scratch_write("stray.wgsl", "const a = 1;\nstray words\nconst b = 2;");
    assert_exits("mote reflect stray.wgsl", 1, "stray.wgsl:2:1");
    assert_string_equal(shell_out, "");
    assert_exits("mote reflect noise/simplx2", 1, "noise/simplex2");
    assert_exits("mote reflect missing.wgsl", 1, "missing.wgsl");
    assert_exits("mote reflect", 2, "PART");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(library_lists_every_entry_first_on_its_line),
        cmocka_unit_test(reflect_prints_layouts_and_entry_points),
        cmocka_unit_test(reflect_prints_nothing_for_wrong_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
