// What ffprobe says of a video or a sound.
#include "io/media.h"

#include <mote/io.h>
#include <mote/text.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char ENTRIES[] =
    "stream=codec_name,width,height,sample_aspect_ratio,color_space,time_base,nb_read_packets,"
    "duration:stream_tags=alpha_mode:stream_side_data=rotation:format=duration";

typedef char report_text[4096];

// Of the first line "KEY=VALUE" that has one, up to the end of the report; "" if there is none.
static const char *value_of(const char *report, const char *key) {
    const size_t length = strlen(key);
    for (const char *line = report; line; line = strchr(line, '\n')) {
        line += *line == '\n';
        if (strncasecmp(line, key, length) == 0 && line[length] == '=' &&
            strncmp(line + length, "=N/A", 4) != 0) {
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

// ffprobe gives seconds with six decimals, and a point in any locale.
static double seconds(const char *report, const char *key) {
    double number = 0;
    char text[32];
    const char *value = value_of(report, key);
    snprintf(text, sizeof text, "%.*s", (int)strcspn(value, "\r\n"), value);
    size_t count = 0;
    mote_parse_numbers(text, &number, 1, &count);
    return fabs(number) < 4e9 ? number : 0;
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
                              .in_milliseconds = says(report, "time_base", "1/1000"),
                              .duration = seconds(report, "duration")};
    // A length that was rounded up must not add a frame.
    facts->duration = fmax(facts->duration - (facts->in_milliseconds ? 0.0005 : 0), 0);
    if (says(report, "TAG:alpha_mode", "1")) {
        facts->decoder = says(report, "codec_name", "vp9")   ? "libvpx-vp9"
                         : says(report, "codec_name", "vp8") ? "libvpx"
                                                             : NULL;
    }
    return MOTE_OK;
}

static mote_status probe(const char *path, const mote_word *wanted, report_text report) {
    MOTE_TRY(mt_media_check(path));
    const mote_ffmpeg_file file = mote_ffmpeg_name(path);
    const mote_word *words = MOTE_WORDS("ffprobe", "-v", "error", MOTE_FFMPEG_LOCAL, "-i",
                                        file.text, "-of", "default=noprint_wrappers=1");
    mote_ffmpeg prober = {0};
    MOTE_TRY(mote_ffmpeg_start(
        &prober, MOTE_FFMPEG(.words = {words, wanted}, .output = true, .quiet = true)));
    report[mt_pipe_read(prober.output, report, sizeof(report_text) - 1)] = '\0';
    return mote_ffmpeg_finish(&prober, NULL);
}

// It has the packets counted, which finds a file that is cut short, and decodes none of them.
mote_status mt_video_probe(const char *path, mt_video_facts *facts) {
    report_text report;
    MOTE_TRY(probe(path,
                   MOTE_WORDS("-select_streams", "V:0", "-count_packets", "-show_entries", ENTRIES),
                   report));
    return read_report(report, facts);
}

mote_status mote_ffmpeg_align_sound(const char *path, mote_ffmpeg_filters *filters) {
    if (!path || !filters) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The path or the place for the filters is NULL.");
    }
    report_text sound, picture;
    MOTE_TRY(probe(
        path,
        MOTE_WORDS("-select_streams", "a:0", "-show_entries", "stream=duration:format=format_name"),
        sound));
    MOTE_TRY(probe(path, MOTE_WORDS("-select_streams", "V:0", "-show_entries", "stream=start_time"),
                   picture));
    // Only MP4's length is exact; ffmpeg's for an MP3 may be a guess.
    const bool ends = strncmp(value_of(sound, "format_name"), "mov,", 4) == 0;
    char end[48] = "", start[96] = "";
    if (ends && seconds(sound, "duration") > 0) {
        snprintf(end, sizeof end, "atrim=duration=%.0fus,", seconds(sound, "duration") * 1e6);
    }
    if (*value_of(picture, "start_time")) {
        snprintf(start, sizeof start,
                 "asetpts=PTS-(%.0f)/1000000/TB,aresample=async=1:first_pts=0,",
                 seconds(picture, "start_time") * 1e6);
    }
    snprintf(filters->text, sizeof filters->text, "%s%sasetpts=N/SR/TB", end, start);
    return MOTE_OK;
}
