// A server's use of Mote: it loads an effect file and an image, and simulates on the CPU. It
// succeeds only if no GPU, font or window library has been loaded by then.
// Usage: headless EFFECT.json IMAGE.png
#include <mote/io.h>
#include <mote/mote.h>

#include <stdio.h>
#include <string.h>

static mote_status simulate(const char *effect_path, const char *image_path) {
    const mote_effect effect = mote_effect_load(effect_path, NULL);
    MOTE_TRY(mote_check(effect.id));
    mote_effect_destroy(effect);
    mote_image image;
    MOTE_TRY(mote_io_files()->read_image(image_path, NULL, &image, NULL));
    mote_release(NULL, image.pixels);

    const mote_emitter emitter = mote_emitter_create(NULL);
    MOTE_TRY(mote_emitter_emit(emitter, 100));
    MOTE_TRY(mote_emitter_step(emitter, 1.0 / 60));
    const bool alive = mote_emitter_get_state(emitter)->counts.alive >= 100;
    mote_emitter_destroy(emitter);
    return alive ? MOTE_OK : mote_fail(MOTE_ERROR_STATE, "The particles were not born.");
}

static mote_status check_libraries(void) {
    static const char *const unwanted[] = {"/libwgpu",     "/libvulkan",  "/libfreetype",
                                           "/libharfbuzz", "/libfribidi", "/libSDL"};
    FILE *maps = fopen("/proc/self/maps", "r");
    mote_status status = mote_fail(MOTE_ERROR_IO, "The JSON library is not among those mapped.");
    char line[4096];
    while (maps && status != MOTE_ERROR_STATE && fgets(line, sizeof line, maps)) {
        status = strstr(line, "/libjansson") ? MOTE_OK : status;
        for (size_t i = 0; i < MOTE_COUNT_OF(unwanted); i++) {
            status = strstr(line, unwanted[i]) ? mote_fail(MOTE_ERROR_STATE, "Loaded: %s", line)
                                               : status;
        }
    }
    if (maps) {
        fclose(maps);
    }
    return status;
}

int main(int argc, char **argv) {
    if (argc != 3 || simulate(argv[1], argv[2]) != MOTE_OK || check_libraries() != MOTE_OK) {
        fprintf(stderr, "%s\n", mote_error());
        return 1;
    }
    return 0;
}
