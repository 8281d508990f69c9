// A game with WebGPU code of its own: a frame of 4 x 1 pixels in rg11b10, with MSAA and a stencil.
#ifndef TEST_RENDER_HOST_H
#define TEST_RENDER_HOST_H

#include "support/gpu.h"

#include <mote/wgpu.h>

#include <wgpu.h>

enum {
    HOST_WIDTH = 4
};

typedef struct host {
    WGPUDevice device;
    WGPUTexture samples, picture, depth;
    WGPUCommandEncoder encoder;
    mote_renderer gpu; // on its device
    mote_target shape; // describes its frame
} host;

host host_open(void);
void host_close(host *game);

// Clears to black, to a depth of 0.5 and to a stencil of 7; or keeps all, and only reads the depth.
WGPURenderPassEncoder host_begin_pass(host *game, bool clear);
void host_end_pass(WGPURenderPassEncoder pass);

// Adds 1 to the blue of each pixel whose stencil is still 7.
void host_draw_where_stencilled(const host *game, WGPURenderPassEncoder pass);

// False if WebGPU refuses the commands. It does not tell Mote.
bool host_submit(host *game);

// The four pixels, each as 0xRRGGBB.
#define assert_frame(game, ...)                                                                    \
    check_frame(game, (const uint32_t[]){__VA_ARGS__}, __FILE__, __LINE__)
void check_frame(const host *game, const uint32_t *expected, const char *file, int line);

#endif
