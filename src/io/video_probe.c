#include "io/media.h"

#include <mote/io.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char ENTRIES[] =
    "stream=codec_name,width,height,sample_aspect_ratio,color_space,time_base,nb_read_packets:"
    "stream_tags=alpha_mode:stream_side_data=rotation";

// Of the line "KEY=VALUE", up to the end of the report; "" if there is none.
static const char *value_of(const char *report, const char *key) {
    const size_t length = strlen(key);
    for (const char *line = report; line; line = strchr(line, '\n')) {
        line += *line == '\n';
        if (strncasecmp(line, key, length) == 0 && line[length] == '=') {
            return line + length + 1;
        }
    }
    return "";
}

static bool says(const char *report, const char *key, const char *value) {
    const char *found = value_of(report, key);
    return strcspn(found, "\r\n") == strlen(value) && strncmp(found, value, strlen(value)) == 0;
}

static double whole_number(const char *report, const char *key) {
    return (double)strtol(value_of(report, key), NULL, 10);
}

static double pixel_aspect(const char *report) {
    char *colon = NULL;
    const long across = strtol(value_of(report, "sample_aspect_ratio"), &colon, 10);
    const long down = *colon == ':' ? strtol(colon + 1, NULL, 10) : 0;
    return across > 0 && down > 0 ? (double)across / (double)down : 1;
}

static mote_status read_report(const char *report, mt_video_facts *facts) {
    const double stored_width = whole_number(report, "width");
    const double height = whole_number(report, "height");
    if (stored_width < 1 || height < 1) {
        return mote_fail(MOTE_ERROR_FORMAT, "It has no video.");
    }
    const double width = fmax(round(stored_width * pixel_aspect(report)), 1);
    if (width > MOTE_VIDEO_MAX_SIDE || height > MOTE_VIDEO_MAX_SIDE) {
        return mote_fail(MOTE_ERROR_LIMIT, "It is %.0f x %.0f; the limit is %d pixels a side.",
                         width, height, MOTE_VIDEO_MAX_SIDE);
    }
    const bool sideways = fabs(fmod(whole_number(report, "rotation"), 180)) == 90;
    // With no tag, players take high definition for BT.709.
    const bool guess_709 =
        says(report, "color_space", "unknown") && (stored_width >= 1280 || height > 576);
    *facts = (mt_video_facts){.width = (uint32_t)(sideways ? height : width),
                              .height = (uint32_t)(sideways ? width : height),
                              .matrix = guess_709 ? "bt709" : "auto",
                              .seeks = !says(report, "codec_name", "gif") &&
                                       !says(report, "codec_name", "apng"),
                              .in_milliseconds = says(report, "time_base", "1/1000")};
    if (says(report, "TAG:alpha_mode", "1")) {
        facts->decoder = says(report, "codec_name", "vp9")   ? "libvpx-vp9"
                         : says(report, "codec_name", "vp8") ? "libvpx"
                                                             : NULL;
    }
    return MOTE_OK;
}

// It has the packets counted, which finds a file that is cut short, and decodes none of them.
mote_status mt_video_probe(const char *path, mt_video_facts *facts) {
    MOTE_TRY(mt_media_check(path));
    const mote_ffmpeg_file file = mote_ffmpeg_name(path);
    const mote_word *words = MOTE_WORDS(
        "ffprobe", "-v", "error", MOTE_FFMPEG_LOCAL, "-i", file.text, "-select_streams", "V:0",
        "-count_packets", "-show_entries", ENTRIES, "-of", "default=noprint_wrappers=1");
    mote_ffmpeg probe = {0};
    MOTE_TRY(
        mote_ffmpeg_start(&probe, MOTE_FFMPEG(.words = {words}, .output = true, .quiet = true)));
    char report[4096] = "";
    mt_pipe_read(probe.output, report, sizeof report - 1);
    MOTE_TRY(mote_ffmpeg_finish(&probe, NULL));
    return read_report(report, facts);
}
