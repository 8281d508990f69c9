// Where frames go: one picture, numbered ones or a video.
#ifndef APP_OUTPUT_H
#define APP_OUTPUT_H

#include <mote/error.h>

#include <limits.h>

typedef enum app_format {
    FORMAT_PNG,
    FORMAT_EXR,
    FORMAT_MP4,
    FORMAT_MOV,
    FORMAT_WEBM,
    FORMAT_GIF
} app_format;

bool app_format_is_video(app_format format);

typedef struct app_output {
    const char *name;
    app_format format;
    const char *number, *after_number; // the %d or %04d in the name; NULL if it is taken as it is
    int digits;
} app_output;

// The extension picks the format. Only the name of a `sequence` of pictures can hold a number.
mote_status app_output_read(app_output *output, const char *name, bool sequence);

// The file of one frame. Every frame's name is known to fit.
void app_output_path(const app_output *output, uint32_t frame, char path[PATH_MAX]);

// Makes the folders that a file's path goes through, where they are missing.
mote_status app_make_folder_of(const char *path);

#endif
