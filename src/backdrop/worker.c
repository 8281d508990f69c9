// Three buffers change hands, so no snapshot is copied, and the lock is held only to swap them.
#include "backdrop/worker.h"

#include <stdio.h>
#include <string.h>

#ifndef MOTE_NO_THREADS
#include <pthread.h>
#endif

struct mt_worker {
    mote_allocator allocator;
    mote_backdrop_sim sim;
    size_t capacity;
    mote_backdrop_snapshot *writing, *ready, *reading;
    bool is_fresh; // whether `ready` has yet to be taken
    mote_status failure;
    char message[MOTE_MESSAGE_SIZE];
#ifndef MOTE_NO_THREADS
    bool has_thread, is_requested, is_stopping;
    mote_backdrop_input request;
    pthread_t thread;
    pthread_mutex_t mutex;
    pthread_cond_t wake;
#endif
};

static void swap(mote_backdrop_snapshot **a, mote_backdrop_snapshot **b) {
    mote_backdrop_snapshot *first = *a;
    *a = *b;
    *b = first;
}

static mote_status run(mt_worker *self, const mote_backdrop_input *input) {
    return mote_backdrop_sim_run(self->sim, input, self->writing, self->capacity);
}

static void publish(mt_worker *self, mote_status status) {
    if (status != MOTE_OK) {
        self->failure = status;
        snprintf(self->message, sizeof self->message, "%s", mote_error());
        return;
    }
    // Until there is a thread, one buffer does for all three.
    if (self->ready) {
        swap(&self->writing, &self->ready);
    }
    self->is_fresh = true;
}

static mote_status take(mt_worker *self, const mote_backdrop_snapshot **snapshot) {
    *snapshot = NULL;
    const mote_status failure = self->failure;
    if (failure != MOTE_OK) {
        self->failure = MOTE_OK;
        return mote_fail(failure, "%s", self->message);
    }
    if (self->is_fresh) {
        swap(&self->ready, &self->reading);
        *snapshot = self->reading ? self->reading : self->writing;
        self->is_fresh = false;
    }
    return MOTE_OK;
}

void mt_worker_put(mt_worker *self, const mote_backdrop_snapshot *snapshot) {
    memcpy(self->writing, snapshot, snapshot->size);
    publish(self, MOTE_OK);
}

#ifdef MOTE_NO_THREADS

bool mt_worker_can_thread(void) {
    return false;
}

mote_status mt_worker_start_thread(mt_worker *self) {
    (void)self;
    return MOTE_OK;
}

static void stop_thread(mt_worker *self) {
    (void)self;
}

void mt_worker_request(mt_worker *self, const mote_backdrop_input *input) {
    publish(self, run(self, input));
}

mote_status mt_worker_take(mt_worker *self, const mote_backdrop_snapshot **snapshot) {
    return take(self, snapshot);
}

#else

bool mt_worker_can_thread(void) {
    return true;
}

static void *work(void *argument) {
    mt_worker *self = argument;
    pthread_mutex_lock(&self->mutex);
    while (!self->is_stopping) {
        if (!self->is_requested) {
            pthread_cond_wait(&self->wake, &self->mutex);
            continue;
        }
        const mote_backdrop_input input = self->request;
        self->is_requested = false;
        pthread_mutex_unlock(&self->mutex);
        const mote_status status = run(self, &input);
        pthread_mutex_lock(&self->mutex);
        publish(self, status);
    }
    pthread_mutex_unlock(&self->mutex);
    return NULL;
}

mote_status mt_worker_start_thread(mt_worker *self) {
    if (self->has_thread) {
        return MOTE_OK;
    }
    self->ready = mote_allocate(&self->allocator, 1, self->capacity);
    self->reading = mote_allocate(&self->allocator, 1, self->capacity);
    mote_status status = MOTE_ERROR_MEMORY;
    if (self->ready && self->reading) {
        self->is_fresh = false;
        pthread_mutex_init(&self->mutex, NULL);
        pthread_cond_init(&self->wake, NULL);
        if (pthread_create(&self->thread, NULL, work, self) == 0) {
            self->has_thread = true;
            return MOTE_OK;
        }
        pthread_cond_destroy(&self->wake);
        pthread_mutex_destroy(&self->mutex);
        status = mote_fail(MOTE_ERROR_LIMIT, "The system would not start the backdrop's thread.");
    }
    mote_release(&self->allocator, self->ready);
    mote_release(&self->allocator, self->reading);
    self->ready = self->reading = NULL;
    return status;
}

static void stop_thread(mt_worker *self) {
    if (self->has_thread) {
        pthread_mutex_lock(&self->mutex);
        self->is_stopping = true;
        pthread_cond_signal(&self->wake);
        pthread_mutex_unlock(&self->mutex);
        pthread_join(self->thread, NULL);
        pthread_cond_destroy(&self->wake);
        pthread_mutex_destroy(&self->mutex);
    }
}

void mt_worker_request(mt_worker *self, const mote_backdrop_input *input) {
    if (!self->has_thread) {
        publish(self, run(self, input));
        return;
    }
    pthread_mutex_lock(&self->mutex);
    self->request = *input;
    self->is_requested = true;
    pthread_mutex_unlock(&self->mutex);
    pthread_cond_signal(&self->wake);
}

mote_status mt_worker_take(mt_worker *self, const mote_backdrop_snapshot **snapshot) {
    if (!self->has_thread) {
        return take(self, snapshot);
    }
    pthread_mutex_lock(&self->mutex);
    const mote_status status = take(self, snapshot);
    pthread_mutex_unlock(&self->mutex);
    return status;
}

#endif

mote_status mt_worker_create(mt_worker **worker, const mote_allocator *allocator, uint32_t count) {
    mt_worker *self = *worker = mote_allocate(allocator, 1, sizeof *self);
    if (!self) {
        return MOTE_ERROR_MEMORY;
    }
    self->allocator = *allocator;
    self->capacity = mote_backdrop_snapshot_capacity(count);
    self->writing = mote_allocate(allocator, 1, self->capacity);
    if (!self->writing) {
        return MOTE_ERROR_MEMORY;
    }
    self->sim = mote_backdrop_sim_create(MOTE_BACKDROP_SIM(.allocator = *allocator));
    return mote_check(self->sim.id);
}

void mt_worker_destroy(mt_worker *self) {
    if (!self) {
        return;
    }
    stop_thread(self);
    const mote_allocator allocator = self->allocator;
    mote_backdrop_sim_destroy(self->sim);
    mote_release(&allocator, self->writing);
    mote_release(&allocator, self->ready);
    mote_release(&allocator, self->reading);
    mote_release(&allocator, self);
}
