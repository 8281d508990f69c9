#include "commands.h"

#include <mote/text.h>

#include <string.h>

typedef struct command {
    const char *name, *arguments;
    size_t least_words, most_words;
    unsigned groups;
    app_command *run;
    const char *help;
} command;

static const command commands[] = {
    {"render", "WHAT -o FILE", 1, SIZE_MAX, OPTIONS_SCENE | OPTIONS_FILE, app_render,
     "draw to a picture, numbered ones, a sheet or a video"},
    {"view", "WHAT", 1, SIZE_MAX, OPTIONS_SCENE, app_view,
     "open a live window with a settings panel"},
    {"list", "", 0, 0, 0, app_list, "list the scenes"},
    {"params", "WHAT", 1, SIZE_MAX, 0, app_params, "list what --set can change"},
    {"library", "", 0, 0, 0, app_library, "list the WGSL library"},
    {"reflect", "PART...", 1, SIZE_MAX, 0, app_reflect, "print what WGSL declares, as JSON"},
    {"schema", "", 0, 0, 0, app_schema, "print the JSON Schema of effect files"},
    {"info", "", 0, 0, 0, app_info, "show the GPU and its limits"},
};

static void print_usage(FILE *out) {
    fputs("Usage: mote COMMAND [ARGUMENTS] [OPTIONS]\n\n", out);
    for (const command *each = commands; each < commands + MOTE_COUNT_OF(commands); each++) {
        fprintf(out, "  %s %-*s %s\n", each->name, 24 - (int)strlen(each->name), each->arguments,
                each->help);
    }
    fputs("  --help, --version\n\n"
          "WHAT is a scene's name, an effect file (.json), or WGSL parts: files and library\n"
          "entries, joined in order. A VALUE is a number, numbers with commas, a CSS colour, a\n"
          "word, or a file.\n\nOptions for what is shown:\n",
          out);
    app_options_print(OPTIONS_SCENE, out);
    fputs("\nOptions of render:\n", out);
    app_options_print(OPTIONS_FILE, out);
}

static mote_status check_words(const command *found, const app_options *options) {
    if (options->word_count < found->least_words) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "An argument is missing. Usage: mote %s %s",
                         found->name, found->arguments);
    }
    if (options->word_count > found->most_words) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "'%s' is one argument too many. Usage: mote %s %s",
                         options->words[found->most_words], found->name, found->arguments);
    }
    return MOTE_OK;
}

static mote_status run(const command *found, app_options *options, int count, char **arguments) {
    MOTE_TRY(app_wrong_call(app_options_read(options, found->groups, count, arguments)));
    MOTE_TRY(app_wrong_call(check_words(found, options)));
    MOTE_TRY(found->run(options));
    return fflush(stdout) == 0 ? MOTE_OK
                               : mote_fail(MOTE_ERROR_IO, "Standard output cannot be written.");
}

static mote_status dispatch(app_options *options, int count, char **arguments) {
    mote_names names = {.given = arguments[0]};
    for (const command *each = commands; each < commands + MOTE_COUNT_OF(commands); each++) {
        if (strcmp(each->name, names.given) == 0) {
            return run(each, options, count - 1, arguments + 1);
        }
        mote_names_add(&names, each->name);
    }
    return app_wrong_call(mote_fail(MOTE_ERROR_ARGUMENT, "There is no command '%s'. %s",
                                    names.given, mote_names_hint(&names)));
}

static bool asks_for_help(int argc, char **argv) {
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            return true;
        }
    }
    return strcmp(argv[1], "help") == 0;
}

int main(int argc, char **argv) {
    if (argc < 2 || asks_for_help(argc, argv)) {
        print_usage(argc < 2 ? stderr : stdout);
        return argc < 2 ? 2 : 0;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("mote %s\n", mote_version());
        return 0;
    }
    app_options options = {0};
    const mote_status status = dispatch(&options, argc - 1, argv + 1);
    if (status != MOTE_OK) {
        fprintf(stderr, "mote: %s\n", mote_error());
    }
    app_options_free(&options);
    return status == MOTE_OK ? 0 : app_failure_exit_status();
}
