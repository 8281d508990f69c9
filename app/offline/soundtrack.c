#include "soundtrack.h"

#include "terminal.h"

#include <mote/ffmpeg.h>

#include <math.h>

enum {
    RATE = 48000
};

mote_status app_soundtrack_write(const app_plan *plan, const char *path) {
    const double per_frame = RATE / plan->fps;
    const double count = fmax(round(plan->end * per_frame) - round(plan->first * per_frame), 1);
    const bool loops = plan->timeline.loops && plan->length > 0;
    const double start = round((loops ? fmod(plan->first, plan->length) : plan->first) * per_frame);
    const double period = round(plan->length * per_frame);
    // Repeating holds one period in memory, so it is left out where the range needs none.
    char repeat[96] = "", filters[640];
    mote_ffmpeg_filters aligned;
    MOTE_TRY(mote_ffmpeg_align_sound(plan->timeline.audio, &aligned));
    if (loops && start + count > period) {
        snprintf(repeat, sizeof repeat, "atrim=end_sample=%.0f,aloop=loop=-1:size=%.0f,", period,
                 period);
    }
    snprintf(filters, sizeof filters,
             "%s,aformat=sample_fmts=s32:sample_rates=%d:channel_layouts=mono|stereo|5.1|7.1,"
             "apad,atrim=start_sample=%.0f,asetpts=N/SR/TB,adelay=delays=%.0fS:all=1,%s"
             "atrim=start_sample=%.0f:end_sample=%.0f,asetpts=N/SR/TB",
             aligned.text, RATE, round(plan->timeline.audio_trim * RATE),
             round(plan->timeline.audio_start * RATE), repeat, start, start + count);
    const mote_ffmpeg_file from = mote_ffmpeg_name(plan->timeline.audio),
                           to = mote_ffmpeg_name(path);
    const mote_word *words =
        MOTE_WORDS("ffmpeg", "-v", "error", "-y", "-copyts", MOTE_FFMPEG_LOCAL, "-i", from.text,
                   "-map", "0:a:0", "-map_metadata", "-1", "-af", filters, "-compression_level",
                   "0", "-f", "flac", to.text);
    mote_ffmpeg ffmpeg = {0};
    MOTE_TRY(mote_ffmpeg_start(&ffmpeg, MOTE_FFMPEG(.words = {words}, .quiet = true)));
    return mote_ffmpeg_finish(&ffmpeg, app_check_interrupt);
}
