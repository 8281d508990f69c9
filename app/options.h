// The command line.
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include <mote/scene.h>

#include <stdio.h>

// The groups of options that a command can take.
enum {
    OPTIONS_SCENE = 1, // what is shown
    OPTIONS_FILE = 2   // what is written
};

typedef struct app_options {
    const char **words; // the arguments that are not options
    size_t word_count;
    mote_setting *settings, *attributes;
    size_t setting_count, attribute_count;
    uint32_t width, height; // 0 if not given
    uint32_t seed, instances;
    bool has_seed, has_instances;
    float pixel_ratio; // 0 if not given
    double time;
    const char *output;
    uint32_t first_frame, end_frame;
    double fps;              // 0 if not given
    uint32_t supersample;    // likewise
    uint32_t depth, quality; // likewise
    uint32_t columns, rows;  // of a sheet; likewise
    bool has_time, has_frames, transparent, skip_existing, stats;
    // Told of each file that the scene is made from, before it is read. May be NULL.
    void (*on_read)(const char *path, void *user);
    void *on_read_user;
} app_options;

// Cuts up `arguments`, and points into them. Free the options even if it fails.
mote_status app_options_read(app_options *options, unsigned groups, int count, char **arguments);
void app_options_free(app_options *options);

// A line for each option in those groups.
void app_options_print(unsigned groups, FILE *out);

#endif
