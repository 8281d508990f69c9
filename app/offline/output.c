#include "output.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum {
    MAX_DIGITS = 99
};

bool app_format_is_video(app_format format) {
    return format != FORMAT_PNG && format != FORMAT_EXR;
}

static mote_status read_format(app_output *output) {
    static const char *const extensions[] = {
        [FORMAT_PNG] = ".png", [FORMAT_EXR] = ".exr",   [FORMAT_MP4] = ".mp4",
        [FORMAT_MOV] = ".mov", [FORMAT_WEBM] = ".webm", [FORMAT_GIF] = ".gif"};
    const char *dot = strrchr(output->name, '.');
    if (!dot || strchr(dot, '/')) {
        return MOTE_OK; // such as /dev/stdout
    }
    for (size_t i = 0; i < MOTE_COUNT_OF(extensions); i++) {
        if (strcasecmp(dot, extensions[i]) == 0) {
            output->format = (app_format)i;
            return MOTE_OK;
        }
    }
    return mote_fail(MOTE_ERROR_ARGUMENT,
                     "'%s' ends in %s; expected .png, .exr, .mp4, .mov, .webm or .gif.",
                     output->name, dot);
}

// The last one counts, and one with a width before one without, since "50%done" is a fair name.
static void find_number(app_output *output) {
    for (const char *at = strchr(output->name, '%'); at; at = strchr(at + 1, '%')) {
        const size_t length = strspn(at + 1, "0123456789");
        if (at[1] == '%') {
            at++;
        } else if (at[1 + length] == 'd' && length <= 3 && (length > 0 || output->digits == 0)) {
            const long digits = strtol(at + 1, NULL, 10);
            output->number = at;
            output->after_number = at + length + 2;
            output->digits = digits < MAX_DIGITS ? (int)digits : MAX_DIGITS;
        }
    }
}

mote_status app_output_read(app_output *output, const char *name, bool sequence) {
    *output = (app_output){.name = name};
    if (strlen(name) + MAX_DIGITS >= PATH_MAX) {
        return mote_fail(MOTE_ERROR_LIMIT, "The output's name is past the limit of %d bytes.",
                         PATH_MAX - MAX_DIGITS - 1);
    }
    MOTE_TRY(read_format(output));
    if (sequence && !app_format_is_video(output->format)) {
        find_number(output);
    }
    return MOTE_OK;
}

void app_output_path(const app_output *output, uint32_t frame, char path[PATH_MAX]) {
    for (const char *at = output->name; *at;) {
        if (at == output->number) {
            path += sprintf(path, "%0*u", output->digits, frame);
            at = output->after_number;
        } else {
            *path++ = *at;
            at += output->number && at[0] == '%' && at[1] == '%' ? 2 : 1;
        }
    }
    *path = '\0';
}

mote_status app_make_folder_of(const char *path) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    for (char *slash = strchr(folder, '/'); slash; slash = strchr(slash + 1, '/')) {
        struct stat found;
        const char next = slash[1];
        slash[1] = '\0';
        if (stat(folder, &found) != 0 &&
            (errno != ENOENT || (mkdir(folder, 0777) != 0 && errno != EEXIST))) {
            return mote_fail(MOTE_ERROR_IO, "Cannot write '%s': %s.", path, strerror(errno));
        }
        slash[1] = next;
    }
    return MOTE_OK;
}
