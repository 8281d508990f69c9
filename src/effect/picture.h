// The texture of a file parameter that can change while its scene runs.
#ifndef MT_SCENES_PICTURE_H
#define MT_SCENES_PICTURE_H

#include <mote/scene.h>

enum {
    MT_PATH_SIZE = 1024
};

typedef struct mt_picture {
    mote_texture texture; // none while the path is empty
    bool lent;            // by the host
    char path[MT_PATH_SIZE];
} mt_picture;

// A zeroed handle, unless the host has a texture for that path. `files` may be NULL.
static inline mote_texture mt_host_texture(const mote_files *files, const char *path) {
    return *path && files && files->find_texture ? files->find_texture(path, files->user)
                                                 : (mote_texture){0};
}

// Loads the file, unless it is the one held, and destroys the old texture. A failure keeps it.
mote_status mt_picture_follow(mt_picture *picture, const mote_scene_context *scene,
                              const char *path);

#endif
