#include "options.h"

#include <mote/text.h>

#include <float.h>
#include <math.h>
#include <string.h>

static const double MAX_TIME = 86400;

typedef struct option {
    const char *name;
    const char *value; // what follows it; NULL for a switch
    unsigned group;
    mote_status (*read)(app_options *options, char *text);
    const char *help;
} option;

static mote_status read_number(const char *text, double lowest, double highest, double *number) {
    size_t count = 0;
    if (mote_parse_numbers(text, number, 1, &count) != MOTE_OK || count != 1 ||
        !(*number >= lowest && *number <= highest)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "expected a number from %.10g to %.10g", lowest,
                         highest);
    }
    return MOTE_OK;
}

// A number, or one over another.
static mote_status read_fraction(const char *text, double lowest, double highest, double *number) {
    const char *slash = strchr(text, '/');
    if (!slash) {
        return read_number(text, lowest, highest, number);
    }
    char left[64];
    double above = 0, below = 0;
    if (snprintf(left, sizeof left, "%.*s", (int)(slash - text), text) >= (int)sizeof left ||
        read_number(left, 0, DBL_MAX, &above) != MOTE_OK ||
        read_number(slash + 1, DBL_MIN, DBL_MAX, &below) != MOTE_OK ||
        !(above / below >= lowest && above / below <= highest)) {
        return mote_fail(MOTE_ERROR_ARGUMENT,
                         "expected a fraction from %.10g to %.10g, such as 30000/1001", lowest,
                         highest);
    }
    *number = above / below;
    return MOTE_OK;
}

static mote_status read_whole(const char *text, uint32_t lowest, uint32_t *whole) {
    double number = 0;
    if (read_number(text, lowest, UINT32_MAX, &number) != MOTE_OK || number != floor(number)) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "expected a whole number from %u to %u", lowest,
                         UINT32_MAX);
    }
    *whole = (uint32_t)number;
    return MOTE_OK;
}

// Two whole numbers, with one of `separators` between them.
static bool read_pair(const char *text, const char *separators, uint32_t lowest, uint32_t *first,
                      uint32_t *second) {
    char left[32];
    const size_t length = strcspn(text, separators);
    snprintf(left, sizeof left, "%.*s", (int)length, text);
    return text[length] && length < sizeof left && read_whole(left, lowest, first) == MOTE_OK &&
           read_whole(text + length + 1, lowest, second) == MOTE_OK;
}

static mote_status read_assignment(char *text, mote_setting *setting) {
    char *equals = strchr(text, '=');
    if (!equals || equals == text) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "expected NAME=VALUE");
    }
    *equals = '\0';
    *setting = (mote_setting){text, equals + 1};
    return MOTE_OK;
}

static mote_status read_size(app_options *options, char *text) {
    return read_pair(text, "xX", 1, &options->width, &options->height)
               ? MOTE_OK
               : mote_fail(MOTE_ERROR_ARGUMENT, "expected a width and a height, such as 1920x1080");
}

static mote_status read_pixel_ratio(app_options *options, char *text) {
    double ratio = 0;
    MOTE_TRY(read_number(text, 1.0 / 16, 64, &ratio));
    options->pixel_ratio = ratio;
    return MOTE_OK;
}

static mote_status read_seed(app_options *options, char *text) {
    options->has_seed = true;
    return read_whole(text, 0, &options->seed);
}

static mote_status read_setting(app_options *options, char *text) {
    return read_assignment(text, &options->settings[options->setting_count++]);
}

static mote_status read_attribute(app_options *options, char *text) {
    return read_assignment(text, &options->attributes[options->attribute_count++]);
}

static mote_status read_instances(app_options *options, char *text) {
    options->has_instances = true;
    return read_whole(text, 1, &options->instances);
}

static mote_status read_output(app_options *options, char *text) {
    options->output = text;
    return *text ? MOTE_OK : mote_fail(MOTE_ERROR_ARGUMENT, "expected a file's name");
}

static mote_status read_time(app_options *options, char *text) {
    options->has_time = true;
    return read_fraction(text, 0, MAX_TIME, &options->time);
}

static mote_status read_frames(app_options *options, char *text) {
    options->has_frames = true;
    return read_pair(text, ":", 0, &options->first_frame, &options->end_frame) &&
                   options->first_frame < options->end_frame
               ? MOTE_OK
               : mote_fail(MOTE_ERROR_ARGUMENT,
                           "expected the first frame and one past the last, such as 0:120");
}

static mote_status read_fps(app_options *options, char *text) {
    return read_fraction(text, 0.01, 1000, &options->fps);
}

static mote_status read_supersample(app_options *options, char *text) {
    return read_whole(text, 1, &options->supersample) == MOTE_OK && options->supersample <= 8
               ? MOTE_OK
               : mote_fail(MOTE_ERROR_ARGUMENT, "expected a whole number from 1 to 8");
}

static mote_status read_sheet(app_options *options, char *text) {
    return read_pair(text, "xX", 1, &options->columns, &options->rows)
               ? MOTE_OK
               : mote_fail(MOTE_ERROR_ARGUMENT, "expected columns and rows, such as 8x8");
}

static mote_status read_depth(app_options *options, char *text) {
    return read_whole(text, 1, &options->depth) == MOTE_OK &&
                   (options->depth == 8 || options->depth == 16)
               ? MOTE_OK
               : mote_fail(MOTE_ERROR_ARGUMENT, "expected 8 or 16");
}

