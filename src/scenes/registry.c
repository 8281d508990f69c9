#include <mote/scenes.h>
#include <mote/text.h>

static const mote_scene_type *(*const scenes[])(void) = {
    mote_scene_flow,      mote_scene_galaxy, mote_scene_fountain,
    mote_scene_fireworks, mote_scene_vortex, mote_scene_smoke,
    mote_scene_sprites,   mote_scene_tiles,  mote_scene_backdrop,
};

const mote_scene_type *mote_scene_at(size_t index) {
    return index < MOTE_COUNT_OF(scenes) ? scenes[index]() : NULL;
}

static bool same_name(const char *lower, const char *given) {
    for (; *lower; lower++, given++) {
        const int letter = *given >= 'A' && *given <= 'Z' ? *given - 'A' + 'a' : *given;
        if (letter != *lower) {
            return false;
        }
    }
    return *given == '\0';
}

const mote_scene_type *mote_scene_find(const char *name) {
    mote_names names = {.given = name ? name : ""};
    for (size_t i = 0; i < MOTE_COUNT_OF(scenes); i++) {
        if (same_name(scenes[i]()->name, names.given)) {
            return scenes[i]();
        }
        mote_names_add(&names, scenes[i]()->name);
    }
    mote_fail(MOTE_ERROR_NOT_FOUND, "There is no scene '%s'. %s", names.given,
              mote_names_hint(&names));
    return NULL;
}
