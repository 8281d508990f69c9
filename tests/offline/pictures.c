#include "offline/pictures.h"

void write_shaders(void) {
    scratch_write("clock.wgsl",
                  "@group(0) @binding(0) var<uniform> time: f32;"
                  "@fragment fn f() -> @location(0) vec4f { return vec4f(time, 0.4, 0.8, 1); }");
    scratch_write("veil.wgsl", "@fragment fn f(vertex: VertexOutput) -> @location(0) vec4f {"
                               "  return vec4f(0.5, 0, 0, 0.5) * step(vertex.engine_uv.z, 0.5); }");
}
