// Recording work: frames, the passes inside them, draws and dispatches.
//
// A frame is one submit. Anything recorded outside a frame gets a frame of its own. A call that
// fails records nothing; the end of its pass and of its frame report the first such error too,
// and the rest is still submitted.
#ifndef MOTE_FRAME_H
#define MOTE_FRAME_H

#include <mote/maths.h>
#include <mote/mesh.h>
#include <mote/shader.h>
#include <mote/target.h>

// Frames do not nest. Ending one with a pass still open ends the pass, and is an error.
MOTE_API mote_status mote_frame_begin(mote_renderer gpu);
MOTE_API mote_status mote_frame_end(mote_renderer gpu);
MOTE_API bool mote_frame_is_open(mote_renderer gpu);

// Calls a function once, after the open frame is submitted (or fails to be).
MOTE_API mote_status mote_frame_after_submit(mote_renderer gpu, void (*callback)(void *user),
                                             void *user);

// A pass that is being recorded. One is open at a time, and its handle dies when it ends.
// For passes that are kept and run again, see mote/pass.h.
typedef struct mote_render_pass {
    mote_id id;
} mote_render_pass;

typedef struct mote_compute_pass {
    mote_id id;
} mote_compute_pass;

#define MOTE_PASS_MAX_TARGETS 8

typedef struct mote_render_pass_desc {
    size_t struct_size;
    const char *name;                                    // for errors and GPU times
    mote_target target;                                  // @location(0), and the depth buffer
    mote_target more_targets[MOTE_PASS_MAX_TARGETS - 1]; // @location(1) and on; all of one size
    mote_color clear;                                    // default transparent
    bool keep;            // keep the colours instead of clearing them
    bool keep_depth;      // keep the depth instead of clearing it to 1
    bool reverse_depth;   // clear it to 0, and let the greater depth win by default
    bool read_only_depth; // keep it and never write it, so that shaders may also sample it
    mote_texture depth;   // use this depth buffer instead of the target's
    mote_rect viewport;   // in device pixels; all zeros for the whole target
    mote_rect scissor;    // likewise
} mote_render_pass_desc;
#define MOTE_RENDER_PASS(...) MOTE_DESC(mote_render_pass_desc, __VA_ARGS__)

MOTE_API mote_render_pass mote_render_pass_begin(mote_renderer gpu,
                                                 const mote_render_pass_desc *desc);

// If a draw failed and none succeeded, the targets are left as they were.
MOTE_API mote_status mote_render_pass_end(mote_render_pass pass);

// The size and formats that the pass draws to, until it ends; NULL on failure.
MOTE_API const mote_target_info *mote_render_pass_get_info(mote_render_pass pass);

// For the draws that follow, in device pixels. A viewport lies inside the target; a scissor is
// cut to it. An empty one draws nothing.
MOTE_API mote_status mote_render_pass_set_viewport(mote_render_pass pass, mote_rect viewport);
MOTE_API mote_status mote_render_pass_set_scissor(mote_render_pass pass, mote_rect scissor);

// Zeros on failure.
MOTE_API mote_rect mote_render_pass_get_viewport(mote_render_pass pass);

// Exactly what to draw: a count of 0 draws nothing. With indices, `vertices` and `first_vertex`
// count indices.
typedef struct mote_range {
    uint32_t vertices, instances, first_vertex, first_instance;
} mote_range;
#define MOTE_RANGE(...) MOTE_ARRAY(mote_range, {__VA_ARGS__})

typedef struct mote_draw_desc {
    size_t struct_size;
    mote_mesh mesh;          // with none, three vertices
    const mote_range *range; // NULL for the whole mesh
    mote_topology topology;  // with no mesh
    mote_blend blend;
    mote_blend_rule color_blend, alpha_blend; // for MOTE_BLEND_CUSTOM
    mote_cull cull;
    mote_compare depth_test; // these two apply when the pass has a depth buffer
    bool no_depth_write;
    bool light; // its alpha only stands for its brightness, so a `tone_mapped` target leaves it out
    const char *vertex_entry, *fragment_entry; // needed only where a stage has several
    // Or take the range from the GPU: four u32 (five with indices), as in WebGPU's drawIndirect.
    mote_buffer indirect;
    uint64_t indirect_offset;
} mote_draw_desc;
#define MOTE_DRAW(...) MOTE_DESC(mote_draw_desc, __VA_ARGS__)

// `desc` may be NULL.
MOTE_API mote_status mote_draw(mote_render_pass pass, mote_shader shader,
                               const mote_draw_desc *desc);

// Clears the target and draws once: a whole pass in one call.
MOTE_API mote_status mote_render(mote_shader shader, mote_target target);
MOTE_API mote_status mote_render_with(mote_shader shader, mote_target target,
                                      const mote_draw_desc *desc);

// Each dispatch sees what those before it wrote. `name` may be NULL.
MOTE_API mote_compute_pass mote_compute_pass_begin(mote_renderer gpu, const char *name);
MOTE_API mote_status mote_compute_pass_end(mote_compute_pass pass);

// Names the dispatches that follow, for GPU times; NULL goes back to the pass's own name. The
// pass's time includes its stages'. It costs nothing unless timing is on.
MOTE_API mote_status mote_compute_pass_stage(mote_compute_pass pass, const char *name);

// Sets the pass aside and calls `record`, which may begin and end other passes, but cannot use this
// one or end the frame. Then the pass carries on, and a failure of `record` is also its own. A pass
// that `record` leaves open is ended, and is an error.
MOTE_API mote_status mote_compute_pass_aside(mote_compute_pass pass,
                                             mote_status (*record)(void *user), void *user);

// These end a pass, given the status of what was recorded in it, and return the first failure:
//   return mote_render_pass_finish(pass, mote_flow_draw(flow, pass));
MOTE_API mote_status mote_render_pass_finish(mote_render_pass pass, mote_status recorded);
MOTE_API mote_status mote_compute_pass_finish(mote_compute_pass pass, mote_status recorded);

// Give one of `items`, `grid`, `workgroups` and `indirect`. With none, nothing runs.
typedef struct mote_dispatch_desc {
    size_t struct_size;
    const char *entry; // needed only where there are several
    // At least this many invocations, past 65,535 workgroups too. The library's compute/item_index
    // gives each its number; the shader skips those past the end.
    uint32_t items;
    uint32_t grid[3];       // at least this many along each axis; the third defaults to 1
    uint32_t workgroups[3]; // exactly this many workgroups; the last two default to 1
    mote_buffer indirect;   // three u32 of workgroups, from the GPU
    uint64_t indirect_offset;
} mote_dispatch_desc;
#define MOTE_DISPATCH(...) MOTE_DESC(mote_dispatch_desc, __VA_ARGS__)

MOTE_API mote_status mote_dispatch(mote_compute_pass pass, mote_shader shader,
                                   const mote_dispatch_desc *desc);

// A whole compute pass in one call.
MOTE_API mote_status mote_compute(mote_shader shader, const mote_dispatch_desc *desc);

// Compile pipelines ahead, so that no frame stalls: the one for such a draw in such a pass, or
// the one for a compute entry point (NULL: for all). mote_renderer_poll says when they are done.
// A uniform that will read a buffer must have one already, since that changes the pipeline.
MOTE_API mote_status mote_compile_draw(mote_shader shader, const mote_render_pass_desc *pass,
                                       const mote_draw_desc *draw);
MOTE_API mote_status mote_compile_dispatch(mote_shader shader, const char *entry);

#endif
