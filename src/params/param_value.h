// One parameter's field: its size, and its way to and from numbers and text.
#ifndef MT_KIT_PARAM_VALUE_H
#define MT_KIT_PARAM_VALUE_H

#include <mote/params.h>

#define MT_PARAM_MOST_NUMBERS 1024

// Fails if the table's own description of the parameter is wrong.
mote_status mt_param_describe(const mote_param_place *place, size_t *size);

// The bytes of the field that count: not those after a text's end, or a list's.
size_t mt_param_used_size(const mote_param *param, const void *field);

// Every type but the two of text is a run of numbers. Storing one checks nothing.
size_t mt_param_count_numbers(const mote_param *param, const void *field);
double mt_param_load(const mote_param *param, const void *field, size_t index);
void mt_param_store(const mote_param *param, void *field, size_t index, double number);
void mt_param_range(const mote_param *param, double *lowest, double *highest);

mote_status mt_param_set(const mote_param_place *place, void *field, mote_value value);
mote_status mt_param_check(const mote_param_place *place, const void *field);
mote_status mt_param_format(const mote_param_place *place, const void *field, char *text,
                            size_t size);

#endif
