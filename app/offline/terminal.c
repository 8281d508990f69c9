#include "terminal.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum {
    BAR_WIDTH = 24
};

static const double REFRESH_SECONDS = 0.1;

static atomic_int caught;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

void app_progress_show(app_progress *progress, const char *stage, uint32_t done, uint32_t total) {
    const double time = now();
    if (progress->stage != stage) {
        *progress = (app_progress){stage, time, time, progress->visible};
    }
    const bool last = done == total;
    if (done == 0 || total < 2 || (!last && time - progress->shown < REFRESH_SECONDS) ||
        !isatty(STDERR_FILENO)) {
        return;
    }
    char bar[BAR_WIDTH + 1] = {0};
    for (uint64_t i = 0; i < BAR_WIDTH; i++) {
        bar[i] = i * total < (uint64_t)done * BAR_WIDTH ? '#' : '.';
    }
    const unsigned long left =
        (unsigned long)((time - progress->started) / done * (total - done) + 0.5);
    fprintf(stderr, "\r%s [%s] %u/%u, %lu:%02lu:%02lu left\033[K", stage, bar, done, total,
            left / 3600, left / 60 % 60, left % 60);
    progress->shown = time;
    progress->visible = true;
}

void app_progress_clear(app_progress *progress) {
    if (progress->visible) {
        fputs("\r\033[K", stderr);
    }
    progress->visible = false;
}

static void on_signal(int number) {
    // `timeout` sends its signal twice. Only one that comes seconds later means "at once".
    static atomic_llong first;
    if (!atomic_exchange(&caught, number)) {
        first = time(NULL);
    } else if (first && time(NULL) - first >= 2) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

void app_catch_interrupts(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < MOTE_COUNT_OF(numbers); i++) {
        struct sigaction old;
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN) { // as by nohup
            sigaction(numbers[i],
                      &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, NULL);
        }
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

mote_status app_check_interrupt(void) {
    return caught ? mote_fail(MOTE_ERROR_STATE, "Interrupted.") : MOTE_OK;
}

void app_pass_on_interrupt(void) {
    if (caught) {
        fputs("mote: Interrupted. Only complete files were kept.\n", stderr);
        signal(caught, SIG_DFL);
        raise(caught);
    }
}
