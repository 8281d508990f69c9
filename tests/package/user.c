// Opens a font, draws with a library entry, saves a PNG, and succeeds only if the file holds the
// right colour.
#include <mote/io.h>
#include <mote/mote.h>

#include <stdio.h>
#include <string.h>

static const char *const ORANGE = "@fragment fn f() -> @location(0) vec4f {"
                                  "  return vec4f(1, remap(1, 0, 5, 0, 2), 0, 1); }";

static mote_status shape_hebrew(void) {
    mote_font_source font;
    MOTE_TRY(mote_font_source_open(NULL, NULL, &font));
    const mote_shaped_glyph *glyphs;
    size_t count;
    const mote_status status = font.shape("\xd7\x90", 2, &glyphs, &count, font.user);
    font.close(font.user);
    return status;
}

static mote_status draw(mote_renderer gpu, mote_image *image) {
    MOTE_TRY(mote_check(gpu.id));
    MOTE_TRY(shape_hebrew());
    const mote_target target = mote_target_create(gpu, MOTE_TARGET(.width = 4, .height = 4));
    const mote_shader shader = mote_shader_create_from(
        gpu,
        MOTE_SHADER(.parts = MOTE_PARTS(MOTE_LIBRARY("math/remap"), MOTE_TEXT("orange", ORANGE))));
    MOTE_TRY(mote_render(shader, target));
    MOTE_TRY(mote_target_save_png(target, "user.png"));
    return mote_image_read("user.png", NULL, image);
}

int main(void) {
    const mote_renderer gpu = mote_renderer_create(NULL);
    mote_image image = {0};
    const bool right = draw(gpu, &image) == MOTE_OK && image.pixels &&
                       memcmp(image.pixels, (uint8_t[]){255, 102, 0, 255}, 4) == 0;
    if (!right) {
        fprintf(stderr, "The picture is not orange. %s\n", mote_error());
    }
    mote_release(NULL, image.pixels);
    mote_renderer_destroy(gpu);
    return !right;
}
