// Makes public calls at random, with arguments that are mostly right and sometimes absurd.
#ifndef TEST_MONKEY_H
#define TEST_MONKEY_H

#include "support/check.h"

#include <mote/io.h>
#include <mote/mote.h>

// Each makes some of the calls of one topic. Each list ends with NULL.
typedef void monkey_topic(void);
extern monkey_topic *const render_topics[],
    *const kit_topics[], *const sprite_topics[], *const particle_topics[], *const cpu_topics[];

// Plays that many topics on a new renderer, and on a second whose objects are foreign to the first.
// It fails the test if an error has no message, or if any memory is left at the end.
void monkey_play(uint32_t seed, uint32_t topics, bool real_driver);

// Prints the calls that have never worked, and gives their number.
size_t monkey_count_unproven(void);

// Each makes its call half of the time. CALL is for a status, ASK for a result that is 0 or NULL
// on failure, MAKE and BORROW for a handle, and DO for the rest.
#define CALL(call) (monkey_begin(#call) ? monkey_settle(call) : (void)0)
#define ASK(call) CALL((call) ? MOTE_OK : mote_error_status())
#define DO(call) CALL(((call), MOTE_OK))
#define MAKE(kind, call) CALL(monkey_keep(#kind, (call).id, true))
#define BORROW(kind, call) CALL(monkey_keep(#kind, (call).id, false))
#define DESTROY(kind) (one_in(12) ? DO(mote_##kind##_destroy(ANY(kind))) : (void)0)

bool monkey_begin(const char *call);
void monkey_settle(mote_status status);
mote_status monkey_keep(const char *kind, mote_id id, bool owned);

// Usually a live handle of that kind; otherwise a stale, null, failed, foreign or invented one.
#define ANY(kind) ((mote_##kind){any_id(#kind)})
#define MAYBE(kind) ((mote_##kind){one_in(4) ? any_id(#kind) : 0})
mote_id any_id(const char *kind);

// These usually give the open pass, or end it and begin one of the right kind.
mote_render_pass any_render_pass(void);
mote_compute_pass any_compute_pass(void);
const mote_render_pass_desc *any_pass_desc(void);

// Usually ends any pass, or any frame too.
void leave_pass(void);
void leave_frame(void);

// It counts, refuses large blocks, and in some runs fails at random.
mote_allocator monkey_allocator(void);

uint32_t below(uint32_t limit);
bool one_in(uint32_t times);

// Whether the next argument should be absurd.
bool wild(void);

// Whether work is really done, so that asking for billions of vertices would take hours.
bool on_real_driver(void);

// Each gives its first argument, or a value below its limit, unless it is wild.
uint32_t any_u32(uint32_t usual);
uint64_t any_u64(uint64_t usual);
uint32_t any_work(uint32_t usual);
int any_enum(uint32_t limit);
float any_float(float limit);
double any_double(double limit);
const char *any_text(const char *usual);
mote_value any_value(size_t count);
mote_vec2 any_vec2(float limit);
mote_vec3 any_vec3(float limit);
mote_rect any_rect(float limit);
mote_color any_color(void);
mote_pointer any_pointer(void);

// One of the words between bars, as in "a|b". The last sixteen results stay valid.
const char *any_of(const char *words);

// A parameter's name, and a value that may suit it.
mote_setting any_setting(const mote_param_table *table);

// Changes a few members of such a struct directly, past the checks of mote_params_set.
void disturb(const mote_param_table *table, void *values);

// The pointer, or when wild NULL.
#define OR_NULL(pointer) (wild() ? NULL : (pointer))

// Memory that any call may read or write. any_size never passes its end.
enum {
    PLAYGROUND_SIZE = 1 << 18
};
void *any_memory(void);
size_t any_size(size_t usual);

// WGSL of several kinds, some of it wrong. It has `u`, `items`, `picture` and `gain`.
mote_parts any_wgsl(void);

#endif
