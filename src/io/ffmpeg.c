#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for F_SETPIPE_SZ
#include <mote/ffmpeg.h>

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

enum {
    MOST_WORDS = 127,
    STREAMS = 4, // the program's descriptors 0 to 3
    PIPE_BYTES = 1 << 20,
    POLL_NANOSECONDS = 2000000
};

mote_ffmpeg_file mote_ffmpeg_name(const char *path) {
    mote_ffmpeg_file file;
    snprintf(file.text, sizeof file.text, "file:%s", path);
    return file;
}

static void close_file(int *file) {
    if (*file >= 0) {
        close(*file);
    }
    *file = -1;
}

// A copy that no other program inherits, and that is none of the streams to be replaced.
static int set_aside(int file) {
    return fcntl(file, F_DUPFD_CLOEXEC, STREAMS);
}

static bool open_pipe(int *read_end, int *write_end) {
    int ends[2];
    if (pipe(ends) != 0) {
        return false;
    }
#ifdef F_SETPIPE_SZ
    fcntl(ends[1], F_SETPIPE_SZ, PIPE_BYTES);
#endif
    *read_end = set_aside(ends[0]);
    *write_end = set_aside(ends[1]);
    close(ends[0]);
    close(ends[1]);
    return *read_end >= 0 && *write_end >= 0;
}

// A file and not a pipe, which would stall the program once it was full. Without one, the program
// speaks on standard error.
static int open_log(void) {
    FILE *file = tmpfile();
    const int log = file ? set_aside(fileno(file)) : -1;
    if (file) {
        fclose(file);
    }
    return log;
}

// Gives 0, or the errno of the failure.
static int spawn(mote_ffmpeg *ffmpeg, const mote_word *words, const int streams[STREAMS]) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) {
        return error;
    }
    error = posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    for (int i = 0; i < STREAMS && !error; i++) {
        error = streams[i] < 0 ? 0 : posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    }
    pid_t process = 0;
    error = error ? error : posix_spawnp(&process, *words, &actions, NULL, (char **)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    ffmpeg->process = error ? 0 : process;
    return error;
}

static void close_pipes(mote_ffmpeg *ffmpeg) {
    close_file(&ffmpeg->input);
    close_file(&ffmpeg->output);
    close_file(&ffmpeg->notes);
}

static void forget(mote_ffmpeg *ffmpeg) {
    close_pipes(ffmpeg);
    close_file(&ffmpeg->log);
    *ffmpeg = (mote_ffmpeg){0};
}

mote_status mote_ffmpeg_start(mote_ffmpeg *ffmpeg, const mote_ffmpeg_desc *given) {
    mote_ffmpeg_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_ffmpeg_desc"));
    mote_word words[MOST_WORDS + 2] = {0};
    size_t count = 0;
    for (size_t i = 0; i < MOTE_COUNT_OF(desc.words); i++) {
        for (const mote_word *word = desc.words[i]; word && *word && count <= MOST_WORDS; word++) {
            words[count++] = *word;
        }
    }
    if (!ffmpeg || count == 0 || count > MOST_WORDS) {
        return mote_fail(MOTE_ERROR_ARGUMENT, "mote_ffmpeg_start needs a place, and 1 to %d words.",
                         MOST_WORDS);
    }
    *ffmpeg = (mote_ffmpeg){0, -1, -1, -1, desc.quiet ? open_log() : -1};
    int streams[STREAMS] = {-1, -1, ffmpeg->log, -1};
    const bool piped = (!desc.input || open_pipe(&streams[0], &ffmpeg->input)) &&
                       (!desc.output || open_pipe(&ffmpeg->output, &streams[1])) &&
                       (!desc.notes || open_pipe(&ffmpeg->notes, &streams[3]));
    const int error = piped ? spawn(ffmpeg, words, streams) : errno;
    close_file(&streams[0]);
    close_file(&streams[1]);
    close_file(&streams[3]);
    if (error) {
        forget(ffmpeg);
        return mote_fail(MOTE_ERROR_UNSUPPORTED,
                         "%s cannot be started: %s. Install ffmpeg, and put it on the PATH.",
                         *words, strerror(error));
    }
    return MOTE_OK;
}

void mote_ffmpeg_stop(mote_ffmpeg *ffmpeg) {
    if (ffmpeg && ffmpeg->process) {
        kill(ffmpeg->process, SIGKILL);
        while (waitpid(ffmpeg->process, NULL, 0) < 0 && errno == EINTR) {
        }
        forget(ffmpeg);
    }
}

// ffmpeg passes over damage that a player would, and over a missing end too, though it speaks of
// it.
static mote_status judge(const mote_ffmpeg *ffmpeg, bool failed) {
    char said[2048] = "";
    const bool spoke = ffmpeg->log >= 0 && pread(ffmpeg->log, said, sizeof said - 1, 0) > 0;
    if (strstr(said, "partial file") || strstr(said, "File ended prematurely")) {
        return mote_fail(MOTE_ERROR_FORMAT, "The file is cut short.");
    }
    if (!failed) {
        return MOTE_OK;
    }
    said[strcspn(said, "\r\n")] = '\0';
    const char *after_part = said[0] == '[' ? strstr(said, "] ") : NULL;
    return spoke ? mote_fail(MOTE_ERROR_FORMAT, "ffmpeg says: %.300s",
                             after_part ? after_part + 2 : said)
                 : mote_fail(MOTE_ERROR_FORMAT, "ffmpeg failed.");
}

mote_status mote_ffmpeg_finish(mote_ffmpeg *ffmpeg, mote_status (*go_on)(void)) {
    if (!ffmpeg || !ffmpeg->process) {
        return mote_fail(MOTE_ERROR_STATE, "ffmpeg is not running.");
    }
    close_pipes(ffmpeg);
    int result = 0; // as it stays if the host ignores SIGCHLD
    while (waitpid(ffmpeg->process, &result, WNOHANG) == 0) {
        const mote_status status = go_on ? go_on() : MOTE_OK;
        if (status != MOTE_OK) {
            mote_ffmpeg_stop(ffmpeg);
            return status;
        }
        nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
    }
    const mote_status status = judge(ffmpeg, result != 0);
    forget(ffmpeg);
    return status;
}
