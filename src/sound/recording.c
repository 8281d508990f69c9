#include "sound/recording.h"

#include "sound/meter.h"

enum {
    BLOCK_FRAMES = 512
};

typedef struct mt_packed_sound {
    uint16_t level, bass, mid, treble;
    uint8_t spectrum[MOTE_SOUND_BANDS];
    bool beat;
} mt_packed_sound;

typedef struct loader {
    mt_recording *recording;
    const char *path;
    mt_meter meter;
} loader;

static mt_packed_sound *frame_at(const mt_recording *recording, int64_t frame) {
    return &recording->blocks[frame / BLOCK_FRAMES][frame % BLOCK_FRAMES];
}

static uint16_t pack(float value, float most) {
    return (uint16_t)(value * most + 0.5f);
}

static mote_status keep(mt_recording *recording, const mote_sound *sound) {
    const size_t block = (size_t)(recording->frame_count / BLOCK_FRAMES);
    if (recording->frame_count % BLOCK_FRAMES == 0) {
        MOTE_TRY(mote_reserve(&recording->allocator, &recording->blocks, &recording->block_capacity,
                              block + 1, sizeof(mt_packed_sound *)));
        recording->blocks[block] =
            mote_allocate(&recording->allocator, BLOCK_FRAMES, sizeof(mt_packed_sound));
        MOTE_TRY(recording->blocks[block] ? MOTE_OK : MOTE_ERROR_MEMORY);
    }
    if (recording->frame_count > 0) {
        frame_at(recording, recording->frame_count - 1)->beat = sound->beat > 0;
    }
    mt_packed_sound *packed = frame_at(recording, recording->frame_count++);
    *packed = (mt_packed_sound){pack(sound->level, UINT16_MAX), pack(sound->bass, UINT16_MAX),
                                pack(sound->mid, UINT16_MAX), pack(sound->treble, UINT16_MAX)};
    for (size_t i = 0; i < MOTE_SOUND_BANDS; i++) {
        packed->spectrum[i] = (uint8_t)pack(sound->spectrum[i], UINT8_MAX);
    }
    return MOTE_OK;
}

static mote_status hear(loader *load, mote_samples samples) {
    while (mt_meter_take(&load->meter, &samples)) {
        MOTE_TRY(keep(load->recording, &load->meter.sound));
    }
    return MOTE_OK;
}

static mote_status take_samples(const mote_samples *samples, void *user) {
    loader *load = user;
    mt_meter *meter = &load->meter;
    if (!meter->rate && mt_meter_init(meter, samples->rate, samples->channels,
                                      &load->recording->allocator) != MOTE_OK) {
        return mote_fail(mote_error_status(), "'%s': %s", load->path, mote_error());
    }
    if (samples->rate != meter->rate || samples->channels != meter->channels) {
        return mote_fail(MOTE_ERROR_FORMAT, "'%s' changes its rate or its channels.", load->path);
    }
    if ((double)meter->heard + (double)samples->count >
        (double)MOTE_SOUND_MAX_SECONDS * meter->rate) {
        return mote_fail(MOTE_ERROR_LIMIT, "'%s' is past the limit of %d hours of sound.",
                         load->path, MOTE_SOUND_MAX_SECONDS / 3600);
    }
    return hear(load, *samples);
}

static mote_status read_all(loader *load, const mote_files *files) {
    if (!files || !files->read_sound) {
        return mote_fail(MOTE_ERROR_UNSUPPORTED,
                         "Cannot read '%s': the host's files have no read_sound. Pass "
                         "mote_io_files().",
                         load->path);
    }
    MOTE_TRY(files->read_sound(load->path, take_samples, load, files->user));
    const int64_t length = load->meter.heard, rate = load->meter.rate;
    if (length == 0) {
        return mote_fail(MOTE_ERROR_FORMAT, "'%s' has no sound in it.", load->path);
    }
    // The last windows reach past the end.
    MOTE_TRY(hear(load, (mote_samples){NULL, 2 * load->meter.window_size}));
    load->recording->duration = (double)length / (double)rate;
    load->recording->frame_count = (length * MT_SOUND_FPS + rate - 1) / rate;
    return MOTE_OK;
}

mote_status mt_recording_load(mt_recording *recording, const mote_files *files, const char *path,
                              const mote_allocator *allocator) {
    *recording = (mt_recording){.allocator = allocator ? *allocator : (mote_allocator){0}};
    loader load = {recording, path};
    const mote_status status = read_all(&load, files);
    mt_meter_free(&load.meter, &recording->allocator);
    if (status != MOTE_OK) {
        mt_recording_free(recording);
    }
    return status;
}

void mt_recording_free(mt_recording *recording) {
    for (size_t i = 0; i < recording->block_capacity; i++) {
        mote_release(&recording->allocator, recording->blocks[i]);
    }
    mote_release(&recording->allocator, recording->blocks);
    *recording = (mt_recording){0};
}

void mt_recording_at(const mt_recording *recording, int64_t frame, mote_sound *sound) {
    static const mt_packed_sound silence = {0};
    const mt_packed_sound *packed =
        frame >= 0 && frame < recording->frame_count ? frame_at(recording, frame) : &silence;
    const float most = UINT16_MAX;
    *sound = (mote_sound){(float)packed->level / most, (float)packed->bass / most,
                          (float)packed->mid / most, (float)packed->treble / most, packed->beat};
    for (size_t i = 0; i < MOTE_SOUND_BANDS; i++) {
        sound->spectrum[i] = (float)packed->spectrum[i] / UINT8_MAX;
    }
}
