// A dispatch binds one part of an emitter and one of its parent, but births depend on all of them.
// So the parts are first counted, one after another, into lines of the step's table.
#include "gpu.h"

extern const mote_part mt_wgsl_particles_gpu_survey;

// Laid out as survey.wgsl reads it.
typedef struct packed_survey {
    uint32_t marked_sums, used_sums;
    uint32_t known, slots;
    uint32_t line;
} packed_survey;

mote_status mt_need_survey(mt_device *device) {
    return device->survey.id
               ? MOTE_OK
               : mt_make_shader(device->gpu, device->owner, "emitter survey",
                                MOTE_PARTS(mt_wgsl_particles_gpu_survey), &device->survey);
}

uint32_t mt_plan_survey(const mt_emitter *self, uint32_t stage, uint32_t kind) {
    mt_device *device = mt_device_of(self);
    const mt_line zeros = {{0}};
    const uint32_t first = mt_table_add(&device->table, &zeros, sizeof zeros);
    for (const mt_seat *seat = &self->seat; seat; seat = mt_next_part(self, seat)) {
        const uint32_t line = mt_table_add(&device->table, &zeros, sizeof zeros);
        device->surveys[device->survey_count++] = (mt_part_survey){stage, kind, line, *seat};
    }
    return first;
}

static uint32_t sums_at(const mt_store *store, const mt_seat *seat, uint32_t kind) {
    return (uint32_t)mt_marks_at(store, store->kinds + kind) + seat->first_page;
}

static mote_status record(const mt_device *device, mote_compute_pass pass,
                          const mt_part_survey *survey) {
    const mt_seat *seat = &survey->seat;
    const mt_store *store = &device->stores[seat->store - 1];
    const packed_survey packed = {sums_at(store, seat, survey->kind),
                                  sums_at(store, seat, MT_IN_USE), seat->known,
                                  seat->pages * MT_PAGE, survey->line};
    MOTE_TRY(mote_shader_set(device->survey, "part", mote_bytes(&packed, sizeof packed)));
    MOTE_TRY(mote_shader_set_buffer(device->survey, "extras", store->extras));
    MOTE_TRY(mote_shader_set_buffer(device->survey, "lines", device->table.buffer));
    return mote_dispatch(pass, device->survey, MOTE_DISPATCH(.items = 1));
}

mote_status mt_record_surveys(const mt_device *device, mote_compute_pass pass, uint32_t stage) {
    for (size_t i = 0; i < device->survey_count; i++) {
        const mt_part_survey *survey = &device->surveys[i];
        MOTE_TRY(survey->stage == stage ? record(device, pass, survey) : MOTE_OK);
    }
    return MOTE_OK;
}