static mote_status read_quality(app_options *options, char *text) {
    return read_whole(text, 1, &options->quality) == MOTE_OK && options->quality <= 100
               ? MOTE_OK
               : mote_fail(MOTE_ERROR_ARGUMENT, "expected a whole number from 1 to 100");
}

static mote_status read_transparent(app_options *options, char *text) {
    (void)text;
    options->transparent = true;
    return MOTE_OK;
}

static mote_status read_skip_existing(app_options *options, char *text) {
    (void)text;
    options->skip_existing = true;
    return MOTE_OK;
}

static mote_status read_stats(app_options *options, char *text) {
    (void)text;
    options->stats = true;
    return MOTE_OK;
}

static const option table[] = {
    {"--set", "NAME=VALUE", OPTIONS_SCENE, read_setting,
     "a parameter, a uniform, or a texture's file"},
    {"--size", "WxH", OPTIONS_SCENE, read_size, "in pixels; default 1280x720"},
    {"--seed", "N", OPTIONS_SCENE, read_seed,
     "of the random numbers; default an effect's own, or 0"},
    {"--attribute", "NAME=NUMBERS", OPTIONS_SCENE, read_attribute,
     "the values of a vertex input, for WGSL"},
    {"--instances", "N", OPTIONS_SCENE, read_instances, "how often the mesh repeats, for WGSL"},
    {"--stats", NULL, OPTIONS_SCENE, read_stats, "show GPU time by stage, counts and memory"},
    {"-o", "FILE", OPTIONS_FILE, read_output,
     "a .png, .exr, .mp4, .mov, .webm or .gif; or 'f%04d.png'"},
    {"--time", "SECONDS", OPTIONS_FILE, read_time, "the moment to draw; default 0"},
    {"--frames", "A:B", OPTIONS_FILE, read_frames,
     "write frames A to B-1; default an effect's duration"},
    {"--sheet", "CxR", OPTIONS_FILE, read_sheet, "write them as one flipbook; --size is a cell's"},
    {"--fps", "N", OPTIONS_FILE, read_fps,
     "frames in a second, as 24 or 30000/1001; default 60, a GIF 50"},
    {"--skip-existing", NULL, OPTIONS_FILE, read_skip_existing,
     "leave files that this same render wrote"},
    {"--transparent", NULL, OPTIONS_FILE, read_transparent, "leave out the background"},
    {"--depth", "BITS", OPTIONS_FILE, read_depth, "in a PNG's channel: 8, the default, or 16"},
    {"--quality", "N", OPTIONS_FILE, read_quality, "of a video, from 1 to 100; default 80"},
    {"--supersample", "N", OPTIONS_FILE, read_supersample, "average N x N samples a pixel"},
    {"--pixel-ratio", "N", OPTIONS_FILE, read_pixel_ratio,
     "pixels in a logical one, by which dots and text scale; default 1"},
};

static const option *find_option(const char *name, unsigned groups) {
    mote_names names = {.given = name};
    for (const option *each = table; each < table + MOTE_COUNT_OF(table); each++) {
        if (each->group & groups) {
            if (strcmp(each->name, name) == 0) {
                return each;
            }
            mote_names_add(&names, each->name);
        }
    }
    mote_fail(MOTE_ERROR_ARGUMENT, "This command has no option '%s'. %s", name,
              groups ? mote_names_hint(&names) : "Put -- before a name that starts with '-'.");
    return NULL;
}

// Takes `--name VALUE` and `--name=VALUE`.
static mote_status read_option(app_options *options, unsigned groups, char ***next, char **end) {
    char *name = *(*next)++;
    char *value = strchr(name, '=');
    if (value) {
        *value++ = '\0';
    }
    const option *found = find_option(name, groups);
    if (!found) {
        return MOTE_ERROR_ARGUMENT;
    }
    if (found->value && !value && *next < end) {
        value = *(*next)++;
    }
    if (!found->value != !value) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "%s takes %s.", name,
                         found->value ? found->value : "no value");
    }
    if (found->read(options, value) != MOTE_OK) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "%s is '%.200s'; %s.", name, value ? value : "",
                         mote_error());
    }
    return MOTE_OK;
}

mote_status app_options_read(app_options *options, unsigned groups, int count, char **arguments) {
    *options = (app_options){.words = mote_allocate(NULL, count + 1, sizeof(char *)),
                             .settings = mote_allocate(NULL, count + 1, sizeof(mote_setting)),
                             .attributes = mote_allocate(NULL, count + 1, sizeof(mote_setting))};
    if (!options->words || !options->settings || !options->attributes) {
        return MOTE_ERROR_MEMORY;
    }
    bool only_words = false;
    char **end = arguments + count;
    while (arguments < end) {
        if (only_words || **arguments != '-') {
            options->words[options->word_count++] = *arguments++;
        } else if (strcmp(*arguments, "--") == 0) {
            only_words = true;
            arguments++;
        } else {
            MOTE_TRY(read_option(options, groups, &arguments, end));
        }
    }
    return MOTE_OK;
}

void app_options_free(app_options *options) {
    mote_release(NULL, options->words);
    mote_release(NULL, options->settings);
    mote_release(NULL, options->attributes);
}

void app_options_print(unsigned groups, FILE *out) {
    for (const option *each = table; each < table + MOTE_COUNT_OF(table); each++) {
        if (each->group & groups) {
            fprintf(out, "  %s %-*s %s\n", each->name, 24 - (int)strlen(each->name),
                    each->value ? each->value : "", each->help);
        }
    }
}
