#include "what.h"

#include "commands.h"
#include "digest.h"

#include <mote/io.h>
#include <mote/library.h>
#include <mote/scenes.h>

#include <string.h>
#include <strings.h>
#include <unistd.h>

static mote_status try_settings(const mote_param_table *table, void *values,
                                const app_options *options) {
    MOTE_TRY(mote_params_init(table, values, table->values_size));
    for (size_t i = 0; i < options->setting_count; i++) {
        const mote_setting *setting = &options->settings[i];
        MOTE_TRY(mote_params_set(table, values, setting->name, mote_string(setting->value)));
    }
    return MOTE_OK;
}

static mote_status check_settings(const mote_param_table *table, const app_options *options) {
    void *values = mote_allocate(NULL, 1, table->values_size);
    const mote_status status = values ? try_settings(table, values, options) : MOTE_ERROR_MEMORY;
    mote_release(NULL, values);
    return status;
}

static bool is_file(const char *word) {
    return !mote_library_find(word) && (strchr(word, '.') || access(word, F_OK) == 0);
}

mote_part *app_parts(const app_options *options) {
    mote_part *parts = mote_allocate(NULL, options->word_count, sizeof *parts);
    for (size_t i = 0; parts && i < options->word_count; i++) {
        const char *word = options->words[i];
        parts[i] = is_file(word) ? MOTE_FILE(word) : MOTE_LIBRARY(word);
    }
    return parts;
}

static void add_pass(mote_tree tree, const app_options *options) {
    mote_tree_open_list(tree, "passes");
    mote_tree_open_map(tree, NULL);
    mote_tree_open_list(tree, "wgsl");
    for (size_t i = 0; i < options->word_count; i++) {
        const char *word = options->words[i];
        (is_file(word) ? mote_tree_add_path : mote_tree_add_text)(tree, NULL, word);
    }
    mote_tree_close(tree);
    if (options->attribute_count > 0) {
        mote_tree_open_map(tree, "attributes");
        for (size_t i = 0; i < options->attribute_count; i++) {
            mote_tree_add_text(tree, options->attributes[i].name, options->attributes[i].value);
        }
        mote_tree_close(tree);
    }
    if (options->has_instances) {
        mote_tree_add_number(tree, "instances", options->instances);
    }
    mote_tree_close(tree);
    mote_tree_close(tree);
}

// The effect that a scene's name, or WGSL parts, stand for.
static mote_tree describe(const app_options *options, bool scene) {
    const mote_tree tree = mote_tree_create(NULL);
    mote_tree_open_map(tree, NULL);
    mote_tree_add_number(tree, "mote", MOTE_EFFECT_VERSION);
    if (scene) {
        mote_tree_add_text(tree, "scene", options->words[0]);
    } else {
        add_pass(tree, options);
    }
    mote_tree_close(tree);
    return tree;
}

static void note_file(const app_options *options, const char *path) {
    if (options->on_read) {
        options->on_read(path, options->on_read_user);
    }
}

typedef struct wgsl_reader {
    const app_options *options;
    uint64_t *digest;
} wgsl_reader;

static mote_status read_wgsl(const char *path, const mote_allocator *allocator, char **bytes,
                             size_t *size, void *user) {
    const wgsl_reader *reader = user;
    mote_part part;
    note_file(reader->options, path);
    MOTE_TRY(mote_load_wgsl_file(path, allocator, &part, (void **)bytes));
    *size = strlen(part.text);
    app_digest_text(reader->digest, part.text);
    return MOTE_OK;
}

static mote_status read_file(const char *path, const mote_allocator *allocator, char **bytes,
                             size_t *size, void *options) {
    note_file(options, path);
    return mote_file_read(path, allocator, bytes, size);
}

static mote_status read_image(const char *path, const mote_allocator *allocator, mote_image *image,
                              void *options) {
    note_file(options, path);
    return mote_image_read(path, allocator, image);
}

static mote_status read_image_at(const char *path, uint32_t side, const mote_allocator *allocator,
                                 mote_image *image, void *options) {
    note_file(options, path);
    return mote_io_files()->read_image_at(path, side, allocator, image, NULL);
}

static mote_status open_font(const char *path, const mote_allocator *allocator,
                             mote_font_source *source, void *options) {
    if (path) {
        note_file(options, path);
    }
    return mote_font_source_open(path, allocator, source);
}

static mote_status read_sound(const char *path, mote_sound_sink sink, void *sink_user,
                              void *options) {
    note_file(options, path);
    return mote_io_files()->read_sound(path, sink, sink_user, NULL);
}

static mote_status open_video(const char *path, const mote_allocator *allocator,
                              mote_video_source *source, void *options) {
    note_file(options, path);
    return mote_io_files()->open_video(path, allocator, source, NULL);
}

static mote_status check_alone(const app_options *options) {
    if (options->word_count > 1) {
        return mote_fail(
            MOTE_ERROR_ARGUMENT,
            "'%s' cannot follow a scene or an effect. Parameters go in --set NAME=VALUE.",
            options->words[1]);
    }
    if (options->attribute_count > 0 || options->has_instances) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "--attribute and --instances are for WGSL only.");
    }
    return MOTE_OK;
}

