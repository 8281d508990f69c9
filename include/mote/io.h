// libmote_io, an optional native library: files, images, fonts and JSON. Link mote::io.
#ifndef MOTE_IO_H
#define MOTE_IO_H

#include <mote/effect.h>
#include <mote/font.h>
#include <mote/target.h>

// Past these limits, a file is refused with MOTE_ERROR_LIMIT before it is decoded.
// JSON also holds at most MOTE_TREE_MAX_VALUES values.
#define MOTE_FILE_MAX_SIZE 1073741824   // bytes
#define MOTE_JSON_MAX_SIZE 33554432     // bytes in an effect, a sprite sheet or a baked font
#define MOTE_SVG_MAX_SIZE 33554432      // bytes
#define MOTE_IMAGE_MAX_SIDE 32768       // pixels in a row or a column
#define MOTE_IMAGE_MAX_PIXELS 268435456 // as in 16384 x 16384
#define MOTE_JPEG_MAX_SCANS 500         // passes of a progressive JPEG
#define MOTE_VIDEO_MAX_SIDE 16384       // pixels in a row or a column

// In the calls below `allocator` may be NULL, and results are freed with mote_release. A failure
// names the file, and leaves the result zeroed.

// A whole file, with a terminator after it that `size` does not count.
MOTE_API mote_status mote_file_read(const char *path, const mote_allocator *allocator, char **bytes,
                                    size_t *size);

// A PNG of any type, a JPEG, a still WebP or an SVG, told apart by their contents. A JPEG is turned
// upright as its Exif data says. Colour profiles and gamma are not applied. An SVG is drawn at the
// size that it asks for, without clips, masks or filters; one with text is refused.
MOTE_API mote_status mote_image_read(const char *path, const mote_allocator *allocator,
                                     mote_image *image);

// The same from memory. `name` is for messages.
MOTE_API mote_status mote_image_decode(const char *name, const void *bytes, size_t size,
                                       const mote_allocator *allocator, mote_image *image);

// Writes 8-bit RGBA, favouring speed over size. The file appears under its name only when it is
// complete: on failure, what was there stays. A pipe or a device is written to directly.
MOTE_API mote_status mote_image_write_png(const char *path, const mote_image *image);

// The same, with a line of ASCII (or NULL) as the file's last chunk, under the keyword "Comment".
MOTE_API mote_status mote_image_write_png_with_comment(const char *path, const mote_image *image,
                                                       const char *comment);

// RGBA with 16 bits in a channel, rows from the top.
typedef struct mote_deep_image {
    uint32_t width, height;
    uint16_t *pixels;
} mote_deep_image;

// The same, of whole numbers up to 65,535. Alpha is not premultiplied.
MOTE_API mote_status mote_image_write_png16(const char *path, const mote_deep_image *image,
                                            const char *comment);

// Likewise as OpenEXR, of half floats: linear light, premultiplied, as a target in RGBA16_FLOAT
// may hold it. The comment is the attribute "comments". It cannot go to a pipe.
MOTE_API mote_status mote_image_write_exr(const char *path, const mote_deep_image *image,
                                          const char *comment);

// Opens a TrueType or OpenType file, or with a NULL path the built-in DejaVu Sans. Give the source
// to mote_font_create, or close it yourself.
MOTE_API mote_status mote_font_source_open(const char *path, const mote_allocator *allocator,
                                           mote_font_source *source);

// The calls above, for MOTE_SCENE(.files = ...). A constant. Its sound and video come from the
// programs ffmpeg and ffprobe, which are started only for such a file.
MOTE_API const mote_files *mote_io_files(void);

// A texture from such an image, with its alpha premultiplied. Of `desc`, which may be NULL, the
// size and the pixels are ignored, and the format must be RGBA8 (the default) or RGBA8_SRGB.
MOTE_API mote_texture mote_texture_load(mote_renderer gpu, const char *path,
                                        const mote_texture_desc *desc);

// Waits for the target's pixels, and gives them with alpha no longer premultiplied. It takes
// 8-bit, RGB10A2 and float formats; floats are cut to 0 to 1, and one channel becomes grey.
// Not inside a frame.
MOTE_API mote_status mote_target_read_image_wait(mote_target target,
                                                 const mote_allocator *allocator,
                                                 mote_image *image);

// The same, written as by mote_image_write_png.
MOTE_API mote_status mote_target_save_png(mote_target target, const char *path);

// Registers a sprite sheet's JSON file (docs/sprites.md), with all its pages, as a bundle, named
// after `path` by default. Of `bundle`, which may be NULL, the images and animations are ignored.
// The sheet's images are read when the bundle is loaded, through the atlas's files.
MOTE_API mote_status mote_atlas_register_sheet(mote_atlas atlas, const char *path,
                                               const mote_bundle_desc *bundle);

// A font from msdf-atlas-gen's JSON and its image, which with a NULL `image_path` is the PNG of
// the same name. It needs neither FreeType nor HarfBuzz.
MOTE_API mote_font mote_font_load_baked(mote_atlas atlas, const char *path, const char *image_path);

// An effect file (docs/effects.md) as a scene, in one call. `desc` may be NULL; with no `files`, it
// gets mote_io_files(), and with a `seed` of 0, the file's.
MOTE_API mote_scene mote_scene_load(mote_renderer gpu, const char *path,
                                    const mote_scene_desc *desc);

// Writes mote_scene_to_tree's effect, laid out like the file that it came from.
MOTE_API mote_status mote_scene_save(mote_scene scene, const char *path);

// An effect file alone, with no GPU: for mote_window_run, or for several scenes.
MOTE_API mote_effect mote_effect_load(const char *path, const mote_allocator *allocator);

// JSON in UTF-8, from a file or from terminated text. An error gives the line and the column, after
// `path` or `name`. A key that comes twice in one object is an error.
MOTE_API mote_tree mote_tree_load(const char *path, const mote_allocator *allocator);
MOTE_API mote_tree mote_tree_parse(const char *name, const char *text,
                                   const mote_allocator *allocator);

// Writes a tree as JSON, laid out for reading. The file appears only when it is complete.
MOTE_API mote_status mote_tree_save(mote_tree tree, const char *path);

// The same in the layout of the JSON file `model`, whose text is kept wherever it says what the
// tree does. With no such file, or a NULL `model`, it is mote_tree_save.
MOTE_API mote_status mote_tree_save_like(mote_tree tree, const char *path, const char *model);

// What mote_tree_save writes, as text, with paths left as they are.
MOTE_API mote_status mote_tree_format(mote_tree tree, const mote_allocator *allocator, char **text);

#endif
