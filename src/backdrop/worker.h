// Runs the CPU simulation, on a thread of its own or on the caller's.
#ifndef MT_WORKER_H
#define MT_WORKER_H

#include <mote/backdrop_sim.h>

typedef struct mt_worker mt_worker;

// `*worker` needs destroying even on failure.
mote_status mt_worker_create(mt_worker **worker, const mote_allocator *allocator, uint32_t count);

// Joins the thread. NULL is harmless.
void mt_worker_destroy(mt_worker *self);

// Whether this build has threads.
bool mt_worker_can_thread(void);

// Moves later runs to a thread, if it can and has not yet.
mote_status mt_worker_start_thread(mt_worker *self);

// Asks for a snapshot, in place of any request that has not been started. With no thread, it is
// ready on return.
void mt_worker_request(mt_worker *self, const mote_backdrop_input *input);

// Copies in a snapshot of the worker's count, as if it had been run. Only with no thread.
void mt_worker_put(mt_worker *self, const mote_backdrop_snapshot *snapshot);

// The newest snapshot, which lasts until the next call; NULL if there is no new one. It does not
// wait for a run. If a run has failed, it raises that error, once.
mote_status mt_worker_take(mt_worker *self, const mote_backdrop_snapshot **snapshot);

#endif
