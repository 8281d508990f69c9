#include "effect/picture.h"

#include <string.h>

mote_status mt_picture_follow(mt_picture *picture, const mote_scene_context *scene,
                              const char *path) {
    if (strcmp(picture->path, path) == 0) {
        return MOTE_OK;
    }
    mote_texture texture = mt_host_texture(scene->files, path);
    const bool lent = texture.id;
    if (lent) {
        MOTE_TRY(mote_check(texture.id));
    } else if (*path) {
        texture = mote_texture_load_from(scene->gpu, scene->files, path,
                                         MOTE_TEXTURE(.levels = MOTE_ALL_LEVELS));
        MOTE_TRY(mote_owner_take(scene->owner, texture.id));
    }
    if (!picture->lent) {
        mote_texture_destroy(picture->texture);
    }
    picture->lent = lent;
    picture->texture = texture;
    memcpy(picture->path, path, strlen(path) + 1);
    return MOTE_OK;
}
