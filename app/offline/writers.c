#include "writers.h"

#include <mote/memory.h>

#include <pthread.h>
#include <stdio.h>

enum {
    MAX_THREADS = 32,
    SPARE_SLOTS = 2
};

typedef struct slot {
    uint8_t *pixels;
    uint32_t frame;
    bool full;
} slot;

struct app_writers {
    app_write_frame *write;
    void *user;
    size_t frame_size, slot_count, thread_count;
    pthread_t threads[MAX_THREADS];
    pthread_mutex_t lock; // guards all below
    pthread_cond_t changed;
    slot slots[MAX_THREADS + SPARE_SLOTS];
    size_t given, started;
    bool closed, abandoned;
    mote_status failure;
    char message[MOTE_MESSAGE_SIZE];
};

// With the lock held. NULL when there will be no more.
static slot *wait_for_work(app_writers *writers) {
    while (!writers->abandoned) {
        if (writers->started < writers->given) {
            return &writers->slots[writers->started++ % writers->slot_count];
        }
        if (writers->closed) {
            break;
        }
        pthread_cond_wait(&writers->changed, &writers->lock);
    }
    return NULL;
}

static void *work(void *argument) {
    app_writers *writers = argument;
    pthread_mutex_lock(&writers->lock);
    for (slot *next = wait_for_work(writers); next; next = wait_for_work(writers)) {
        pthread_mutex_unlock(&writers->lock);
        const mote_status status = writers->write(next->frame, next->pixels, writers->user);
        pthread_mutex_lock(&writers->lock);
        next->full = false;
        if (status != MOTE_OK && writers->failure == MOTE_OK) {
            writers->failure = status;
            writers->abandoned = true;
            snprintf(writers->message, sizeof writers->message, "%s", mote_error());
        }
        pthread_cond_broadcast(&writers->changed);
    }
    pthread_mutex_unlock(&writers->lock);
    return NULL;
}

app_writers *app_writers_start(uint32_t threads, size_t frame_size, app_write_frame *write,
                               void *user) {
    app_writers *writers = mote_allocate(NULL, 1, sizeof *writers);
    if (!writers) {
        return NULL;
    }
    threads = threads < MAX_THREADS ? threads : MAX_THREADS;
    writers->write = write;
    writers->user = user;
    writers->frame_size = frame_size;
    writers->slot_count = threads + SPARE_SLOTS;
    pthread_mutex_init(&writers->lock, NULL);
    pthread_cond_init(&writers->changed, NULL);
    while (writers->thread_count < threads &&
           pthread_create(&writers->threads[writers->thread_count], NULL, work, writers) == 0) {
        writers->thread_count++;
    }
    if (writers->thread_count == 0) {
        app_writers_finish(writers, mote_fail(MOTE_ERROR_MEMORY, "No thread can be started."));
        return NULL;
    }
    return writers;
}

static mote_status raise_failure(const app_writers *writers) {
    return writers->failure == MOTE_OK ? MOTE_OK
                                       : mote_fail(writers->failure, "%s", writers->message);
}

mote_status app_writers_take(app_writers *writers, uint8_t **pixels) {
    pthread_mutex_lock(&writers->lock);
    slot *next = &writers->slots[writers->given % writers->slot_count];
    while (next->full && !writers->abandoned) {
        pthread_cond_wait(&writers->changed, &writers->lock);
    }
    const mote_status status = raise_failure(writers);
    pthread_mutex_unlock(&writers->lock);
    MOTE_TRY(status);
    next->pixels = next->pixels ? next->pixels : mote_allocate(NULL, writers->frame_size, 1);
    *pixels = next->pixels;
    return next->pixels ? MOTE_OK : MOTE_ERROR_MEMORY;
}

void app_writers_give(app_writers *writers, uint32_t frame) {
    pthread_mutex_lock(&writers->lock);
    slot *next = &writers->slots[writers->given++ % writers->slot_count];
    next->frame = frame;
    next->full = true;
    pthread_cond_broadcast(&writers->changed);
    pthread_mutex_unlock(&writers->lock);
}

mote_status app_writers_finish(app_writers *writers, mote_status status) {
    pthread_mutex_lock(&writers->lock);
    writers->closed = true;
    writers->abandoned |= status != MOTE_OK;
    pthread_cond_broadcast(&writers->changed);
    pthread_mutex_unlock(&writers->lock);
    for (size_t i = 0; i < writers->thread_count; i++) {
        pthread_join(writers->threads[i], NULL);
    }
    status = status == MOTE_OK ? raise_failure(writers) : status;
    for (size_t i = 0; i < writers->slot_count; i++) {
        mote_release(NULL, writers->slots[i].pixels);
    }
    pthread_cond_destroy(&writers->changed);
    pthread_mutex_destroy(&writers->lock);
    mote_release(NULL, writers);
    return status;
}
