// Running work on several threads: Mote's own pool, or your job system.
#ifndef MOTE_JOBS_H
#define MOTE_JOBS_H

#include <mote/object.h>

typedef void (*mote_job)(void *context, uint32_t index);

// `run` calls job(context, i) once for each i below `count`, in any order and on any threads, and
// returns when all are done. Zeroed, it means the calling thread alone.
typedef struct mote_jobs {
    void (*run)(mote_job job, void *context, uint32_t count, void *user);
    void *user;
} mote_jobs;

MOTE_API void mote_jobs_run(const mote_jobs *jobs, mote_job job, void *context, uint32_t count);

typedef struct mote_pool {
    mote_id id;
} mote_pool;

typedef struct mote_pool_desc {
    size_t struct_size;
    uint32_t threads; // counting the caller's; at most 256; 0 is one for each processor
    mote_allocator allocator;
} mote_pool_desc;
#define MOTE_POOL(...) MOTE_DESC(mote_pool_desc, __VA_ARGS__)

// In a build with no threads, the caller's thread does all the work.
MOTE_API mote_pool mote_pool_create(const mote_pool_desc *desc);
MOTE_API void mote_pool_destroy(mote_pool pool);

// The pool as a job system. While the pool is busy, or once it is destroyed, jobs run on the
// calling thread.
MOTE_API mote_jobs mote_pool_jobs(mote_pool pool);

#endif
