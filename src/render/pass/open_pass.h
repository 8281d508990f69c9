// The pass that is being recorded. Its commands begin with its first draw or dispatch, and break
// off whenever a copy or a clash of uses needs them to; the next draw carries on where they ended.
#ifndef MT_RENDER_OPEN_PASS_H
#define MT_RENDER_OPEN_PASS_H

#include "gpu/device.h"
#include "render/cache.h"

#include <mote/frame.h>

typedef struct mt_first_error {
    mote_status status;
    char message[MOTE_MESSAGE_SIZE];
} mt_first_error;

// How a draw, a dispatch or a pass uses a buffer's bytes, or a texture's levels.
typedef struct mt_use {
    mt_object object;
    bool written;
    mote_id handle; // for messages
    uint64_t first, end;
    uint64_t traffic;
} mt_use;

// What a render pipeline must match.
typedef struct mt_outputs {
    mote_target_info info;
    uint32_t color_count;
    mote_format colors[MT_MAX_COLORS];
    bool reverse_depth, read_only_depth;
} mt_outputs;

// A uniform whose value lies in its shader's ring, at an offset that each draw gives.
typedef struct mt_moving_uniform {
    struct mt_variable *variable;
    uint32_t *offset;
} mt_moving_uniform;

// One draw or dispatch, worked out.
typedef struct mt_work {
    struct mt_shader *shader;
    uint32_t binding_count;
    uint32_t bindings[MT_MAX_BINDINGS]; // the indices of those that its stages reach
    mt_layout_entry slots[MT_MAX_BINDINGS];
    uint32_t group_count;
    mt_object layouts[MT_MAX_GROUPS];
    mt_set_group groups[MT_MAX_GROUPS];
    uint32_t uniform_count;
    mt_moving_uniform uniforms[MT_MAX_DYNAMIC_OFFSETS];
    bool repeatable; // only those uniforms change its bindings
    mt_object pipeline;
    uint32_t use_count;
    mt_use uses[MT_MAX_BINDINGS + MT_MAX_VERTEX_BUFFERS + 2];
} mt_work;

// What a mesh gives to one draw.
typedef struct mt_geometry {
    uint32_t stream_count;
    mt_object streams[MT_MAX_VERTEX_BUFFERS], indices;
    mote_id handles[MT_MAX_VERTEX_BUFFERS];
    mote_range whole;
    uint32_t vertex_limit, instance_limit;
} mt_geometry;

typedef struct mt_open_pass {
    mote_id id; // 0 if none is open
    bool compute;
    bool own_frame;
    bool skipped; // its target has no pixels
    bool begun;   // some of its commands are recorded
    bool running; // and have not been broken off
    uint64_t serial, scope;
    mt_first_error error;
    mt_begin_render begin;    // only the label, for compute
    char stage[MT_NAME_SIZE]; // empty if it has none, or timing is off

    mt_lent_pass lent;
    size_t start; // in the frame, of the commands that a lent pass has not been given yet

    mt_outputs outputs;
    mote_id targets[MT_MAX_COLORS];
    uint32_t attachment_count;
    mt_use attachments[2 * MT_MAX_COLORS + 1];
    mt_area area;
    bool area_changed, area_pending;

    // What the commands have set since they last began.
    struct {
        mt_object pipeline, indices, streams[MT_MAX_VERTEX_BUFFERS];
        mt_set_group groups[MT_MAX_GROUPS];
    } bound;

    // The last draw or dispatch, which holds for the next while the epoch is the same.
    mt_work work;
    mt_geometry geometry;
    mote_draw_desc draw;
    const char *entries[2];
    uint64_t epoch;
} mt_open_pass;

// All of a compute pass that must outlast other passes, while it is set aside.
typedef struct mt_parked_pass {
    mote_id id;
    bool own_frame;
    mt_first_error error;
    char name[MT_NAME_SIZE], stage[MT_NAME_SIZE];
    const struct mt_parked_pass *outer; // set aside before this one
} mt_parked_pass;

extern const mote_kind mt_render_pass_kind, mt_compute_pass_kind;

// Fails if a pass is open; otherwise clears the state of one.
mote_status mt_pass_reset(mt_renderer *renderer, const char *name);

// Gives the pass its handle.
mote_status mt_pass_open(mt_renderer *renderer, const mote_kind *kind, const char *name);

// The renderer whose open pass this is; otherwise NULL with an error.
mt_renderer *mt_pass_find(mote_id id, const mote_kind *kind);

// Ends the open pass, and gives its first error. Its own frame, if it has one, stays open.
mote_status mt_pass_close(mt_renderer *renderer);

// Does the same for a handle, and ends that frame.
mote_status mt_pass_end(mote_id id, const mote_kind *kind);

// Keeps a failure of the pass, under its name.
mote_status mt_pass_report(mt_renderer *renderer, mote_status status);

void mt_pass_break(mt_renderer *renderer);

// Checks the uses of `pass.work`, breaking the pass if they clash with an earlier draw's, and
// records its pipeline and bind groups.
mote_status mt_pass_start_work(mt_renderer *renderer);

// Records those of its bind groups that differ from what is set.
void mt_pass_set_groups(mt_renderer *renderer);

// Begins a render pass. If it is lent, the caller then gives it its encoder.
mote_render_pass mt_render_pass_begin(mt_renderer *renderer, const mote_render_pass_desc *desc,
                                      mt_lent_pass lent);

// Works out what a pass draws to, without acquiring or making anything.
mote_status mt_outputs_of(mt_renderer *renderer, const mote_render_pass_desc *desc,
                          mt_outputs *outputs);

#endif
