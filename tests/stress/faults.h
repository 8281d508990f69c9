// Makes one call to a renderer's device go wrong.
#ifndef TEST_FAULTS_H
#define TEST_FAULTS_H

#include "support/gpu.h"

// What happens just before the call. MOTE_OK lets the call go ahead.
typedef mote_status fault(mote_renderer gpu);

// Counts the device's creates, writes, submits, polls and waits from 1. For one renderer at a time.
void fault_at_call(mote_renderer gpu, size_t number, fault *strike);
bool fault_has_struck(void);

#endif
