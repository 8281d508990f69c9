// Mote under another renderer: it plays an effect file with an image, and takes its vertices. It
// succeeds only if no GPU, font or window library has been loaded by then.
// Usage: headless EFFECT.json
#include <mote/io.h>
#include <mote/mote.h>

#include <stdio.h>
#include <string.h>

static mote_status simulate(const char *path) {
    const mote_effect effect = mote_effect_load(path, NULL);
    const mote_world world = mote_world_create((mote_renderer){0}, NULL);
    MOTE_TRY(mote_check(mote_world_play(world, effect, NULL).id));
    MOTE_TRY(mote_world_step(world, (mote_compute_pass){0}, 1.0 / 60));

    mote_camera_matrices camera;
    mote_vertices mesh;
    MOTE_TRY(mote_orbit_camera_get_matrices(NULL, 640, 360, &camera));
    MOTE_TRY(mote_world_vertices(
        world, MOTE_VERTICES(.camera = &camera, .width = 640, .height = 360), &mesh));
    const bool shown =
        mesh.vertex_count >= 400 && mesh.materials[mesh.draws[mesh.draw_count - 1].material].path;
    mote_world_destroy(world);
    mote_effect_destroy(effect);
    return shown ? MOTE_OK : mote_fail(MOTE_ERROR_STATE, "There are no vertices with an image.");
}

static mote_status check_libraries(void) {
    static const char *const unwanted[] = {"/libwgpu",     "/libvulkan",  "/libfreetype",
                                           "/libharfbuzz", "/libfribidi", "/libwebp",
                                           "/libpluto",    "/libSDL"};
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
    if (argc != 2 || simulate(argv[1]) != MOTE_OK || check_libraries() != MOTE_OK) {
        fprintf(stderr, "%s\n", mote_error());
        return 1;
    }
    return 0;
}
