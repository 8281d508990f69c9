// Settings written as text.
#ifndef TEST_SETTINGS_H
#define TEST_SETTINGS_H

#include <mote/params.h>

// Applies all of a text such as "rate=10; life=1,2", or fails the test.
void apply_settings(const mote_param_table *table, void *values, const char *text);

#endif
