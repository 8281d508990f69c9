#include "base/failure.h"

#include "base/lock.h"

#include <string.h>

enum {
    KEPT_MESSAGES = 64,
    STATUS_BITS = 8
};

static struct {
    mote_id id;
    char message[MOTE_MESSAGE_SIZE];
} kept[KEPT_MESSAGES];
static uint64_t serial;
static atomic_flag lock = ATOMIC_FLAG_INIT;

mote_id mt_failure_keep(mote_status status) {
    mt_lock(&lock);
    // A chain of calls passes one error along: it should not push the others out.
    mote_id id = kept[serial % KEPT_MESSAGES].id;
    if ((uint8_t)id != status || strcmp(kept[serial % KEPT_MESSAGES].message, mote_error()) != 0) {
        serial++;
        id = MT_FAILURE_BIT | serial << STATUS_BITS | (uint8_t)status;
        kept[serial % KEPT_MESSAGES].id = id;
        memcpy(kept[serial % KEPT_MESSAGES].message, mote_error(), MOTE_MESSAGE_SIZE);
    }
    mt_unlock(&lock);
    return id;
}

mote_status mt_failure_raise(mote_id failure) {
    mote_status status = (uint8_t)failure;
    if (status <= MOTE_PENDING || status > MOTE_ERROR_UNSUPPORTED) {
        status = MOTE_ERROR_HANDLE;
    }
    const size_t index = (failure >> STATUS_BITS) % KEPT_MESSAGES;
    mt_lock(&lock);
    mote_fail(status, "%s",
              kept[index].id == failure
                  ? kept[index].message
                  : "An earlier call on this handle failed, too long ago for its message.");
    mt_unlock(&lock);
    return status;
}
