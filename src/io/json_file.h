// Reads JSON, and finds the images that it names.
#ifndef MT_IO_JSON_FILE_H
#define MT_IO_JSON_FILE_H

#include <mote/io.h>

#include <jansson.h>

// The caller drops `root` with json_decref. `flags` are Jansson's.
mote_status mt_json_read(const char *path, size_t flags, json_t **root);
mote_status mt_json_parse(const char *name, const char *text, size_t size, size_t flags,
                          json_t **root);

// The path of `image`, which is relative to the JSON file's folder; or with NULL, the JSON file's
// own path with .png at the end. Free it with mote_release(NULL, ...).
char *mt_json_image_path(const char *path, const char *image);

#endif
