#include "support/settings.h"

#include "support/check.h"

#include <stdio.h>

void apply_settings(const mote_param_table *table, void *values, const char *text) {
    char name[64], value[256];
    for (int used = 0; sscanf(text, " %63[^=]=%255[^;]%n", name, value, &used) == 2;) {
        assert_ok(mote_params_set(table, values, name, mote_string(value)));
        text += used + (text[used] == ';');
    }
    assert_string_equal(text, "");
}
