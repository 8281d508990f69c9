#include <mote/scenes.h>
#include <mote/text.h>

#define SCENE(name)                                                                                \
    { #name, mote_scene_##name }

// The names are here too, so that looking for one scene reads no other's effect.
static const struct {
    const char *name;
    const mote_scene_type *(*type)(void);
} scenes[] = {SCENE(flow),    SCENE(galaxy),    SCENE(fountain), SCENE(fireworks),   SCENE(vortex),
              SCENE(smoke),   SCENE(dam_break), SCENE(water),    SCENE(murmuration), SCENE(slime),
              SCENE(sprites), SCENE(tiles),     SCENE(backdrop)};

const mote_scene_type *mote_scene_at(size_t index) {
    return index < MOTE_COUNT_OF(scenes) ? scenes[index].type() : NULL;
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
        if (same_name(scenes[i].name, names.given)) {
            return scenes[i].type();
        }
        mote_names_add(&names, scenes[i].name);
    }
    mote_fail(MOTE_ERROR_NOT_FOUND, "There is no scene '%s'. %s", names.given,
              mote_names_hint(&names));
    return NULL;
}
