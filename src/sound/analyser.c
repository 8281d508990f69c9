#include "sound/meter.h"

enum {
    USUAL_RATE = 48000
};

typedef struct analyser_state {
    mote_allocator allocator;
    mt_meter meter;
    bool beat; // since the last read
} analyser_state;

static void destroy(void *state) {
    analyser_state *self = state;
    mt_meter_free(&self->meter, &self->allocator);
}

static const mote_kind kind = {"analyser", destroy};

static mote_status create(const mote_analyser_desc *given, mote_id *id) {
    mote_analyser_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_analyser_desc"));
    analyser_state *self = mote_object_create(
        MOTE_OBJECT(.kind = &kind, .state_size = sizeof *self, .allocator = &desc.allocator), id);
    if (!self) {
        return mote_error_status();
    }
    self->allocator = desc.allocator;
    return mt_meter_init(&self->meter, desc.rate ? desc.rate : USUAL_RATE,
                         desc.channels ? desc.channels : 1, &self->allocator);
}

mote_analyser mote_analyser_create(const mote_analyser_desc *desc) {
    mote_id id = 0;
    const mote_status status = create(desc, &id);
    return (mote_analyser){mote_object_finish(id, status)};
}

void mote_analyser_destroy(mote_analyser analyser) {
    mote_object_destroy(analyser.id, &kind);
}

mote_status mote_analyser_feed(mote_analyser analyser, const float *samples, size_t count) {
    analyser_state *self = mote_object_state(analyser.id, &kind);
    if (!self) {
        return mote_error_status();
    }
    if (!samples && count > 0) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The samples are NULL.");
    }
    for (mote_samples left = {samples, count}; mt_meter_take(&self->meter, &left);) {
        self->beat |= self->meter.sound.beat > 0;
    }
    return MOTE_OK;
}

mote_status mote_analyser_read(mote_analyser analyser, mote_sound *sound) {
    analyser_state *self = mote_object_state(analyser.id, &kind);
    if (!self) {
        return mote_error_status();
    }
    if (!sound) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "The place for the sound is NULL.");
    }
    *sound = self->meter.sound;
    sound->beat = self->beat;
    self->beat = false;
    return MOTE_OK;
}
