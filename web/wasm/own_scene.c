// The module of a user's scene. mote_add_web_scene defines MOTE_WEB_SCENE as its function's name.
#include "host.h"

const mote_scene_type *MOTE_WEB_SCENE(void);

WEB_EXPORT(open) mote_status web_open(void) {
    return web_choose(MOTE_WEB_SCENE(), web_files());
}
