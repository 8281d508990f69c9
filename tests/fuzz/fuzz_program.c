// Any text is refused with a message, or is a program that steps and shows on the CPU, and whose
// form for the GPU parses.
#include "fuzz.h"

#include <mote/particle_system.h>
#include <mote/program.h>
#include <mote/recording.h>

#include <stdlib.h>

static bool is_expected(mote_status status) {
    // It may have a loop that is cut off, or a texture that was given no image.
    return status == MOTE_OK || status == MOTE_ERROR_LIMIT || status == MOTE_ERROR_STATE;
}

static void run(mote_emitter emitter) {
    mote_particle particles[8];
    size_t count = 0;
    for (int step = 0; step < 3; step++) {
        require(is_expected(mote_emitter_step(emitter, 0.02)));
    }
    require(is_expected(mote_emitter_read(mote_emitter_child(emitter, 0), particles, 8, &count)));
}

static void rewrite(const mote_emitter_desc *desc) {
    const mote_renderer gpu = mote_recording_create(NULL);
    const mote_target target = mote_target_create(gpu, MOTE_TARGET(.width = 1, .height = 1));
    const mote_particle_system system = mote_particle_system_create(
        gpu, MOTE_PARTICLE_SYSTEM(.emitters = desc, .emitter_count = 1));
    require(is_expected(
        mote_particle_system_compile(system, MOTE_RENDER_PASS(.target = target), false)));
    mote_renderer_destroy(gpu);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    mote_trigger trigger = mote_trigger_defaults();
    trigger.on = MOTE_ON_EVENT;
    const mote_emitter_desc *desc =
        MOTE_EMITTER(.wgsl = MOTE_PARTS(MOTE_TEXT(
                         "parent",
                         "struct Attributes { home: vec3f } fn update(dt: f32) { raise(1); }")),
                     .children = MOTE_EMITTER(.trigger = &trigger,
                                              .wgsl = MOTE_PARTS(MOTE_TEXT("input", text))),
                     .child_count = 1);
    const mote_emitter emitter = mote_emitter_create(desc);
    const mote_status status = mote_check(emitter.id);
    if (status == MOTE_OK) {
        run(emitter);
        rewrite(desc);
    } else {
        require(status == MOTE_ERROR_SHADER || status == MOTE_ERROR_LIMIT ||
                status == MOTE_ERROR_UNSUPPORTED);
    }
    mote_emitter_destroy(emitter);
    free(text);
    return 0;
}
