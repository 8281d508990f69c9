// Parameter tables. A module or scene describes the fields of its settings struct once; defaults,
// checks, --set, effect files, the settings panel and HTML attributes all come from that table.
#ifndef MOTE_PARAMS_H
#define MOTE_PARAMS_H

#include <mote/maths.h>
#include <mote/value.h>

// Beside each is the type of its field.
typedef enum mote_param_type {
    MOTE_PARAM_FLOAT,  // float, or `width` of them (mote_vec2, mote_vec3...)
    MOTE_PARAM_DOUBLE, // double, or `width` of them
    MOTE_PARAM_INT,    // int32_t, or `width` of them
    MOTE_PARAM_UINT,   // uint32_t, or `width` of them
    MOTE_PARAM_BOOL,   // bool
    MOTE_PARAM_CHOICE, // an enum: the index of a word in `choices`
    MOTE_PARAM_COLOR,  // mote_color
    MOTE_PARAM_TEXT,   // char[capacity]
    MOTE_PARAM_FILE,   // char[capacity]: a path
    MOTE_PARAM_LIST,   // a uint32_t count of items, then float[capacity][width]
    MOTE_PARAM_COLORS, // a uint32_t count, then mote_color[capacity]
    MOTE_PARAM_GROUP   // the struct of another table, whose parameters count as this one's
} mote_param_type;

// What a single FLOAT with `.choices = "auto"` holds when it is set to that word.
#define MOTE_AUTO (-1.0f)

typedef struct mote_param_table mote_param_table;

typedef struct mote_param {
    const char *name; // lower case with underscores; for a GROUP, a prefix such as "post_", or ""
    mote_param_type type;
    size_t offset;       // past the struct's own struct_size, for a GROUP too
    const char *initial; // the default, as it would be typed; NULL for zeros. For a GROUP, changes
                         // to its table's defaults: "count=200; size=1,2"
    double min, max;     // of each number; both 0 for any finite one
    const char *unit;    // may be NULL
    const char *help;    // one line
    bool live;           // it can change while running
    const char *choices; // "quads|splat|auto". For a GROUP, its short names (see mote_params_find)
    uint32_t width;      // default 1; at most 16
    uint32_t capacity;   // at most 1,024 numbers in a list
    const mote_param_table *(*group)(void);
    bool sorted; // setting this LIST puts its items in the order of their first numbers
    bool flat;   // this vector of three may be given two numbers, and its z is then 0
    const mote_param_table *table; // in place of `group`, in a row that is made at run time
} mote_param;

struct mote_param_table {
    const char *noun;   // for messages: "flow field"
    size_t values_size; // of the struct, which starts with `size_t struct_size`
    const mote_param *params;
    size_t count;
    // A whole struct to start from, in place of each `initial`. May be NULL; not for a group.
    const void *defaults;
};

// Fills a struct with the defaults, and sets its struct_size. Fails if `size` is not the table's.
MOTE_API mote_status mote_params_init(const mote_param_table *table, void *values, size_t size);

// Copies a caller's struct (NULL for the defaults) into `values`, and checks every parameter.
MOTE_API mote_status mote_params_read(const mote_param_table *table, void *values,
                                      const void *given);

// Sets one parameter from numbers, or from text: a number, numbers with commas, a CSS colour (or
// several), or a word. One number fills a vector. A colour in whole numbers, with one above 16,
// runs from 0 to 255. An angle may have a unit, as in "45deg". A wrong name or value changes
// nothing.
MOTE_API mote_status mote_params_set(const mote_param_table *table, void *values, const char *name,
                                     mote_value value);

// Writes one parameter as text that sets exactly that value again.
MOTE_API mote_status mote_params_format(const mote_param_table *table, const void *values,
                                        const char *name, char *text, size_t size);

// Fails, naming the parameter, if the two differ in one that cannot change while running.
MOTE_API mote_status mote_params_check_live(const mote_param_table *table, const void *values,
                                            const void *changed);

// One parameter, with groups opened up: its whole name, and its offset in the outer struct.
typedef struct mote_param_place {
    const mote_param *param;
    size_t offset;
    char name[96];
    uint32_t rows[8]; // private: the way to it through the groups
} mote_param_place;

// Moves to the next parameter, or from a zeroed place to the first; false past the end.
MOTE_API bool mote_params_next(const mote_param_table *table, mote_param_place *place);

// As mote_params_format, with no search.
MOTE_API mote_status mote_params_format_place(const mote_param_place *place, const void *values,
                                              char *text, size_t size);

// The parameter at `index`, found by counting; false past the end.
MOTE_API bool mote_params_at(const mote_param_table *table, size_t index, mote_param_place *place);

// By name. Letter case does not matter, and '-' counts as '_'. A name that is a path, such as
// u.color, is also found by its last words, if no other ends in them. A group with `choices` lets
// only those words stand alone, so that what is added to its table cannot take or hide one.
MOTE_API mote_status mote_params_find(const mote_param_table *table, const char *name,
                                      mote_param_place *place);

// Reads numbers separated by commas or spaces, whatever the locale.
MOTE_API mote_status mote_parse_numbers(const char *text, double *numbers, size_t capacity,
                                        size_t *count);

// Reads a colour of CSS Color 4: #rgb, #rgba, #rrggbb, #rrggbbaa, a name, rgb(), hsl(), hwb(),
// lab(), lch(), oklab(), oklch() or color(). It is clipped to sRGB as in a browser, but for
// color(srgb ...) and color(srgb-linear ...), which may be brighter than white.
MOTE_API mote_status mote_parse_color(const char *text, mote_color *color);

#endif
