// An effect's tracks, and what plays them.
#ifndef MT_EFFECT_TRACKS_H
#define MT_EFFECT_TRACKS_H

#include "effect/document.h"
#include "params/curve.h"
#include "particles/model/pools.h"
#include "sound/recording.h"

#include <stdatomic.h>

#define MT_MAX_TRACKS 4096
#define MT_MAX_KEYS 262144 // in all

// As the members of mote_sound.
#define MT_SOUND_MEASURES "level|bass|mid|treble|beat|spectrum"

typedef enum mt_measure {
    MT_MEASURE_BEAT = 4,
    MT_MEASURE_SPECTRUM
} mt_measure;

// How a track follows sound. Its curve then has a key for silence at 0, and for full scale at 1.
typedef struct mt_hearing {
    size_t struct_size;
    mt_measure measure;
    float attack, release, gain;
} mt_hearing;

const mote_param_table *mt_hearing_table(void);

typedef struct mt_track {
    char name[sizeof((mote_param_place){0}.name)];
    mt_curve curve;
    mt_part part;
    size_t offset;  // of its field in the values
    uint32_t row;   // of a program's uniform, in that program's table
    bool in_recipe; // the particles play it, within their steps; otherwise the scene does
    bool shown;     // it changes how live particles are drawn
    bool travels;   // it is a place that something goes to through a step

    bool hears;
    mt_hearing hearing;
    float range[2];    // of a spectrum, which has no keys
    uint32_t envelope; // its first, among a listener's
} mt_track;

// It never changes, and is shared with the worlds that play the effect, which may outlive that.
typedef struct mt_tracks {
    atomic_uint holders;
    mote_allocator allocator;
    uint32_t count, envelope_count;
    mt_track items[]; // by offset
} mt_tracks;

// tracks.c

// After the effect's last part. It leaves `effect->tracks` NULL if there are none.
mote_status mt_effect_read_tracks(mt_effect *effect, const mote_tree_value *map);
void mt_tracks_release(mt_tracks *tracks); // may be NULL

// Whether the effect's tree has a track of that name, or with `whole` false of one that starts so.
bool mt_effect_names_track(const mt_effect *effect, const char *prefix, const char *rest,
                           bool whole);

// The first whose offset is that or more; and the one that has it, or NULL. `tracks` may be NULL.
uint32_t mt_tracks_from(const mt_tracks *tracks, size_t offset);
const mt_track *mt_track_at(const mt_tracks *tracks, size_t offset);

// Says that a parameter with a track cannot be set.
mote_status mt_refuse_tracked(const mt_track *track);

// listener.c

// Enough frames for a step that was taken early, and half of the longest shutter.
#define MT_ENVELOPE_MEMORY 8

typedef struct mt_envelope {
    int64_t frame; // the newest, in 1/60 s
    uint32_t beats;
    bool started;
    float values[MT_ENVELOPE_MEMORY];
} mt_envelope;

// The sound that a scene or a world hears.
typedef struct mt_ear {
    mt_recording recording;
    bool recorded, live; // a live sound takes the place of the recording
    mote_sound sound;    // the live one
    uint32_t beats;      // in that, so far
    double period;       // of a loop; or 0
    double start, trim;  // at `start`, the recording plays from `trim` on
} mt_ear;

// With NULL, it goes back to the recording, or to silence.
mote_status mt_ear_feed(mt_ear *ear, const mote_sound *sound);

// The time at which to read a track for one `moment` of a frame's shutter, which never crosses a
// cut.
static inline double mt_track_moment(const mt_track *track, double frame, double moment) {
    const bool cut = frame != moment && !track->hears &&
                     mt_curve_cuts(&track->curve, (frame < moment ? frame : moment) + MT_KEY_SLACK,
                                   (frame < moment ? moment : frame) + MT_KEY_SLACK);
    return (cut ? frame : moment) + MT_KEY_SLACK;
}

// As mt_curve_write. `envelopes` has `envelope_count` of them, zeroed at first.
bool mt_track_write(const mt_track *track, const mt_ear *ear, mt_envelope *envelopes, double time,
                    void *field);

// animation.c

// Gives a new design, which has the effect's emitters from `first` on, its tracks and its loop.
// `clock` is a world's time, for its sound. A scene gives NULL, so that it is each emitter's own,
// and calls mt_animation_show for each picture. Both are borrowed.
mote_status mt_animation_attach(mt_pools *pools, mt_design *design, const mt_effect *effect,
                                uint32_t first, const mt_ear *ear, const double *clock);
void mt_animation_free(const mt_pools *pools, mt_design *design);

// Sets what is only drawn, for a picture between two steps.
mote_status mt_animation_show(mt_instance *instance, double frame, double time);

// The longest `life` that an emitter's track gives it in a loop; 0 if it has none.
float mt_longest_tracked_life(const mt_effect *effect, uint32_t emitter);

#endif
