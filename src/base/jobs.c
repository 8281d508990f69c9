#include <mote/jobs.h>

#include "base/object.h"

#include <stdatomic.h>

#ifndef MOTE_NO_THREADS
#include <pthread.h>
#include <unistd.h>
#endif

enum {
    MOST_THREADS = 256
};

void mote_jobs_run(const mote_jobs *jobs, mote_job job, void *context, uint32_t count) {
    if (jobs && jobs->run && count > 1) {
        jobs->run(job, context, count, jobs->user);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        job(context, i);
    }
}

#ifdef MOTE_NO_THREADS

typedef struct pool {
    char unused;
} pool;

static const mote_kind pool_kind = {"pool", NULL};

static mote_status start_workers(pool *self, uint32_t threads) {
    (void)self;
    (void)threads;
    return MOTE_OK;
}

mote_jobs mote_pool_jobs(mote_pool handle) {
    (void)handle;
    return (mote_jobs){0};
}

#else

typedef struct pool {
    pthread_mutex_t mutex;
    pthread_cond_t wake, done;
    pthread_t workers[MOST_THREADS];
    uint32_t worker_count;
    bool started, stopping;
    atomic_bool busy;

    // The batch being run. Workers join it while it is open.
    uint64_t batch;
    bool open;
    uint32_t working;
    mote_job job;
    void *context;
    uint32_t count;
    _Atomic uint64_t next_index;
} pool;

static void run_share(pool *self) {
    uint64_t index = 0;
    while ((index = atomic_fetch_add(&self->next_index, 1)) < self->count) {
        self->job(self->context, (uint32_t)index);
    }
}

static void *work(void *argument) {
    pool *self = argument;
    uint64_t joined = 0;
    pthread_mutex_lock(&self->mutex);
    while (!self->stopping) {
        if (!self->open || joined == self->batch) {
            pthread_cond_wait(&self->wake, &self->mutex);
            continue;
        }
        joined = self->batch;
        self->working++;
        pthread_mutex_unlock(&self->mutex);
        run_share(self);
        pthread_mutex_lock(&self->mutex);
        if (--self->working == 0) {
            pthread_cond_signal(&self->done);
        }
    }
    pthread_mutex_unlock(&self->mutex);
    return NULL;
}

static void stop_workers(void *state) {
    pool *self = state;
    if (!self->started) {
        return;
    }
    pthread_mutex_lock(&self->mutex);
    self->stopping = true;
    pthread_cond_broadcast(&self->wake);
    pthread_mutex_unlock(&self->mutex);
    for (uint32_t i = 0; i < self->worker_count; i++) {
        pthread_join(self->workers[i], NULL);
    }
    pthread_cond_destroy(&self->done);
    pthread_cond_destroy(&self->wake);
    pthread_mutex_destroy(&self->mutex);
}

static const mote_kind pool_kind = {"pool", stop_workers};

static mote_status start_workers(pool *self, uint32_t threads) {
    if (threads == 0) {
        const long processors = sysconf(_SC_NPROCESSORS_ONLN);
        threads = processors < 1 ? 1 : processors > MOST_THREADS ? MOST_THREADS : processors;
    }
    pthread_mutex_init(&self->mutex, NULL);
    pthread_cond_init(&self->wake, NULL);
    pthread_cond_init(&self->done, NULL);
    self->started = true;
    for (; self->worker_count + 1 < threads; self->worker_count++) {
        if (pthread_create(&self->workers[self->worker_count], NULL, work, self) != 0) {
            return mote_fail(MOTE_ERROR_LIMIT, "The system would not start %u threads.", threads);
        }
    }
    return MOTE_OK;
}

static void run_on_pool(mote_job job, void *context, uint32_t count, void *user) {
    pool *self = mt_object_find((uintptr_t)user, &pool_kind);
    if (!self || atomic_exchange(&self->busy, true)) {
        mote_jobs_run(NULL, job, context, count);
        return;
    }
    pthread_mutex_lock(&self->mutex);
    self->job = job;
    self->context = context;
    self->count = count;
    atomic_store(&self->next_index, 0);
    self->batch++;
    self->open = true;
    pthread_cond_broadcast(&self->wake);
    pthread_mutex_unlock(&self->mutex);

    run_share(self);

    pthread_mutex_lock(&self->mutex);
    self->open = false;
    while (self->working > 0) {
        pthread_cond_wait(&self->done, &self->mutex);
    }
    pthread_mutex_unlock(&self->mutex);
    atomic_store(&self->busy, false);
}

mote_jobs mote_pool_jobs(mote_pool handle) {
    // The id, not the state, so that a destroyed pool is noticed. Where a pointer is too narrow
    // for it, the look-up fails and the jobs run on the caller.
    return (mote_jobs){run_on_pool, (void *)(uintptr_t)handle.id};
}

#endif

static mote_status create_pool(const mote_pool_desc *given, mote_id *id) {
    mote_pool_desc desc = {0};
    MOTE_TRY(mote_desc_read(&desc, sizeof desc, given, "mote_pool_desc"));
    if (desc.threads > MOST_THREADS) {
        return mote_fail(MOTE_ERROR_LIMIT, "A pool of %u threads is past the limit of %d.",
                         desc.threads, MOST_THREADS);
    }
    pool *self = mote_object_create(
        MOTE_OBJECT(.kind = &pool_kind, .state_size = sizeof *self, .allocator = &desc.allocator),
        id);
    return self ? start_workers(self, desc.threads) : mote_error_status();
}

mote_pool mote_pool_create(const mote_pool_desc *desc) {
    mote_id id = 0;
    const mote_status status = create_pool(desc, &id);
    return (mote_pool){mote_object_finish(id, status)};
}

void mote_pool_destroy(mote_pool handle) {
    mote_object_destroy(handle.id, &pool_kind);
}
