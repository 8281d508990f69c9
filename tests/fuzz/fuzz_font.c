// Any baked font is refused, or sets text. The input is also the text, so that is any bytes too.
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char image_path[] = "/tmp/mote-fuzz-XXXXXX";

static void remove_image(void) {
    remove(image_path);
}

static void write_image(void) {
    mote_image image;
    require(close(mkstemp(image_path)) == 0 && atexit(remove_image) == 0);
    require(fuzz_files()->read_image("", NULL, &image, NULL) == MOTE_OK);
    require(mote_image_write_png(image_path, &image) == MOTE_OK);
    mote_release(NULL, image.pixels);
}

static void set_text(mote_atlas atlas, mote_font font, const char *text) {
    const mote_batch batch = mote_batch_create(atlas, NULL);
    mote_label label = mote_label_at(font, text, 0, 0, 20);
    label.max_width = 100;
    label.max_height = 60;
    label.wrap = true;
    label.shrink = true;
    mote_label_metrics metrics;
    if (mote_label_measure(&label, &metrics) == MOTE_OK) {
        require(metrics.size <= label.size && !isnan(metrics.width + metrics.height));
        mote_batch_add_label(batch, &label);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static bool started;
    if (!started) {
        write_image();
        started = true;
    }
    const mote_renderer gpu = fuzz_renderer();
    const mote_atlas atlas = mote_atlas_create(gpu, MOTE_ATLAS(.page_size = 128, .max_layers = 2));
    const mote_font font = mote_font_load_baked(atlas, fuzz_file(data, size), image_path);
    if (mote_alive(font.id)) {
        char *text = fuzz_text(data, size);
        set_text(atlas, font, text);
        free(text);
    }
    mote_renderer_destroy(gpu);
    return 0;
}
