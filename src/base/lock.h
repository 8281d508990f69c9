// A spin lock for the handle table, whose critical sections are a few instructions long.
#ifndef MT_LOCK_H
#define MT_LOCK_H

#include <stdatomic.h>

#if defined(__unix__) && !defined(MOTE_NO_THREADS)
#include <sched.h>
#define MT_YIELD() sched_yield()
#else
#define MT_YIELD() ((void)0)
#endif

static inline void mt_lock(atomic_flag *lock) {
    while (atomic_flag_test_and_set_explicit(lock, memory_order_acquire)) {
        MT_YIELD();
    }
}

static inline void mt_unlock(atomic_flag *lock) {
    atomic_flag_clear_explicit(lock, memory_order_release);
}

#endif
