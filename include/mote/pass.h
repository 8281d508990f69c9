// Passes that are kept: describe them once, say which needs which, and render the last.
#ifndef MOTE_PASS_H
#define MOTE_PASS_H

#include <mote/frame.h>

typedef struct mote_pass {
    mote_id id;
} mote_pass;

// A render pass. With no target, it draws to the one given to mote_pass_render. `desc` may be NULL.
MOTE_API mote_pass mote_pass_create(mote_renderer gpu, const mote_render_pass_desc *desc);
MOTE_API mote_pass mote_pass_create_compute(mote_renderer gpu, const char *name);
MOTE_API void mote_pass_destroy(mote_pass pass);

// The pass copies the descriptor and borrows the objects, whose values it reads each time it runs.
// A failure here or in mote_pass_require also fails the pass's next render.
MOTE_API mote_status mote_pass_add_draw(mote_pass pass, mote_shader shader,
                                        const mote_draw_desc *desc);
MOTE_API mote_status mote_pass_add_dispatch(mote_pass pass, mote_shader shader,
                                            const mote_dispatch_desc *desc);

// Makes `needed` run before `pass`. A cycle is an error that names its passes.
MOTE_API mote_status mote_pass_require(mote_pass pass, mote_pass needed);

// Runs what the pass needs, once each and in the order required, and then the pass. `target` may
// be a zeroed handle if each has its own. A chain is at most 1,024 passes deep.
MOTE_API mote_status mote_pass_render(mote_pass pass, mote_target target);

// Compiles ahead every pipeline that mote_pass_render would use.
MOTE_API mote_status mote_pass_compile(mote_pass pass, mote_target target);

#endif