// A scene's name wins over a file of the same name, which ./ reaches.
static bool names_scene(const char *word) {
    return mote_scene_find(word) || (!strchr(word, '/') && !is_file(word));
}

bool app_names_effect(const char *word) {
    const char *dot = strrchr(word, '.');
    return dot && strcasecmp(dot, ".json") == 0;
}

// WGSL on the command line has no "passes" for a message to point into.
static mote_status fail_without_place(const char *path) {
    const char *message = mote_error();
    const size_t length = strlen(path);
    const bool placed = strncmp(message, path, length) == 0 &&
                        strncmp(message + length, ": passes", strlen(": passes")) == 0;
    const char *rest = placed ? strstr(message + length + 1, ": ") : NULL;
    return mote_fail(mote_error_status(), "%s", rest ? rest + 2 : message);
}

mote_status app_what_open(app_what *what, const app_options *options) {
    const char *path = options->words[options->word_count - 1];
    const bool file = app_names_effect(options->words[0]), scene = names_scene(options->words[0]);
    *what = (app_what){.digest = APP_DIGEST_START};
    if (scene && !mote_scene_find(options->words[0])) {
        return app_wrong_call(MOTE_ERROR_NOT_FOUND);
    }
    MOTE_TRY(file || scene ? app_wrong_call(check_alone(options)) : MOTE_OK);
    if (file) {
        note_file(options, path);
    }
    const mote_tree tree = file ? mote_tree_load(path, NULL) : describe(options, scene);
    const mote_files files = {sizeof files, &(wgsl_reader){options, &what->digest}, read_wgsl,
                              .find = mote_io_files()->find};
    what->effect = mote_effect_create(MOTE_EFFECT(.tree = tree, .path = path, .files = &files));
    if (mote_alive(what->effect.id)) {
        what->has_passes = mote_tree_find(mote_tree_root(tree), "passes");
        what->has_audio = mote_tree_find(mote_tree_root(tree), "audio");
        app_digest_tree(&what->digest, mote_tree_root(tree));
    }
    mote_tree_destroy(tree);
    what->type = mote_effect_scene_type(what->effect);
    if (!what->type) {
        return file ? mote_error_status() : fail_without_place(path);
    }
    return app_wrong_call(check_settings(what->type->params, options));
}

void app_what_close(app_what *what) {
    mote_effect_destroy(what->effect);
    *what = (app_what){0};
}

static uint32_t seed_of(const app_what *what, const app_options *options) {
    return options->has_seed ? options->seed : mote_effect_get_seed(what->effect);
}

static mote_status digest_values(const mote_param_table *table, const void *values,
                                 uint64_t *digest) {
    for (mote_param_place place = {0}; mote_params_next(table, &place);) {
        char text[APP_VALUE_SIZE];
        MOTE_TRY(mote_params_format_place(&place, values, text, sizeof text));
        // Text may name a file too, as a target's source does.
        const bool is_file = place.param->type == MOTE_PARAM_FILE && *text;
        if (is_file || (place.param->type == MOTE_PARAM_TEXT && app_is_regular_file(text))) {
            MOTE_TRY(app_digest_file(digest, text));
        }
        if (!is_file) {
            app_digest_text(digest, text);
        }
    }
    return MOTE_OK;
}

mote_status app_what_digest(const app_what *what, const app_options *options, uint64_t *digest) {
    const mote_param_table *table = what->type->params;
    app_digest_bytes(digest, &what->digest, sizeof what->digest);
    app_digest_number(digest, seed_of(what, options));
    void *values = mote_allocate(NULL, 1, table->values_size);
    mote_status status = values ? try_settings(table, values, options) : MOTE_ERROR_MEMORY;
    status = status == MOTE_OK ? digest_values(table, values, digest) : status;
    mote_release(NULL, values);
    return status;
}

mote_scene app_what_create_scene(const app_what *what, const app_options *options,
                                 mote_renderer gpu, bool offline) {
    mote_files files = *mote_io_files();
    if (options->on_read) {
        files.user = (void *)options;
        files.read = read_file;
        files.read_image = read_image;
        files.read_image_at = read_image_at;
        files.open_font = open_font;
        files.read_sound = read_sound;
        files.open_video = open_video;
    }
    return mote_scene_create(gpu, what->type,
                             MOTE_SCENE(.seed = seed_of(what, options), .offline = offline,
                                        .settings = options->settings,
                                        .setting_count = options->setting_count, .files = &files,
                                        .checkpoint_bytes = offline ? 0 : MOTE_CHECKPOINT_BYTES));
}

app_sentence app_describe_dropped(const mote_dropped *dropped) {
    app_sentence said;
    snprintf(said.text, sizeof said.text,
             "%llu birth%s dropped: the emitter '%s' is full at its capacity of %u. %s",
             (unsigned long long)dropped->births, dropped->births == 1 ? " was" : "s were",
             dropped->emitter, dropped->capacity,
             dropped->automatic ? "It can grow no further, so lower its rate or its life."
                                : "Raise \"capacity\", or leave it out for one that grows.");
    return said;
}
